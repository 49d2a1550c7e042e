"""Lists that run into Chinese prose, where nothing marks the first value's start or the last one's end."""

import re
from collections.abc import Iterator
from functools import cache

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.chinese_edges import LONGEST, NUMBER, Edges, segmented
from cluegrid.reading.stock.echoes import Echoes, shared_start
from cluegrid.reading.stock.runs import Item, Run, trimmed
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_PAUSE = re.compile(r"、|/|(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|(?<=\d[^\x00-\x7f]) (?=\d)")
_NAME = re.compile(r"(\w{1,3}?)([和与及]|\W|$)")
_COMMA = re.compile(",")
_QUOTED = re.compile(r'["《]([^"《》,。]{1,12})["》]')
_QUOTED_SERIES = re.compile(r'(?:["《][^"《》,。]{1,12}["》][、,和与及 ]?){3,}')


@cache
def _closed_words(vocabulary: Vocabulary) -> re.Pattern[str]:
    words = list_words(vocabulary)
    closed = sorted({*vocabulary.functions, *words.words["empty"]}, key=lambda word: (-len(word), word))
    return re.compile(
        "|".join([words.pattern("measure").pattern, words.pattern("one").pattern, *closed, r"[\W\d]"])
    )


class Chinese:
    def __init__(self, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.echoes, self.vocabulary, self.words = echoes, vocabulary, list_words(vocabulary)
        self.introducers = self.words.words["introducers"]
        self.measure = self.words.pattern("measure")
        self.edges = Edges(echoes, vocabulary)

    def runs(self, passage: Passage) -> list[Run]:
        runs = [*self._quoted(passage), *self._run_together(passage)]
        for pair in self.words.pattern("pair").finditer(passage.folded):
            runs.append(Run([Item(passage, *pair.span(group)) for group in (1, 2)], "prose"))
        stop = self.words.pattern("stop").pattern
        for separator, stops in ((_PAUSE, f"{stop}|,|$"), (_COMMA, f"{stop}|、|$")):
            start = 0
            for match in re.finditer(stops, passage.folded) if separator.search(passage.folded) else ():
                for run in self._series(passage, start, match.start(), separator):
                    if not any(
                        o.start < run.items[-1].end and run.start < o.items[-1].end for o in runs[-20:]
                    ):
                        runs.append(run)
                start = match.end()
        return runs

    def names_at(self, passage: Passage, start: int) -> list[Item]:
        """The names that begin just there."""
        items: list[Item] = []
        while (name := _NAME.match(passage.folded, start)) and not self._opens_part(passage, start):
            if self.words.says("clause", name[1]) or (items and len(name[1]) > len(items[0].folded) + 1):
                break
            items.append(Item(passage, *name.span(1)))
            start = name.end()
            if name[2] not in "、和与及":
                return items
        if items and not self._opens_part(passage, start):
            rest = Item(passage, start, min(len(passage.folded), start + LONGEST))
            items += filter(None, [self.edges.value(rest, items, is_first=False)])
        return items

    def _opens_part(self, passage: Passage, start: int) -> bool:
        ahead = passage.folded[start : start + 4]
        return bool(self.words.pattern("part").match(ahead) or self.words.says("counted", ahead[:2]))

    def clause_values(self, clauses: list[Item]) -> list[Item]:
        """What differs among like clauses: 姓何, 姓林."""
        if len(clauses) == 2 and len({each.passage.folded[each.start - 1] for each in clauses}) == 2:
            return []  # two that open differently are no series
        shared = shared_start([clause.folded[:-1] for clause in clauses])
        items = []
        for clause in clauses:
            rest = clause.folded[len(shared) :]
            opening = re.match("|".join(self.words.words["openers"]), rest[:-1])
            start = clause.start + len(shared) + (opening.end() if opening else 0)
            items.append(trimmed(clause.passage, start, clause.end - clause.folded.endswith("的")))
        if len(items[-1].folded) > max(len(item.folded) for item in items[:-1]) + 1:
            items[-1] = self.edges.value(items[-1], items[:-1], is_first=False) or items[-1]
        items = [self._echoed_end(item) for item in items]
        are_values = all(
            0 < len(i.folded) <= LONGEST and not self.words.says("clause", i.folded) for i in items
        )
        return items if are_values else []

    def _echoed_end(self, item: Item) -> Item:
        """Of 下到溪边打水, the clues say only 打水."""
        starts = range(item.start, item.end - 1) if item.end - item.start > 3 else ()
        ends = (Item(item.passage, start, item.end) for start in starts)
        return next((end for end in ends if self.echoes.repeated(end.folded)), item)

    def is_preamble(self, clauses: list[Item]) -> bool:
        """Whether the first clause is unlike the others, or names what they all are: 一只碗, 一只木碗."""
        first, *others = (clause.folded for clause in clauses)
        measures = [clause.passage.folded[clause.start - 1] for clause in clauses]
        is_unlike = len({other[:1] for other in others}) == 1 and first[:1] != others[0][:1]
        is_counted_otherwise = measures[0] not in measures[1:] and len(set(measures)) == 2
        return is_unlike or is_counted_otherwise or all(other.endswith(first) for other in others)

    def noun_after(self, folded: str) -> str:
        """The first noun: of 著名景点, 景点."""
        phrase = _closed_words(self.vocabulary).split(folded)[0]
        if len(phrase) < 3:
            return phrase
        import rjieba

        nouns = [word for word, tag in rjieba.tag(phrase[:5]) if tag in ("n", "vn") and len(word) > 1]
        return str(nouns[0]) if nouns else ""

    def content(self, folded: str) -> list[str]:
        """The open-class words."""
        words: list[str] = []
        for phrase in filter(None, _closed_words(self.vocabulary).split(folded)):
            words += [phrase] if len(phrase) < 3 or phrase.isascii() else segmented(phrase)
        return [word for word in words if len(word) < 5 and not word.isascii()]

    def _quoted(self, passage: Passage) -> Iterator[Run]:
        for series in _QUOTED_SERIES.finditer(passage.folded):
            quoted = _QUOTED.finditer(passage.folded, *series.span())
            yield Run([Item(passage, *match.span(1)) for match in quoted], "prose")

    def _run_together(self, passage: Passage) -> Iterator[Run]:
        """Values of one character with nothing between them: 甲乙丙, or 红黄蓝三种."""
        folded = passage.folded
        spans = [match.span() for match in self.words.pattern("series").finditer(folded)]
        for match in self.measure.finditer(folded):
            counts, end = self.words.words["counts"], match.start()
            size = (
                counts.index(match[0][0]) if match[0][0] in counts else int(re.sub(r"\D", "", match[0]) or 0)
            )
            values = folded[max(end - size, 0) : end]
            if size < 3 or len(set(values)) < size or not values.isalpha() or any(e == end for _, e in spans):
                continue
            apart = not any(self.echoes.repeated(values[at : at + 2]) for at in range(size - 1))
            plain = not any(each in self.vocabulary.functions or each in self.introducers for each in values)
            alike = values.isascii() or all(map(self._is_one_character_value, values))
            used = sum(map(self.echoes.repeated, values))
            if plain and (used >= size - 1 if alike else apart and used == size):
                spans.append((end - size, end))
        for start, end in spans:
            yield Run([Item(passage, at, at + 1) for at in range(start, end)], "prose")

    def _is_one_character_value(self, character: str) -> bool:
        return self.echoes.is_known(character) or character in self.words.sets["surnames"]

    def _series(self, passage: Passage, start: int, end: int, separator: re.Pattern[str]) -> Iterator[Run]:
        marks = [match.span() for match in separator.finditer(passage.folded, start, end)]
        starts, ends = [start, *(after for _, after in marks)], [*(at for at, _ in marks), end]
        chunks = [trimmed(passage, first, last) for first, last in zip(starts, ends, strict=True)]
        at, by_commas = 0, separator is _COMMA
        while at < len(chunks) - 1:
            middle: list[Item] = []
            last = at + 1
            while last < len(chunks) - 1 and self._is_value(chunks[last], middle, by_commas):
                middle.append(self._bare(chunks[last]))
                last += 1
            if run := self._run(chunks[at], middle, self._bare(chunks[last]), by_commas):
                yield run
            at = last

    def _bare(self, item: Item) -> Item:
        opening = self.words.pattern("one").match(item.folded[:-1])
        is_counted = opening and not self.echoes.repeated(item.folded[:3])
        return Item(item.passage, item.start + 2, item.end) if is_counted else item

    def _is_value(self, chunk: Item, earlier: list[Item], by_commas: bool) -> bool:
        folded = self._bare(chunk).folded
        if folded.isascii():
            return 0 < len(folded) < 20
        if not by_commas and len(folded) == 2 and self.echoes.repeated(folded):
            return True  # however much it looks like a clause: 于是 may be a name
        if by_commas and (
            folded in self.vocabulary.functions or self.measure.match(folded[:2] * (not earlier))
        ):
            return False
        if len(folded) > (6 if by_commas else LONGEST) or self.words.says("clause", folded):
            return False
        usual = max((len(item.folded) for item in earlier), default=2)
        if len(folded) <= usual:
            return not by_commas or self._is_like(folded, earlier) or self.echoes.vouches_for(folded)
        joins = self.words.pattern("conjunction").search(folded[1:-1]) or self.measure.search(folded, 1)
        if (joins or any(word in folded[1:-1] for word in self.introducers)) and len(folded) > usual + 1:
            return False
        if self.echoes.vouches_for(folded) or self._is_like(folded, earlier, by_length=False):
            return True
        if earlier[1:] and all(len(item.folded) == usual for item in earlier) and len(folded) > 2 * usual:
            return False  # the end of one list and the start of the next
        is_two = bool(earlier) and len(folded) > usual + 1 and self.echoes.vouches_for(folded[:usual])
        return not (by_commas or joins or (is_two and self.echoes.vouches_for(folded[-2:])))

    def _is_like(self, folded: str, others: list[Item], by_length: bool = True) -> bool:
        if not others:
            return by_length or bool(NUMBER.match(folded))
        same_length = by_length and all(len(other.folded) == len(folded) for other in others)
        return same_length or all(other.folded[-1] == folded[-1:] for other in others)

    def _run(self, opening: Item, middle: list[Item], closing: Item, by_commas: bool) -> Run | None:
        joint = self.words.pattern("conjunction").search(closing.folded, 1)
        longest = max((len(item.folded) for item in middle), default=3)
        is_joined = False
        if joint and joint.end() <= longest and self.echoes.uses(closing.folded[: joint.end()]) > 1:
            joint = joint.re.search(closing.folded, joint.end())  # it is part of the value: 老和
        if joint and joint.start() <= longest + 2 and joint.end() < len(closing.folded):
            before = trimmed(closing.passage, closing.start, closing.start + joint.start())
            after = trimmed(closing.passage, closing.start + joint.end(), closing.end)
            is_plain = not self.words.pattern("tail").search(before.folded, 1)
            if is_plain and self._is_value(before, middle, by_commas):
                middle, closing, is_joined = [*middle, before], self._bare(after), True
        elif by_commas and (joint := self.words.pattern("conjunction").match(closing.folded)):
            closing = Item(closing.passage, closing.start + joint.end(), closing.end)
        if not middle:
            return None if by_commas else self._pair(opening, closing)
        first = self.edges.value(opening, middle, is_first=True)
        starts_another = (
            is_joined and self.measure.match(closing.folded) and not NUMBER.match(middle[0].folded)
        )
        last = (
            None
            if starts_another
            else self.edges.value(closing, [*middle, *filter(None, [first])], is_first=False)
        )
        if last and first and len(last.folded) not in {len(item.folded) for item in middle}:
            first = self.edges.value(opening, [*middle, last], is_first=True)
        if by_commas:
            first, last = (edge if edge and self._fits(edge, middle) else None for edge in (first, last))
        items = [item for item in (first, *middle, last) if item]
        if len(items) < 3:
            return None
        items = self._without_introducers(items)
        if teller := self.words.pattern("narrator").search(opening.passage.folded[: items[0].start]):
            items.insert(0, Item(opening.passage, items[0].start, items[0].start, spelling=teller[0][0]))
        variants = [items[:-1]] * bool(last and (is_joined or by_commas)) + [items[1:]] * bool(
            first and by_commas
        )
        return Run(items, "prose", variants=variants)

    def _without_introducers(self, items: list[Item]) -> list[Item]:
        """有律师、有翻译、有建筑师; or only the first: 分到儿科、急诊科."""
        for word in self.introducers:
            are_led = [item.folded.startswith(word) and len(item.folded) > len(word) + 1 for item in items]
            if all(are_led[1:]) or (are_led[0] and len(word) > 1 and not any(are_led[1:])):
                return [
                    Item(item.passage, item.start + len(word), item.end) if is_led else item
                    for item, is_led in zip(items, are_led, strict=True)
                ]
        return items

    def _fits(self, edge: Item, middle: list[Item]) -> bool:
        """A comma may end a clause as well as a value."""
        folded, before, after = (
            edge.folded,
            edge.passage.folded[: edge.start],
            edge.passage.folded[edge.end :],
        )
        if folded.isascii() or middle[0].folded.isascii():
            return folded.isascii() == middle[0].folded.isascii()
        if len(folded) == 1:
            return all(len(item.folded) == 1 for item in middle) and self._is_one_character_value(folded)
        if self._is_like(folded, middle, by_length=False) or folded[0] == middle[0].folded[0]:
            return True
        is_counted = self.words.pattern("tail").match(after) or before.endswith(("是", "为", "有"))
        return bool(is_counted and middle[1:]) or self.echoes.vouches_for(folded)

    def _pair(self, opening: Item, closing: Item) -> Run | None:
        """Two values, if the clause or a count shows where the second ends."""
        tail = self.words.pattern("tail").search(closing.folded, 1)
        last = Item(closing.passage, closing.start, closing.start + tail.start()) if tail else closing
        first = self.edges.value(opening, [last], is_first=True) if 0 < len(last.folded) < 5 else None
        return Run([first, last], "prose") if first else None
