"""The styles of puzzle, and the kinds of clue in each."""

from dataclasses import dataclass, field
from typing import Literal

from cluegrid.model.grid import Arrangement
from cluegrid.model.status import Grade

StyleName = Literal[
    "row", "grid", "table", "half-right", "plain", "whodunit", "knights", "selection", "teams"
]
WantedGrade = Literal[Grade, "any"]
Preset = Literal["starter"]
Split = Literal["train", "test"]
ClueKind = Literal[
    "conditional",
    "same",
    "different",
    "at",
    "not-at",
    "end",
    "directly-left",
    "left",
    "next-to",
    "not-next-to",
    "gap",
    "either",
    "neither",
    "pair",
    "distinct",
    "more",
    "more-by",
    "opposite",
    "clockwise",
    "half-right",
    "accuses",
    "clears",
    "denies",
    "contradicts",
    "is",
    "both",
    "alike",
    "count",
    "not-both",
    "just-one",
    "together",
    "apart",
]
Mix = dict[ClueKind, int]


@dataclass(frozen=True, slots=True)
class Style:
    """`mix` gives each kind of clue its share, and `on_request` those that come only when asked for.

    A `game` has names and one shared category, whatever the size says of categories.
    """

    arrangement: Arrangement
    mix: Mix
    has_scale: bool = False
    on_request: Mix = field(default_factory=lambda: {"conditional": 5})
    theme: str | None = None  # its own, by default
    is_game: bool = False
    fewest: int = 2  # entities


STYLES: dict[StyleName, Style] = {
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
        fewest=3,
    ),
    "half-right": Style("none", {"half-right": 1}, on_request={}),
    "plain": Style(
        "none",
        {"same": 3, "different": 4, "either": 3, "neither": 2, "pair": 1, "distinct": 1},
        theme="manor",
    ),
    "whodunit": Style(
        "none",
        {"accuses": 3, "clears": 2, "denies": 2, "either": 3, "neither": 2, "contradicts": 1},
        on_request={},
        is_game=True,
        fewest=3,
    ),
    "knights": Style(
        "none",
        {"is": 3, "both": 3, "either": 2, "alike": 2, "conditional": 1, "count": 1},
        on_request={},
        is_game=True,
    ),
    "selection": Style(
        "none",
        {"is": 1, "conditional": 6, "either": 2, "not-both": 2, "just-one": 1},
        on_request={},
        is_game=True,
        fewest=4,
    ),
    "teams": Style(
        "none",
        {"is": 1, "together": 2, "apart": 3, "conditional": 4, "either": 2},
        on_request={},
        is_game=True,
        fewest=4,
    ),
}
# For children: only what is so, and what is not.
STARTER: Mix = {"same": 2, "different": 4, "at": 2, "not-at": 3}
