"""Cuts the first or last value of a Chinese list out of its clause, by its likeness to the others."""

import re
from itertools import accumulate

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes, shared_start
from cluegrid.reading.stock.runs import Item, trimmed
from cluegrid.reading.stock.wordlists import list_words

_LATIN = re.compile(r"[a-z0-9$¥][a-z0-9.:' -]*")
NUMBER = re.compile(r"[第周$¥]?(?:\d[\d.:]*|[一二两三四五六七八九十百千]+)")
LONGEST = 9  # characters in a value


def segmented(folded: str) -> list[str]:
    import rjieba

    return list(rjieba.cut(folded))


class Edges:
    def __init__(self, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.echoes, self.words = echoes, list_words(vocabulary)
        self.introducers, self.closers = self.words.words["introducers"], self.words.words["closers"]
        self.verbs = tuple(frame for kind in vocabulary.kinds for frame in kind.frames)
        self.measure = self.words.pattern("measure")

    def value(self, chunk: Item, others: list[Item], is_first: bool) -> Item | None:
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
        if affix and (len(models) > 1 or NUMBER.match(models[0])):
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
                return bool(NUMBER.match(value)) and len(value.lstrip("0123456789.")) < 3
            return bool(_LATIN.fullmatch(value))
        if all(NUMBER.match(model) and not model[:1].isalpha() for model in models):
            return bool(NUMBER.match(value)) and length <= LONGEST
        is_clause = self.words.says("clause", value) or bool(re.search(r'["《》,、]', value))
        is_clause &= length != 2 or not self.echoes.repeated(value)
        return length <= min(LONGEST, max(map(len, models)) + 3) and not is_clause

    def _signs(self, folded: str, length: int, is_first: bool, models: list[str]) -> int:
        value, rest = (folded[-length:], folded[:-length]) if is_first else (folded[:length], folded[length:])
        if is_first:
            bounded = rest.endswith((*self.introducers, '"', "《")) or self.words.says("counted", rest[-6:])
            longer, outer, inner = rest[-1:] + value, value[0], value[1:]
            verbs = self.verbs if all(map(self.echoes.is_known, models)) else ()
            if value.startswith(verbs) and self.echoes.is_known(inner):
                return 0  # 养猫、狗、鱼
            bounded |= rest.endswith(verbs)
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
                lengths == {length} and len(models) > 1 + (uses < 2 and not shared_start(models)),
                not (spills and inner),
            )
        )
