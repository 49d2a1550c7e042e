"""Lists that are not written out: Monday through Friday, 2001 to 2004, 甲乙丙丁."""

import re
from collections.abc import Iterator

from cluegrid.language.lexicon import Lexicon
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import kind_at
from cluegrid.reading.values.enumerations import Enumerations

Found = tuple[list[str], int]
"""The values, and the offset at which their mention ends."""


def ranges_in(draft: Draft, size: int, lexicon: Lexicon) -> Iterator[Found]:
    text, folded = draft.passage.text, draft.passage.folded
    to = rf" ?(?:{lexicon.patterns['range'].pattern.strip('^$')}) ?"
    if size < 3 or not re.search(to, folded):
        return
    for ranks in lexicon.sequences.values():
        word = "|".join(sorted(ranks, key=len, reverse=True))
        edge = r"\b" if lexicon.spaced else ""
        for match in re.finditer(rf"{edge}({word}){to}({word}){edge}", folded):
            period, first = max(ranks.values()), ranks[match[1]]
            if (ranks[match[2]] - first) % period + 1 == size:
                style = [form for form in ranks if ranks[form] == first].index(match[1])
                forms = [
                    [f for f in ranks if ranks[f] == (first + step - 1) % period + 1] for step in range(size)
                ]
                values = [each[style if style < len(each) and not lexicon.spaced else 0] for each in forms]
                yield ([v.title() if text[match.start()].isupper() else v for v in values], match.end())
    for match in re.finditer(rf"(?<![A-Za-z])([A-Z]){to}([A-Z])(?![A-Za-z])", text):
        if ord(match[2]) - ord(match[1]) + 1 == size:
            yield [chr(ord(match[1]) + step) for step in range(size)], match.end()
    unit = r" ?[ap]m\b|:00(?: ?[ap]m\b)?" if lexicon.spaced else r"[^\W\d]??"
    opening = rf"(?<![\d.:,])([$£€]?)(\d{{1,9}})(?:{unit})?"
    closing = rf"\1(\d{{1,9}})(?![\d,]\d|\d)({unit if lexicon.spaced else unit[:-1]})?"
    for match in re.finditer(opening + to + closing, folded):
        first, last, suffix = int(match[2]), int(match[3]), match[4] or ""
        is_time = suffix[-1:] == "m" or suffix[:1] == ":"
        plain_positions = (
            first == 1
            and not match[1]
            and not is_time
            and not draft.passage.folded[: match.start()].rstrip().endswith(":")
        )
        if last - first + 1 == size and not plain_positions:
            suffix = suffix if is_time or suffix in lexicon.units or suffix in lexicon.dimensions else ""
            yield [f"{match[1]}{number}{suffix}" for number in range(first, last + 1)], match.end()


def run_together(draft: Draft, size: int, enumerations: Enumerations) -> Iterator[Found]:
    """One-character values with nothing between them, just before their count: 红黄蓝三种."""
    if enumerations.lexicon.spaced or size < 3:
        return
    text, tokens = draft.passage.text, draft.tokens
    for at, token in enumerate(tokens):
        if token.kind != "NUM" or token.number != size or token.start < size or kind_at(tokens, at + 1) == "":
            continue
        values = list(text[token.start - size : token.start])
        folded = draft.passage.folded[token.start - size : token.start]
        apart = enumerations.repeats((folded[0], folded[1])) == 0 or folded[
            0
        ] in enumerations.lexicon.setting("first_in_series")
        known = sum(enumerations.repeats((character,)) > 0 for character in folded)
        plain = all(
            t.kind in ("WORD", "NOUN") or t.weak
            for t in tokens
            if token.start - size <= t.start < token.start
        )
        if folded.isalpha() and plain and apart and known >= size - 1:
            yield values, token.start
