"""Makes a run a listing: its name, its frames, and who or what its values are."""

import re

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION
from cluegrid.reading.stock.inventory import Listing, Scale, Sex
from cluegrid.reading.stock.judge import Judge
from cluegrid.reading.stock.names import looks_like_name
from cluegrid.reading.stock.runs import UNNAMED, Run
from cluegrid.reading.stock.series import Prose, sex_in
from cluegrid.reading.stock.traits import described, kinds_of
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.lines import fold

_NEAR = 4  # open-class words before a list that may govern it
_CLAUSE_END = re.compile(r"[,;:)。]")


class Labeller:
    def __init__(self, prose: Prose, judge: Judge, vocabulary: Vocabulary) -> None:
        self.prose, self.judge, self.vocabulary = prose, judge, vocabulary
        self.words = list_words(vocabulary)
        self.places: set[Listing] = set()  # those that follow "in" or "from"

    def listing(self, run: Run) -> Listing:
        items = [item for item in run.items if item.folded != UNNAMED]
        listing = Listing("", [item.text for item in items], (run.heading or run.passage).line)
        is_plain = self._is_plain(run.label)
        if is_plain or (run.label and self.judge.has_neighbour(run)):
            listing.label = fold(run.label)
        listing.guessed = run.shape not in ("labelled", "enclosed")
        lead = listing.label or self._lead(run)
        content = self.prose.content(lead)
        listing.frames = self._frames(run, listing.label, content)
        listing.lead = frozenset(
            map(self.vocabulary.stem, [*content, *self.words.pattern("closed_verb").findall(lead)])
        )
        listing.is_surname = self.words.says("surname", lead if self.vocabulary.spaced else lead[-4:])
        if self._are_called_people(run, listing, content):
            listing.people = "name"
        described(listing, self.vocabulary)
        if not listing.label:
            self._read_round(run, listing, content)
            if self.words.says("place_lead", lead):
                self.places.add(listing)
        if listing.people == "name":
            sex = None if run.parts or listing.is_surname else self._sex(run, lead)
            listing.sexes |= {item.text: each for item in items if (each := item.sex or sex)}
        listing.name = run.label if is_plain else self._name(run, listing, lead)
        return listing

    def _is_plain(self, label: str) -> bool:
        """Whether the label is a heading, and not a sentence."""
        is_short = len(label.split()) <= 4 if self.vocabulary.spaced else len(label) <= 6
        return bool(label) and is_short and not self.words.says("sentence", fold(label))

    def _lead(self, run: Run) -> str:
        """The clause that introduces it, or the one before if that only says "namely"."""
        *earlier, own = _CLAUSE_END.split(run.introduction)
        if earlier and self.words.pattern("namely").fullmatch(own.strip()):
            return f"{earlier[-1]} {own}" if self.vocabulary.spaced else earlier[-1] + own
        return own

    def _frames(self, run: Run, label: str, content: list[str]) -> set[str]:
        words = content[-2 * _NEAR if label else -_NEAR :]
        if not label and (head := self.words.pattern("head").match(run.after)):
            words += self.prose.content(head["noun"])
        if 0 < len(label) < 5 and not self.vocabulary.spaced:
            words.append(label)
        stems = set(map(self.vocabulary.stem, words))
        return stems - self.words.sets["anyone"] or (stems if label else set())

    def _read_round(self, run: Run, listing: Listing, content: list[str]) -> None:
        """What the sentence tells of a list that has no label."""
        last = self.vocabulary.stem(content[-1]) if content else ""
        if listing.people != "name":
            listing.frames -= (self.words.people | self.words.titles.keys()) - {last}
        if listing.scale:
            listing.values[-1] = _without_shared_unit(listing.values)
        elif self.words.says("rising", run.after + run.before[-30:]):
            ranks = range(1, len(listing.values) + 1)
            listing.scale, listing.kind = Scale([*ranks], [*ranks], "size"), None
        elif listing.people == "name":  # the scene's words are no frames of the people in it
            listing.frames &= {last, *self.words.people}
        elif not (listing.kind or listing.people):
            kinds = (kind for kind in self.vocabulary.kinds if last in kind.cues and kind.people != "name")
            listing.kind = next(kinds, None)
            described(listing, self.vocabulary)

    def _sex(self, run: Run, lead: str) -> Sex | None:
        if self.vocabulary.spaced:
            return sex_in(" ".join(lead.split()[-3:]), self.words)
        head = self.words.pattern("head").match(run.after)
        return sex_in(lead[-8:] + (head[0] if head else ""), self.words)

    def _are_called_people(self, run: Run, listing: Listing, content: list[str]) -> bool:
        """Owners: …; three friends, Ann, Bob and Cy; 一诺、不凡、可可三人."""
        values, words = listing.values, self.words
        if self.vocabulary.spaced and not all(value[0].isupper() for value in values):
            return False
        kinds = (kinds_of(value, self.vocabulary) for value in values)
        if 2 * sum(any(kind.people != "name" for kind in each) for each in kinds) > len(values):
            return False
        if not listing.label:
            return (
                bool(run.parts)
                or words.says("people_lead", run.before[-60:])
                or words.says("people_tail", run.after)
            )
        head = content[-1] if content else ""
        if self.vocabulary.stem(head) in words.people or listing.label in words.people:
            return True
        are_agents = head.removesuffix("s").endswith(words.words["agent_endings"])
        return are_agents and any(looks_like_name(value, self.vocabulary) for value in values)

    def _name(self, run: Run, listing: Listing, lead: str) -> str:
        noun = "" if run.parts else self._noun(run, lead)
        if listing.is_surname and not listing.label:
            return self.words.words["surname"][0]
        if noun and self.vocabulary.spaced and (run.label or not (listing.kind or listing.scale)):
            return noun if listing.people != "name" or listing.label or noun.endswith("s") else self._own_name
        if listing.kind:
            return listing.kind.name
        if listing.scale:
            own = listing.scale.dimensions - {"birth"}
            near = map(self.vocabulary.stem, self.prose.content(run.after[:12]))
            cued = {
                each for stem in (*listing.frames, *near) for each in self.vocabulary.dimensions.get(stem, ())
            }
            if known := (own & cued or own - {"age", "year"} or cued - {"birth"} or own):
                return say(self.vocabulary.code, f"scale_{min(known)}")
        return self.vocabulary.kinds[0].name if listing.people == "name" else noun

    @property
    def _own_name(self) -> str:
        return self.words.words["own_name"][0]

    def _noun(self, run: Run, lead: str) -> str:
        """The noun that introduces it or follows it, as written."""
        head = None if run.label else self.words.pattern("head").match(run.after)
        phrases = [self.prose.noun_after(run.after[head.start("noun") :])] if head else []
        for pattern in ("counted_noun", "noun"):
            phrases += [match["noun"].strip() for match in self.words.pattern(pattern).finditer(lead)][::-1]
        phrases += self._nouns_counting(run)
        phrases += [lead.strip()] * (run.shape == "enclosed" and self._is_plain(lead.strip()))
        if run.label and self.vocabulary.spaced:
            phrases += [
                *re.findall(r"\b(?:an?|their) (\w+(?: \w+)?)$", lead),
                *self.prose.content(lead)[-1:] * self.judge.has_neighbour(run),
            ]
        for phrase in phrases:
            words = self.prose.content(phrase)
            if not words or words[-1] in self.words.sets["introducers"] or min(map(len, words)) < 2:
                continue
            if self.vocabulary.stem(words[-1]) in self.words.sets["anyone"] and len(words) == 1:
                continue
            passage = run.heading or run.passage
            limit = len(passage.folded) if run.heading or (head and phrase is phrases[0]) else run.start
            last = passage.folded.rfind(words[-1], 0, limit)
            start = passage.folded.rfind(words[0], 0, last + len(words[0]))
            if 0 <= start <= last:
                return passage.text[start : last + len(words[-1])]
        return ""

    def _nouns_counting(self, run: Run) -> list[str]:
        """Those in earlier clauses, counted as many as its values: five songs, one at a time: …"""
        counts = self.words.words["counts"]
        if len(run.items) >= len(counts) or run.lead or run.shape == "parallel":
            return []
        text, count = run.introduction, counts[len(run.items)]
        clauses = [_CLAUSE_END.split(text[match.start() :])[0] for match in re.finditer(count, text)]
        matches = (self.words.pattern("counted_noun").match(clause) for clause in clauses)
        return [match["noun"].strip() for match in matches if match]

    def choose_subjects(self, listings: list[Listing]) -> None:
        """Where no list is plainly of names, it is the first that may be and whose values open sentences."""
        if any(listing.people == "name" and not listing.is_surname for listing in listings):
            return
        for listing in filter(self._may_be_names, listings):
            starts = "|".join(re.escape(fold(value)) for value in listing.values)
            if re.search(rf"(?:^|[\n:;,])(?:{starts})(?![a-z、,])", self.judge.echoes.text):
                listing.people, listing.kind = "name", None
                listing.name = listing.name or self._own_name
                return

    def _may_be_names(self, listing: Listing) -> bool:
        values, pets = listing.values, self.words.words["pets"]
        if listing.scale or listing.people or not values or listing in self.places:
            return False
        is_of_pets = any(self.vocabulary.stem(pet) in listing.frames for pet in pets)
        if self.vocabulary.spaced:
            is_open = not (listing.label or listing.kind)
            return (is_of_pets or is_open) and not any(value[0].islower() for value in values)
        if len({value[-1] for value in values}) == 1:
            return values[0].endswith(pets) or not (listing.name or listing.frames)
        return is_of_pets or not (listing.label or listing.kind or listing.name)


def _without_shared_unit(values: list[str]) -> str:
    """Of "4, 6 or 9 years", the last value is 9."""
    *others, last = values
    number = re.match(r"[\d.,]+(?![\d.,:]|st|nd|rd|th)|[a-z-]+(?= )", last)
    are_bare = all(re.fullmatch(r"[\d.,]+|[a-z-]+", other) for other in others)
    return number[0] if number and others and are_bare else last


def give_names(listings: list[Listing], code: str) -> None:
    """Make sure that each category has a name, and no two the same."""
    taken = {POSITION}
    for number, listing in enumerate(listings, 1):
        name = listing.name or say(code, "category_number", number=number)
        while name in taken:
            name = f"{name}'" if name.endswith(f" {number}") else f"{name} {number}"
        listing.name = name
        taken.add(name)
