"""Lists that run into Chinese prose, where nothing marks the first value's start or the last one's end."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes, shared_start
from cluegrid.reading.stock.runs import Item, Run, trimmed
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_PAUSE = re.compile(r"、|/|(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|(?<=\d[^\x00-\x7f]) (?=\d)")
_COMMA = re.compile(",")
_QUOTED = re.compile(r'["《]([^"《》,。]{1,12})["》]')
_QUOTED_SERIES = re.compile(r'(?:["《][^"《》,。]{1,12}["》][、,和与及 ]?){3,}')
_LATIN = re.compile(r"[a-z0-9$¥][a-z0-9.:' -]*")
_NUMBER = re.compile(r"[第周$¥]?(?:\d[\d.:]*|[一二两三四五六七八九十百千]+)")
_LONGEST = 9  # characters in a value


def segmented(folded: str) -> list[str]:
    import rjieba

    return list(rjieba.cut(folded))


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
        self.introducers, self.closers = self.words.words["introducers"], self.words.words["closers"]
        self.measure = self.words.pattern("measure")

    def runs(self, passage: Passage) -> list[Run]:
        runs = [*self._quoted(passage), *self._run_together(passage)]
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
        run = next((run for run in self.runs(passage) if run.start == start), None)
        if run:
            return run.items
        pair = re.compile(r"(\w{1,3})[和与](\w{1,3}?)(?:\W|$)").match(passage.folded, start)
        return [Item(passage, *pair.span(group)) for group in (1, 2)] if pair else []

    def clause_values(self, clauses: list[Item]) -> list[Item]:
        """What differs among like clauses: 姓何, 姓林."""
        shared = shared_start([clause.folded[:-1] for clause in clauses])
        items = []
        for clause in clauses:
            rest = clause.folded[len(shared) :]
            opening = re.match("|".join(self.words.words["openers"]), rest[:-1])
            start = clause.start + len(shared) + (opening.end() if opening else 0)
            items.append(trimmed(clause.passage, start, clause.end - clause.folded.endswith("的")))
        if len(items[-1].folded) > max(len(item.folded) for item in items[:-1]):
            items[-1] = self._edge(items[-1], items[:-1], is_first=False) or items[-1]
        items = [self._echoed_end(item) for item in items]
        are_values = all(
            0 < len(i.folded) <= _LONGEST and not self.words.says("clause", i.folded) for i in items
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

    def content(self, folded: str) -> list[str]:
        """The open-class words."""
        words = []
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
        if len(folded) > (6 if by_commas else _LONGEST) or self.words.says("clause", folded):
            return False
        usual = max((len(item.folded) for item in earlier), default=2)
        if len(folded) <= usual:
            return not by_commas or self._is_like(folded, earlier) or self.echoes.vouches_for(folded)
        joins = self.words.pattern("conjunction").search(folded[1:-1]) or self.measure.search(folded, 1)
        if (joins or any(word in folded[1:-1] for word in self.introducers)) and len(folded) > usual + 1:
            return False
        if self.echoes.vouches_for(folded) or self._is_like(folded, earlier, by_length=False):
            return True
        is_two = bool(earlier) and len(folded) > usual + 1 and self.echoes.vouches_for(folded[:usual])
        return not (by_commas or joins or (is_two and self.echoes.vouches_for(folded[-2:])))

    def _is_like(self, folded: str, others: list[Item], by_length: bool = True) -> bool:
        if not others:
            return by_length or bool(_NUMBER.match(folded))
        same_length = by_length and all(len(other.folded) == len(folded) for other in others)
        return same_length or all(other.folded[-1] == folded[-1:] for other in others)

    def _run(self, opening: Item, middle: list[Item], closing: Item, by_commas: bool) -> Run | None:
        joint = self.words.pattern("conjunction").search(closing.folded, 1)
        longest = max((len(item.folded) for item in middle), default=3)
        is_joined = False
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
        first = self._edge(opening, middle, is_first=True)
        starts_another = (
            is_joined and self.measure.match(closing.folded) and not _NUMBER.match(middle[0].folded)
        )
        last = (
            None if starts_another else self._edge(closing, [*middle, *filter(None, [first])], is_first=False)
        )
        if last and first and len(last.folded) not in {len(item.folded) for item in middle}:
            first = self._edge(opening, [*middle, last], is_first=True)
        if by_commas:
            first, last = (edge if edge and self._fits(edge, middle) else None for edge in (first, last))
        items = [item for item in (first, *middle, last) if item]
        if len(items) < 3:
            return None
        if teller := self.words.pattern("narrator").search(opening.passage.folded[: items[0].start]):
            items.insert(0, Item(opening.passage, items[0].start, items[0].start, spelling=teller[0][0]))
        variants = [items[:-1]] * bool(last and (is_joined or by_commas)) + [items[1:]] * bool(
            first and by_commas
        )
        return Run(items, "prose", variants=variants)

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
        first = self._edge(opening, [last], is_first=True) if 0 < len(last.folded) < 5 else None
        return Run([first, last], "prose") if first else None

    def _edge(self, chunk: Item, others: list[Item], is_first: bool) -> Item | None:
        """The end of the chunk, or its start, that shows most signs of being a value like the others."""
        folded, models = chunk.folded, [other.folded for other in others]

        def cut(length: int) -> Item:
            start = chunk.end - length if is_first else chunk.start
            return trimmed(chunk.passage, start, start + length)

        lengths = [
            n for n in range(1, min(len(folded), 20) + 1) if self._can_cut(folded, n, is_first, models)
        ]
        if not lengths:
            return None
        opening, ending = shared_start(models)[:1], shared_start([model[::-1] for model in models])[:1]
        affix = (opening if is_first else ending) if len(models[0]) > 1 else ""
        if affix and (len(models) > 1 or _NUMBER.match(models[0])):
            alike = [n for n in lengths if n > 1 and cut(n).folded[0 if is_first else -1] == affix]
            lengths = alike or lengths
        signs = {n: self._signs(folded, n, is_first, models) for n in lengths}
        best = [n for n in lengths if signs[n] >= max(signs.values()) - 1]
        if len(best) > 1:
            window = folded[-30:] if is_first else folded[:30]
            bounds = set(accumulate(map(len, segmented(window)[:: -1 if is_first else 1])))
            signs = {n: signs[n] + (n in bounds) for n in best}
        usual = sum(map(len, models)) / len(models)
        return cut(max(signs, key=lambda n: (signs[n], -abs(n - usual), n)))

    def _can_cut(self, folded: str, length: int, is_first: bool, models: list[str]) -> bool:
        at = len(folded) - length if is_first else length
        value = folded[at:] if is_first else folded[:at]
        if (
            re.fullmatch(r"[a-z]{2}|[\d.:]{2}|\d[a-z]", folded[max(at - 1, 0) : at + 1])
            or value != value.strip()
        ):
            return False
        if all(model.isascii() for model in models):
            if all(model.isdigit() for model in models) and not is_first:
                return bool(_NUMBER.match(value)) and len(value.lstrip("0123456789.")) < 3
            return bool(_LATIN.fullmatch(value))
        if all(_NUMBER.match(model) and not model[:1].isalpha() for model in models):
            return bool(_NUMBER.match(value)) and length <= _LONGEST
        is_clause = self.words.says("clause", value) or bool(re.search(r'["《》,、]', value))
        is_clause &= length != 2 or not self.echoes.repeated(value)
        return length <= min(_LONGEST, max(map(len, models)) + 3) and not is_clause

    def _signs(self, folded: str, length: int, is_first: bool, models: list[str]) -> int:
        value, rest = (folded[-length:], folded[:-length]) if is_first else (folded[:length], folded[length:])
        if is_first:
            bounded = rest.endswith((*self.introducers, '"', "《")) or self.words.says("counted", rest[-6:])
            longer, outer, inner = rest[-1:] + value, value[0], value[1:]
            spills = value.startswith(self.introducers) or any(self.echoes.uses(outer + m) for m in models)
        else:
            bounded = rest.startswith((*self.closers, '"', "》")) or bool(self.measure.match(rest))
            longer, outer, inner = value + rest[:1], value[-1], value[:-1]
            spills = value.endswith(self.closers) or any(self.echoes.uses(m + outer) for m in models)
            spills |= bool(self.measure.search(folded[: length + 1], 1))
        uses = self.echoes.uses(value)
        lengths = {len(model) for model in models}
        return sum(
            (
                bounded or not rest,
                uses > 1 and (length > 1 or 1 in lengths),
                uses > 1 and (not rest or uses > self.echoes.uses(longer)) and (length > 1 or 1 in lengths),
                self.echoes.is_known(value) and (length > 1 or 1 in lengths),
                min(lengths) <= length <= max(lengths),
                lengths == {length} and len(models) > 1,
                not (spills and inner),
            )
        )
