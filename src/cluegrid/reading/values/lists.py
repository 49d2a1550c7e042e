"""Takes stock of the categories that the text lists."""

import re
from collections import Counter
from itertools import groupby

from cluegrid.errors import InputError
from cluegrid.language.lexicon import Keys, Lexicon
from cluegrid.language.messages import say
from cluegrid.model.category import POSITION
from cluegrid.model.limits import MAX_CATEGORIES, MAX_ENTITIES, check_limit
from cluegrid.reading.text.drafts import Draft, draft_of_phrase
from cluegrid.reading.text.tidying import fold
from cluegrid.reading.text.tokens import NOUNS, Token, clause_around, has
from cluegrid.reading.values.enumerations import Chunk, Enumeration, Enumerations
from cluegrid.reading.values.ranges import ranges_in, run_together
from cluegrid.reading.values.stock import Listing, Stock, describe, stated_counts

_PROSE_SENTENCES = 300  # lists come early; later sentences are searched only for labelled ones
_LABEL_KINDS = NOUNS | {"VERB", "SOCIAL", "ORD"}


class _Lister:
    def __init__(self, drafts: list[Draft], stock: Stock, lexicon: Lexicon) -> None:
        self.drafts = [draft for draft in drafts if not draft.passage.override and draft.role == "text"]
        self.order = {draft: at for at, draft in enumerate(drafts)}
        self.counted_as_people: list[Listing] = []
        self.objects: list[Listing] = []  # of a verb, as in 练举重、射箭
        self.stock = stock
        self.lexicon = lexicon
        self.enumerations = Enumerations(drafts, lexicon)
        self.known: set[Keys] = set()
        self.counts = stated_counts(self.drafts[:_PROSE_SENTENCES], lexicon)
        for listing in stock.listings:
            self.known |= {lexicon.stems_of(fold(value)) for value in listing.values}
        self.declared = list(stock.listings)  # those whose own list in the text is still to be met

    def run(self) -> None:
        found: list[Enumeration] = []
        labelled = 0
        for index, draft in enumerate(self.drafts):
            is_clue = draft.marked and labelled > 1
            within = self.enumerations.within(draft, index < _PROSE_SENTENCES and not is_clue)
            labelled += sum(map(self._is_labelled, within))
            found += within
        found = [each for each in found + self._bulleted() if self._could_list_values(each)]
        size = self.stock.size = self.stock.size or self._vote(found)
        check_limit(size, MAX_ENTITIES, "entities")
        for enumeration in sorted(found, key=lambda each: not self._is_labelled(each)):
            self._consider(enumeration, size)
        for draft in self.drafts[:_PROSE_SENTENCES]:
            for values, end in (
                *ranges_in(draft, size, self.lexicon),
                *run_together(draft, size, self.enumerations),
            ):
                if not self._repeats_declared(draft, values, [], end) and not self._overlaps(
                    [self.lexicon.stems_of(fold(value)) for value in values]
                ):
                    lead = [token for token in draft.tokens if token.end < end]
                    colon = [at for at, token in enumerate(lead) if token.kind == "COLON"]
                    self._accept(draft, values, lead[: colon[0]] if colon else [], [], bool(colon), end)
        self.stock.listings.sort(key=lambda listing: listing.place)
        if (
            len(self.stock.listings) == 1
            and not self.stock.listings[0].label
            and self.stock.listings[0].scale
            and self.stock.listings[0].scale.form == "number"
            and self.stock.listings[0].scale.dimensions <= {"order"}
        ):
            self.stock.listings[0].scale = None  # 一班、二班、三班 are the entities themselves
        self._name_the_nameless()
        self._check_stated_size()

    def _check_stated_size(self) -> None:
        """ "There are 4 houses in a row" above lists of three."""
        listed = [listing for listing in self.stock.listings if listing.label]
        rows = [d for d in self.drafts[:5] if d.role == "text" and self.lexicon.says("row", d.passage.folded)]
        stated = stated_counts(rows, self.lexicon)
        if listed and stated and self.stock.size not in self.counts:
            message = say(
                self.lexicon.code,
                "unequal_lists",
                name=listed[0].name,
                found=self.stock.size,
                size=max(stated),
            )
            raise InputError(message, listed[0].line)

    def _bulleted(self) -> list[Enumeration]:
        """A heading with one value on each line below it."""
        found = []
        heading: Draft | None = None
        for is_value, group in groupby(self.drafts, self._is_lone_value):
            run = list(group)
            if (
                is_value
                and heading
                and len(run) > 1
                and not self.lexicon.says("clue_heading", heading.passage.folded)
            ):
                listed = draft_of_phrase(
                    f"{heading.passage.text.rstrip(':：')}: {', '.join(d.passage.text for d in run)}",
                    self.lexicon,
                )
                listed.passage.line = heading.passage.line
                whole = self.enumerations.within(listed, False)
                if whole and len(heading.tokens) < 12:
                    found += whole
                    for draft in (heading, *run):
                        draft.role, draft.listed_until = "list", len(draft.passage.text)
            heading = run[-1]
        return found

    def _is_lone_value(self, draft: Draft) -> bool:
        clausal = ("BE", "NOT", "VERB", "COLON", "COMMA", "STOP", "THAN", "LOGIC", "MORE", "LESS", "NEXT")
        tokens = [t for t in draft.tokens if not t.weak] if len(draft.tokens) > 1 else []
        return (
            draft.marked
            and len(draft.tokens) <= 3
            and not has(tokens, clausal)
            and not has(draft.tokens[1:], ("ORD",))
            and draft.passage.text[-1] != "."
        )

    def _stems(self, enumeration: Enumeration) -> list[Keys]:
        return [self.enumerations.stems(enumeration.draft, item) for item in enumeration.items]

    def _is_labelled(self, enumeration: Enumeration) -> bool:
        """Whether it fills its line, as in "Pets: cat, dog"."""
        tokens = enumeration.draft.tokens
        colons = [
            token for token in tokens if token.kind == "COLON" and token.end <= enumeration.items[0][0].start
        ]
        return (
            enumeration.enclosed
            and bool(colons)
            and not has(enumeration.label, ("BRACKET",))
            and '"' not in enumeration.draft.passage.folded[colons[-1].end : colons[-1].end + 2]
        )

    def _could_list_values(self, enumeration: Enumeration) -> bool:
        stems = self._stems(enumeration)
        lexicon = self.lexicon
        cues = {cue for kind in lexicon.kinds for cue in kind.cues} | set(lexicon.dimensions)
        joined = [each[-1] if lexicon.spaced else "".join(each[-2:]) for each in stems]
        numeric = all(has(item, ("NUM", "ORD", "CLOCK")) for item in enumeration.items)
        members = sum(each in lexicon.members.meanings for each in stems)
        repeated = sum(self.enumerations.repeats(each) > 0 for each in stems)
        if 2 * sum(self.enumerations.labels_a_list(each) for each in stems) > len(stems):
            return False  # its items are the labels of other lists
        numeric |= any(
            all("".join(each) in map(lexicon.stem, ranks) for each in stems)
            for ranks in lexicon.sequences.values()
        )
        if has(enumeration.label[1:][-1:], ("SAY",)) and not lexicon.spaced:
            return False
        if self._is_labelled(enumeration):
            return (
                repeated > 0
                or numeric
                or len(enumeration.label) <= 4
                or 2 * members >= len(stems)
                or enumeration.draft.marked
                or has(enumeration.label, ("EACH", "DIFFERENT", "NUM"))
            )
        all_differ = has(enumeration.label[-1:], ("DIFFERENT",)) or (
            has(enumeration.tail[:3], ("DIFFERENT",))
            and not has(enumeration.tail[:3], ("VERB", "LINK", "NUM", "BE"))
        )
        tokens = enumeration.draft.tokens
        _, clause_end = clause_around(tokens, tokens.index(enumeration.items[-1][-1]))
        all_differ |= has(enumeration.label[-1:], ("LINK",)) and tokens[clause_end - 1].kind == "DIFFERENT"
        gap = enumeration.draft.passage.folded[enumeration.items[0][-1].end : enumeration.items[1][0].start]
        if len(stems) == 2 and not enumeration.enclosed and (gap.strip() == "," or not repeated):
            return False
        if all_differ and not (enumeration.enclosed or numeric or members):
            return False  # a different job, hobby and pet
        if not numeric and 2 * sum(word in cues for word in joined) >= len(stems) > members * 2:
            return False  # it names the categories, not their values
        if (
            lexicon.says("instruction", enumeration.draft.passage.folded)
            and has(enumeration.label[-3:], ("PREP",))
            and not numeric
            and 2 * repeated <= len(stems)
        ):
            return False
        return (
            numeric
            or 2 * members >= len(stems)
            or repeated > (len(stems) < 3 or self.lexicon.spaced)
            or 3 * repeated >= len(stems)
        )

    def _vote(self, found: list[Enumeration]) -> int:
        votes: Counter[int] = Counter()
        seen: set[Keys] = set()
        for enumeration in found:
            stems = set(self._stems(enumeration))
            used = sum(self.enumerations.repeats(each) > 0 for each in stems) >= len(stems) - 1
            labelled = self._is_labelled(enumeration)
            weight = 4 if labelled else 2 + 2 * used if len(stems) > 2 else 0
            if labelled or not stems & seen:
                votes[len(enumeration.items)] += weight
                votes[len(enumeration.unsplit or ())] += weight - 1
            if weight:
                seen |= stems
        del votes[0]
        for count, weight in self.counts.items():
            votes[count] += min(weight, 3) if count > 2 or not +votes else 0
        return max(votes, key=lambda size: (votes[size], size in self.counts), default=0)

    def _overlaps(self, items: list[Keys]) -> bool:
        return any(
            item[a:b] in self.known
            for item in items
            for a in range(len(item))
            for b in range(a + 1, len(item) + 1)
            if (b - a > (not self.lexicon.spaced and len(item) > 1) and not item[a][0].isdigit())
            or (a, b) == (0, len(item))
        )

    def _consider(self, enumeration: Enumeration, size: int) -> None:
        labelled = self._is_labelled(enumeration)
        if enumeration.unsplit and len(enumeration.unsplit) == size:
            enumeration.items = enumeration.unsplit
        elif not enumeration.enclosed and len(enumeration.items) == size + 1:
            repeats = [self.enumerations.repeats(stems) > 0 for stems in self._stems(enumeration)]
            numeric = all(has(item, ("NUM", "ORD", "CLOCK")) for item in enumeration.items)
            if not (numeric or (repeats[0] and repeats[-1])):
                del enumeration.items[0 if not repeats[0] else -1]
        stems, draft = self._stems(enumeration), enumeration.draft
        listed_earlier = any(each.line < draft.passage.line for each in self.stock.listings)
        in_a_clue = (
            draft.marked and not enumeration.enclosed and not has(draft.tokens, ("EACH", "NUM", "THEY"))
        )
        if listed_earlier and (
            in_a_clue
            or (draft.marked and not labelled and sum(bool(each.label) for each in self.stock.listings) > 1)
        ):
            return
        values = [enumeration.text(item) for item in enumeration.items]
        narrator = [token.text for token in enumeration.label[-8:] if token.kind == "ME"]
        if narrator and len(values) == size - 1 and not self.lexicon.spaced:
            values.insert(0, narrator[0])
        label_stems = self.lexicon.stems_of(self._label_text(draft, enumeration.label))
        if label_stems in self.known and labelled and self._overlaps(stems):
            return  # a speaker
        if self._repeats_declared(draft, values, enumeration.label, enumeration.items[-1][-1].end):
            draft.labelled |= labelled
            return
        if len(values) != size:
            if (
                labelled
                and len(enumeration.label) <= 12
                and not self._overlaps(stems)
                and 2 * sum(self.enumerations.repeats(each) > 0 for each in stems) > len(stems)
            ) or (
                labelled
                and len(enumeration.label) <= 2
                and all(len(item) <= 3 for item in enumeration.items)
                and not self.lexicon.says("clue_heading", draft.passage.folded)
                and not self._overlaps(stems)
            ):
                name = self._name(draft, enumeration.label)
                message = say(self.lexicon.code, "unequal_lists", name=name, found=len(values), size=size)
                raise InputError(message, draft.passage.line)
            return
        mostly_known = 2 * sum(each in self.known for each in stems) > size
        if self._overlaps(stems) and not (
            enumeration.enclosed
            and (
                not mostly_known
                or (
                    len(enumeration.label) <= 12
                    and labelled
                    and not self.lexicon.says("instruction", draft.passage.folded)
                )
            )
        ):
            return
        end = enumeration.items[-1][-1].end
        self._accept(draft, values, enumeration.label, enumeration.tail, labelled, end)
        if enumeration.roles and self.stock.listings and self.stock.listings[-1].values == values:
            self.stock.listings[-1].people = "role"

    def _repeats_declared(self, draft: Draft, values: list[str], label: Chunk, end: int) -> bool:
        """A declared category replaces the text's own list of it, which is then no clue."""
        for listing in self.declared:
            shared = len({*map(fold, values)} & {*map(fold, listing.values)})
            if len(values) >= len(listing.values) and 2 * shared > len(values):
                self.declared.remove(listing)
                listing.words |= {token.stem for token in label[-6:] if token.kind in _LABEL_KINDS}
                draft.role, draft.listed_until = "list", max(end, draft.listed_until)
                return True
        return False

    def _accept(
        self, draft: Draft, values: list[str], label: Chunk, tail: Chunk, labelled: bool, end: int
    ) -> None:
        lexicon, line = self.lexicon, draft.passage.line
        folded = [fold(value) for value in values]
        if repeated := [value for value, key in zip(values, folded, strict=True) if folded.count(key) > 1]:
            if not labelled:
                return
            raise InputError(say(lexicon.code, "repeated_value", value=repeated[0]), line)
        near = label if labelled and len(label) < 14 else label[-6:] + tail[:4]
        words = {token.stem for token in near if token.kind in _LABEL_KINDS}
        label_text = self._label_text(draft, label) if labelled else ""
        listing = describe(Listing("", values, line, words, label_text), lexicon)
        draft.role, draft.listed_until = "list", max(end, draft.listed_until)
        draft.labelled |= labelled
        listing.place = (line, self.order.get(draft, 0), end)
        if self._lists_positions(listing, label, labelled):
            self.stock.has_positions = True
            return
        short = (
            labelled
            and len(label) <= (4 if lexicon.spaced else 6)
            and not has(label, ("EACH", "BE", "NUM", "DIFFERENT", "THEY"))
        )
        listing.name = (
            self._name(draft, label)
            if short or (labelled and lexicon.spaced)
            else self._prose_name(listing, label)
        )
        self.stock.listings.append(listing)
        if has([t for t in label if t.kind != "FILLER"][-1:], ("VERB",)) and not labelled:
            self.objects.append(listing)
        if (
            not lexicon.spaced
            and has([*label[-4:], *tail[:3]], ("HEAD",))
            and not has(label[-2:], ("BE", "VERB"))
        ):
            self.counted_as_people.append(listing)
        self.known |= {lexicon.stems_of(key) for key in folded}
        check_limit(len(self.stock.listings), MAX_CATEGORIES, "categories", line)

    def _lists_positions(self, listing: Listing, label: Chunk, labelled: bool) -> bool:
        scale = listing.scale
        if (
            not scale
            or scale.form not in ("number", "ordinal")
            or sorted(scale.numbers) != [*range(1, len(scale.numbers) + 1)]
        ):
            return False
        unit = draft_of_phrase(listing.values[-1], self.lexicon).tokens
        is_place = has(unit, ("STEP",)) or (not scale.words and has(label[-3:], ("STEP",)))
        if not labelled:
            measured = any(self.lexicon.dimensions.get(t.stem, {"order"}) != {"order"} for t in label[-1:])
            return is_place or (not scale.words and (scale.form == "ordinal" or not measured))
        sided = any(t.detail.startswith("side") or t.kind == "NEXT" for d in self.drafts for t in d.tokens)
        return is_place and sided and scale.form == "number"

    def _label_text(self, draft: Draft, label: Chunk) -> str:
        return draft.passage.folded[label[0].start : label[-1].end] if label else ""

    def _name(self, draft: Draft, label: Chunk) -> str:
        """A short label as it stands; of a long one, its last run of nouns."""
        if len(label) > 4 or has(label, ("EACH", "BE", "NUM", "DIFFERENT")):
            runs = [list(run) for is_noun, run in groupby(label, self._is_naming) if is_noun]
            runs = [run for run in runs if not all(token.kind in ("STEP", "POSS") for token in run)]
            counted = [run for run in runs if has(label[: label.index(run[0])][-1:], ("NUM", "DIFFERENT"))]
            label = (counted or runs)[-1] if runs else []
        return draft.passage.text[label[0].start : label[-1].end] if label else ""

    def _is_naming(self, token: Token) -> bool:
        is_cue = token.kind == "VERB" and any(token.stem in k.cues for k in self.lexicon.kinds)
        return (
            token.kind in ("WORD", "NOUN", "STEP", "POSS")
            or is_cue
            or token.detail == "kin"
            or (token.kind == "HEAD" and not token.detail)
        )

    def _prose_name(self, listing: Listing, label: Chunk) -> str:
        if listing.kind:
            return listing.kind.name
        if listing.scale:
            dimensions = listing.scale.dimensions | {
                d for w in listing.words for d in self.lexicon.dimensions.get(w, ())
            }
            if known := sorted(listing.scale.dimensions - {"year"} or dimensions - {"birth"}):
                return say(self.lexicon.code, f"scale_{known[0]}")
        nouns = [token for token in label[-2:] if token.kind in ("WORD", "NOUN") and len(token.text) > 1]
        counted = has(label[-4:], ("NUM", "DIFFERENT", "BE")) and not has(label[-1:], ("DIFFERENT", "PREP"))
        return nouns[-1].text if nouns and counted else ""

    def _name_the_nameless(self) -> None:
        listings = self.stock.listings
        if not any(listing.people == "name" for listing in listings):
            # In Chinese, names have no capitals; they are the list that the story says are people.
            listings = sorted(
                listings,
                key=lambda each: (
                    not self.lexicon.spaced and not has_name_shape(each.values, self.lexicon),
                    each not in self.counted_as_people,
                ),
            )
            for listing in listings:
                proper = all(not value[0].islower() for value in listing.values)
                proper &= (
                    self.lexicon.spaced
                    or listing not in self.objects
                    or listing in self.counted_as_people
                    or has_name_shape(listing.values, self.lexicon)
                )
                leads = not listing.label or listing is next(
                    (each for each in listings if not each.scale), None
                )
                if proper and leads and not (listing.kind or listing.scale or listing.people):
                    listing.people = "name"
                    listing.name = listing.name or self.lexicon.kinds[0].name
                    break
        give_names(self.stock.listings, self.lexicon)


def has_name_shape(values: list[str], lexicon: Lexicon) -> bool:
    openings = tuple(lexicon.setting("value_openings") + lexicon.setting("surnames"))
    return all(value.startswith(openings) or value.isascii() or len(set(value)) == 1 for value in values)


def give_names(listings: list[Listing], lexicon: Lexicon) -> None:
    """Make sure that each category has a name, and no two the same."""
    taken = {POSITION}
    for number, listing in enumerate(listings, 1):
        name = listing.name or say(lexicon.code, "category_number", number=number)
        while name in taken:
            name = (
                f"{re.sub(r' [0-9]+$', '', name)} {number}" if not name.endswith(f" {number}") else f"{name}'"
            )
        listing.name = name
        taken.add(name)


def take_listed(drafts: list[Draft], stock: Stock, lexicon: Lexicon) -> None:
    """Add the listed categories to the stock, and mark the sentences that list them."""
    _Lister(drafts, stock, lexicon).run()
