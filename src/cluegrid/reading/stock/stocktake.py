"""Takes stock: from the runs in a text to its categories."""

import re
from dataclasses import replace

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import Category
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_CATEGORIES, MAX_ENTITIES, check_limit
from cluegrid.reading.formal import AtLine
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.inventory import Inventory, Listing, Scale
from cluegrid.reading.stock.judge import Judge
from cluegrid.reading.stock.known import Known
from cluegrid.reading.stock.labels import Labeller, give_names
from cluegrid.reading.stock.runs import UNNAMED, Item, Run
from cluegrid.reading.stock.series import prose_of, runs_in
from cluegrid.reading.stock.sizes import likely_sizes, stated_counts
from cluegrid.reading.stock.slots import fill_from_slots
from cluegrid.reading.stock.traits import described
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.lines import fold


def take_stock(
    passages: list[Passage], declared: list[tuple[int, Category]], vocabulary: Vocabulary, guesses: bool
) -> list[Inventory]:
    """The likeliest inventory, then its rivals; none if there is no puzzle.

    `declared` categories, each with its line, fix the size. Without `guesses` they are the only ones.
    """
    passages = [passage for passage in passages if not passage.override]
    for line, category in declared:
        if len(category.values) != len(declared[0][1].values):
            with AtLine(line):
                Grid([declared[0][1], category], "row", ())  # which says what can be done
    inventories = listed_inventories(passages, declared, vocabulary, guesses)
    if guesses:
        inventories = [fill_from_slots(inventory, passages, vocabulary) for inventory in inventories]
    for inventory in inventories:
        give_names(inventory.listings, vocabulary.code)
    return [inventory for inventory in inventories if inventory.listings]


def listed_inventories(
    passages: list[Passage],
    declared: list[tuple[int, Category]],
    vocabulary: Vocabulary,
    guesses: bool = True,
) -> list[Inventory]:
    """What the lists alone give. A text with none has one inventory, empty and of size 0."""
    text = _Text(passages, vocabulary)
    sizes = [len(declared[0][1].values)] if declared else text.sizes()
    return [_Taker(text, size, declared).inventory(guesses) for size in sizes or [0]]


def labelled_lists(passages: list[Passage], vocabulary: Vocabulary) -> list[tuple[str, list[str]]]:
    """The lists that stand on their own lines, whether or not they fit together."""
    runs = _Text([each for each in passages if not each.override], vocabulary).runs
    labelled = [run for run in runs if run.shape == "labelled"]
    return [
        (re.split("[:：]", run.passage.text)[0].strip(), [item.text for item in run.items])
        for run in labelled
    ]


class _Text:
    """What is known of a text before its size is."""

    def __init__(self, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.passages, self.vocabulary, self.words = passages, vocabulary, list_words(vocabulary)
        self.echoes = Echoes(passages, vocabulary)
        prose = prose_of(self.echoes, vocabulary)
        runs = runs_in(passages, prose, vocabulary)
        self.order = {passage: at for at, passage in enumerate(passages)}
        self.judge = Judge(passages, runs, self.echoes, vocabulary)
        self.labeller = Labeller(prose, self.judge, vocabulary)
        self.runs = [run for run in runs if self.judge.may_list(run)]
        self.counts = stated_counts(passages, vocabulary)

    def place(self, run: Run) -> tuple[int, int]:
        return self.order[run.passage], run.start

    def sizes(self) -> list[int]:
        known = Known(self.vocabulary)
        voters = []
        for run in self.runs:
            if self.judge.is_convincing(run) and not known.rules_out(run, self.judge):
                voters.append(run)
                known.add([item.folded for item in run.items] if len(run.items) > 2 or run.label else [])
        voters = voters or [run for run in self.runs if len(run.items) in self.counts[:1]]
        sizes = likely_sizes(voters, self.counts)
        stated = self.counts[0] if self.counts else 0
        if sizes and sizes[0] not in self.counts and 0 < stated - sizes[0] <= 2 and not voters[0].label:
            partial = any(self.words.says("partial", run.passage.folded) for run in voters)
            sizes.insert(0 if partial or len(voters) == 1 else 1, stated)
        check_limit(max(sizes, default=0), MAX_ENTITIES, "entities")
        return sizes


class _Taker:
    def __init__(self, text: _Text, size: int, declared: list[tuple[int, Category]]) -> None:
        self.text, self.vocabulary, self.size = text, text.vocabulary, size
        self.declared = [_declared_listing(category, line, text.vocabulary) for line, category in declared]
        self.unmet = list(self.declared)  # those whose own list in the text is still to be met
        self.found: dict[Run, Listing] = {}
        self.known = Known(text.vocabulary)
        self.result = Inventory(size, [])
        for listing in self.declared:
            self.known.add([fold(value) for value in listing.values])

    def inventory(self, guesses: bool) -> Inventory:
        runs = [each for run in self.text.runs for each in self._whole_or_parts(run)]
        left: list[Run] = []
        for run in sorted(
            runs, key=lambda run: run.shape != "labelled" or not self.text.judge.has_neighbour(run)
        ):
            if not self._meets_declared(run) and not (guesses and self._take(run)):
                left.append(run)
        for run in left:
            if guesses:
                self._refuse_unequal(run)
                self._take_short(run)
        for run in left:
            self._mark_restated(run)
        listings = [self.found[run] for run in sorted(self.found, key=self.text.place)]
        self._check_stated_size(listings)
        if len(listings) == 1 and not self.declared and _are_numbered_entities(listings[0]):
            listings[0].scale = None
        self.result.listings = self.declared + listings
        self.text.labeller.choose_subjects(self.result.listings)
        if not self.result.listings and self.result.first_position is None:
            self.result.size = 0
        return self.result

    def _whole_or_parts(self, run: Run) -> list[Run]:
        return run.parts if run.parts and len(run.items) != self.size else [run]

    def _mark(self, run: Run) -> None:
        for part in run.parts or [run]:
            groups = [[item] for item in part.items] if part.heading else [part.items]
            for items in groups:
                spans = self.result.lists.setdefault(items[0].passage, [])
                spans[:] = sorted({*spans, (items[0].start, items[-1].end)})
            if part.heading:
                self.result.lists.setdefault(part.heading, [(len(part.heading.text),) * 2])

    def _meets_declared(self, run: Run) -> bool:
        """A declared category replaces the text's own list of it, which is then no clue."""
        items = run.cut_to(self.size) or run.items
        values = {self.vocabulary.stemmed(item.folded) for item in items}
        for listing in self.unmet:
            shared = values & {self.vocabulary.stemmed(fold(value)) for value in listing.values}
            is_whole = len(items) >= len(listing.values) or bool(run.label)
            if is_whole and 2 * len(shared) > len(items) and not self.text.judge.is_in_clue(run):
                self.unmet.remove(listing)
                own = self.text.labeller.listing(replace(run, items=items))
                listing.frames |= own.frames
                listing.sexes |= {value: sex for value, sex in own.sexes.items() if value in listing.values}
                listing.people = listing.people or own.people
                listing.is_surname |= own.is_surname
                self._mark(replace(run, items=items))
                return True
        return False

    def _take(self, run: Run) -> bool:
        items = run.cut_to(self.size)
        if items is None:
            return self._take_numbering(run)
        run = replace(run, items=items if run.label else self._with_echoed_ends(items))
        if self.known.rules_out(run, self.text.judge):
            return False
        if self.size == 2 and run.shape == "prose" and self.text.judge.is_in_clue(run):
            return False
        if self.text.words.says("clue_tail", run.after) and self.text.judge.is_in_clue(run):
            return False
        return self._accept(run)

    def _with_echoed_ends(self, items: list[Item]) -> list[Item]:
        """Where no space shows where a list begins and ends, the clues do: 在邮局、银行、气象站上班."""
        echoes, (first, *middle, last) = self.text.echoes, items
        if (
            self.vocabulary.spaced
            or first.spelling
            or first.sex
            or not middle
            or not all(echoes.repeated(each.folded) for each in middle)
        ):
            return items
        endings = (Item(first.passage, at, first.end) for at in range(first.start, first.end - 1))
        beginnings = (Item(last.passage, last.start, at) for at in range(last.end, last.start + 1, -1))
        first = next((each for each in endings if echoes.repeated(each.folded)), first)
        last = next((each for each in beginnings if echoes.repeated(each.folded)), last)
        return [first, *middle, last]

    def _take_numbering(self, run: Run) -> bool:
        """Floors 0, 1, 2, …"""
        numbers = [item.folded for item in run.items]
        if numbers[:2] in (["0", "1"], ["1", "2"]) and re.match(r",? ?(?:…|\.\.)", run.after):
            self.result.first_position = int(numbers[0])
            self._mark(run)
            return True
        return False

    def _accept(self, run: Run) -> bool:
        values = [item.folded for item in run.items if item.folded != UNNAMED]
        if len(set(values)) < len(values):
            if run.shape != "labelled":
                return False
            twice = next(item.text for item in run.items if values.count(item.folded) > 1)
            raise InputError(say(self.vocabulary.code, "repeated_value", value=twice), run.passage.line)
        self._mark(run)
        listing = self.text.labeller.listing(run)
        if listing.scale and self._numbers_places(listing, listing.scale):
            self.result.first_position = int(min(listing.scale.numbers))
        elif run.shape != "range" or not self._has_scale(listing.scale):
            self.found[run] = listing
            self.known.add(values)
            check_limit(len(self.declared) + len(self.found), MAX_CATEGORIES, "categories", run.passage.line)
        return True

    def _has_scale(self, scale: Scale | None) -> bool:
        scales = (listing.scale for listing in (*self.declared, *self.found.values()))
        return any(scale and other and sorted(other.numbers) == scale.numbers for other in scales)

    def _numbers_places(self, listing: Listing, scale: Scale) -> bool:
        first = min(scale.numbers)
        if scale.form not in ("cardinal", "ordinal") or first not in (0, 1):
            return False
        if sorted(scale.numbers) != [first + step for step in range(self.size)]:
            return False
        places = {self.vocabulary.stem(word) for word in self.text.words.words["places"]}
        is_place = bool(places & (scale.words or listing.frames))
        if listing.label:
            return (
                is_place and scale.form == "cardinal" and self.text.words.says("sides", self.text.echoes.text)
            )
        measures = {each for stem in listing.frames for each in self.vocabulary.dimensions.get(stem, ())}
        is_bare = not scale.words and (scale.form == "ordinal" or (first == 1 and measures <= {"order"}))
        return is_place or is_bare

    def _refuse_unequal(self, run: Run) -> None:
        judge = self.text.judge
        if run.shape != "labelled" or run.cut_to(self.size) or run.items[0].spelling:
            return
        if any(map(self.known.is_within, run.items)) and not judge.has_neighbour(run):
            return
        is_short = len(run.label.split()) <= 2 if self.vocabulary.spaced else len(run.label) <= 4
        among_labelled = bool(self.declared) or any(each.label for each in self.found)
        is_plain = (is_short and judge.has_neighbour(run)) or (judge.is_used(run) and among_labelled)
        if is_plain and not self.known.rules_out(replace(run, shape="enclosed"), judge):
            self._raise_unequal(self.text.labeller.listing(run), len(run.items), self.size)

    def _check_stated_size(self, listings: list[Listing]) -> None:
        """Five houses in a row, above lists of four."""
        labelled = [listing for listing in listings if listing.label]
        if labelled and not self.declared and self.size not in self.text.counts:
            rows = [each for each in self.text.passages[:5] if self.text.words.says("row", each.folded)]
            if stated := stated_counts([row for row in rows if not row.marker], self.vocabulary):
                self._raise_unequal(labelled[0], self.size, max(stated))

    def _raise_unequal(self, listing: Listing, found: int, size: int) -> None:
        message = say(self.vocabulary.code, "unequal_lists", name=listing.name, found=found, size=size)
        raise InputError(message, listing.line)

    def _take_short(self, run: Run) -> None:
        """A list that leaves a value or two to be named elsewhere."""
        judge, length = self.text.judge, len(run.items)
        if not 0 < self.size - length <= 2 or run.shape == "range" or run.passage.marker:
            return
        is_partial = self.text.words.says("partial", run.passage.folded)
        is_opening = self.text.order[run.passage] < 3 and length > 2
        is_new = not (judge.is_tidy or any(map(self.known.is_within, run.items)))
        if (is_partial or is_opening) and is_new and judge.is_convincing(run) and judge.is_used(run):
            self._accept(run)
        if run in self.found:
            self.found[run].guessed = True

    def _mark_restated(self, run: Run) -> None:
        """甲、乙、丙三人分别来自…: the whole of an earlier list, as the subject of another."""
        items = run.cut_to(self.size)
        if items and run.passage in self.result.lists and all(map(self.known.holds, items)):
            values = {item.folded for item in items}
            if any(values == {*map(fold, each.values)} for each in (*self.declared, *self.found.values())):
                self._mark(replace(run, items=items))


def _are_numbered_entities(listing: Listing) -> bool:
    """一班、二班、三班 are what the puzzle orders, not its order."""
    scale = listing.scale
    return bool(
        scale and not listing.label and scale.form == "cardinal" and scale.words and not scale.unit
    ) and not (scale and scale.dimensions - {"order"})


def _declared_listing(category: Category, line: int, vocabulary: Vocabulary) -> Listing:
    label = fold(category.name)
    frames = set(vocabulary.stemmed(label).split())
    listing = described(Listing(category.name, list(category.named), line, label, frames), vocabulary)
    if category.numbers is None:
        listing.scale = None
    elif listing.scale is None or listing.scale.numbers != list(category.numbers):
        listing.scale = Scale(list(category.numbers), list(category.numbers))
    return listing
