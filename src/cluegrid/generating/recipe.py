"""A request for puzzles, checked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from cluegrid.errors import InputError, one_of
from cluegrid.generating.cast import usable
from cluegrid.generating.styles import STARTER, STYLES, Mix, Preset, Split, StyleName, WantedGrade
from cluegrid.generating.themes import Theme, built_in, theme_names
from cluegrid.language.messages import languages

MOST_ENTITIES = 20
MOST_PLAYERS = 12  # of a game
_CONDITIONALS = 5  # their least share, once they are asked for


@dataclass(frozen=True, slots=True)
class Recipe:
    """With an index, all that a puzzle depends on. Each puzzle draws one of the `themes`."""

    entities: int
    categories: int
    grade: WantedGrade
    style: StyleName
    themes: tuple[Theme, ...]
    mix: Mix
    herrings: int
    seed: int
    steps: bool
    choices: bool = False
    difficulty: bool = False
    split: Split | None = None

    @property
    def size(self) -> str:
        return f"{self.entities}x{self.categories}"

    @property
    def variation(self) -> list[str]:
        """For ids: the options that are seldom set."""
        kinds = [] if self.mix == _mix(self.style, self.grade, None) else ["+".join(self.mix)]
        herrings = [f"{self.herrings}herrings"] * bool(self.herrings)
        return kinds + herrings + ["choices"] * self.choices + ([self.split] if self.split else [])


def recipe_for(
    *,
    size: str,
    grade: str = "any",
    style: str = "row",
    language: str | None = None,
    theme: Theme | str | None = None,
    kinds: Iterable[str] | None = None,
    herrings: int = 0,
    seed: int,
    steps: bool = False,
    preset: str | None = None,
    conditionals: bool = False,
    choices: bool = False,
    difficulty: bool = False,
    split: Split | None = None,
) -> Recipe:
    level: WantedGrade = one_of("grade", grade, get_args(WantedGrade))
    name = one_of("style", style, STYLES)
    one_of("language", language or "en", languages())
    one_of("preset", preset or "starter", get_args(Preset))
    one_of("split", split or "train", get_args(Split))
    own = STYLES[name]
    entities, categories = dimensions(size)
    if entities < own.fewest:
        raise InputError(f"the {style} style needs at least {own.fewest} entities")
    if own.is_game and (entities > MOST_PLAYERS or herrings):
        raise InputError(f"the {style} style has at most {MOST_PLAYERS} entities, and no red herrings")
    if preset:
        level = "easy" if level == "any" else level
        mix = _starter_mix(name, kinds is not None or conditionals)
    else:
        mix = _mix(name, level, kinds)
    if conditionals:
        mix |= {kind: max(share, _CONDITIONALS) for kind, share in _mix(name, level, ["conditional"]).items()}
    themes = _themes(theme or (None if preset else own.theme), language)
    for each in themes:
        _check_room(each, entities, 1 if own.is_game else categories - own.has_scale, herrings)
    categories = 2 if own.is_game else categories
    return Recipe(
        entities, categories, level, name, themes, mix, herrings, seed, steps, choices, difficulty, split
    )


def dimensions(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*[xX×*]\s*(\d{1,4})\s*", str(size))
    if not match:
        raise InputError(f'the size "{size}" should be entities x categories, such as 5x4')
    entities, categories = int(match[1]), int(match[2])
    if min(entities, categories) < 2 or entities > MOST_ENTITIES:
        raise InputError(
            f"the size {size} is out of range: it starts at 2x2, with at most {MOST_ENTITIES} entities"
        )
    return entities, categories


def _starter_mix(style: StyleName, has_other_kinds: bool) -> Mix:
    if has_other_kinds:
        raise InputError("the starter preset has its own kinds of clue")
    if "same" not in STYLES[style].mix:
        raise InputError("the starter preset is for the styles row, grid, table and plain")
    return {kind: share for kind, share in STARTER.items() if kind in STYLES[style].mix}


def _themes(theme: Theme | str | None, language: str | None) -> tuple[Theme, ...]:
    if isinstance(theme, Theme):
        if language not in (None, theme.language):
            raise InputError(f'the theme "{theme.name}" is in {theme.language}, not {language}')
        return (theme,)
    special = {style.theme for style in STYLES.values()}
    names = (
        [name for name in theme_names(language or "en") if name not in special] if theme is None else [theme]
    )
    return tuple(built_in(name, language or "en") for name in names)


def _check_room(theme: Theme, entities: int, categories: int, herrings: int) -> None:
    room = 1 + len(usable(theme, entities))
    if len(theme.names.values) < entities:
        raise InputError(
            f'the theme "{theme.name}" has {len(theme.names.values)} names, and {entities} are needed'
        )
    if categories > 1 and theme.traits and len(theme.traits[0].values) < entities:
        first = theme.traits[0]
        raise InputError(
            f'{entities} entities are too many: "{first.name}" in the theme has {len(first.values)} values'
        )
    if room < categories:
        raise InputError(
            f'the theme "{theme.name}" is too small: this size needs {categories} categories of {entities} '
            f"values, names included, and it has {room}"
        )
    if not 0 <= herrings <= len(theme.herrings):
        raise InputError(f'the theme "{theme.name}" has from 0 to {len(theme.herrings)} red herrings')


def _mix(style: StyleName, grade: WantedGrade, kinds: Iterable[str] | None) -> Mix:
    mix = STYLES[style].mix
    # Seats are numbered only in easy puzzles, which can't do without.
    usual = [kind for kind in mix if (style, kind) != ("table", "at") or grade == "easy"]
    mix = mix | STYLES[style].on_request
    wanted: Sequence[str] = usual if kinds is None else [kinds] if isinstance(kinds, str) else list(kinds)
    for kind in wanted or [""]:
        if kind not in mix:
            raise InputError(
                f'the {style} style has no kind of clue "{kind}"; its kinds are {", ".join(mix)}'
            )
    return {kind: share for kind, share in mix.items() if kind in wanted}
