"""The styles of puzzle, and the kinds of clue in each."""

from dataclasses import dataclass

from cluegrid.model.grid import Arrangement


@dataclass(frozen=True, slots=True)
class Style:
    """`mix` gives each kind of clue its share."""

    arrangement: Arrangement
    mix: dict[str, int]
    has_scale: bool = False


STYLES = {
    "row": Style(
        "row",
        {
            "same": 6,
            "different": 2,
            "at": 3,
            "not-at": 1,
            "end": 1,
            "directly-left": 4,
            "left": 3,
            "next-to": 3,
            "not-next-to": 1,
            "gap": 2,
            "either": 1,
            "neither": 1,
        },
    ),
    "grid": Style(
        "none",
        {
            "same": 4,
            "different": 2,
            "either": 3,
            "neither": 2,
            "pair": 3,
            "distinct": 1,
            "more": 3,
            "more-by": 5,
        },
        has_scale=True,
    ),
    "table": Style(
        "circle",
        {
            "same": 5,
            "different": 2,
            "next-to": 4,
            "not-next-to": 1,
            "opposite": 2,
            "at": 3,
            "clockwise": 5,
            "either": 1,
            "neither": 1,
        },
    ),
    "half-right": Style("none", {"half-right": 1}),
}
