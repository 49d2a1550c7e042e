"""Names cut to fit a pencil grid, but never so that two look the same."""

from collections import defaultdict
from itertools import takewhile
from unicodedata import east_asian_width


def is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def short_labels(names: list[str], room: int) -> list[str]:
    """`room` is in Latin letters. Where the beginnings are alike, it is spent on what differs."""
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[_cut(name, room)].append(name)
    labels: dict[str, str] = {}
    for label, own in alike.items():
        labels |= dict(zip(own, _by_their_ends(own, room) if len(own) > 1 else [label], strict=True))
    is_clear = len({*labels.values()}) == len(labels)
    return [labels[name] for name in names] if is_clear else names


def _by_their_ends(names: list[str], room: int) -> list[str]:
    start = "".join(
        same[0] for same in takewhile(lambda column: len({*column}) == 1, zip(*names, strict=False))
    )
    if " " in start[-room // 2 :]:
        start = start[: start.rindex(" ") + 1]
    head = _cut(start, room // 3).removesuffix("…").rstrip() + "…"
    ends = [name[len(start) :] for name in names]
    return [head + end for end in short_labels(ends, max(room - len(head), 6))] if start else names


def _cut(name: str, room: int) -> str:
    used = 0.0
    for at, character in enumerate(name):
        used += 1.5 if is_wide(character) else 1
        if used > room:
            return name[: max(at - 1, 1)].rstrip() + "…"
    return name
