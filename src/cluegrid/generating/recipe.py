"""A request for puzzles, checked."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from cluegrid.errors import InputError, unknown_name
from cluegrid.generating.casting import usable
from cluegrid.generating.styles import STYLES
from cluegrid.generating.themes import Theme, built_in, theme_names
from cluegrid.language.messages import languages
from cluegrid.reasoning.explaining import GRADES

MOST_ENTITIES = 20


@dataclass(frozen=True, slots=True)
class Recipe:
    """With an index, all that a puzzle depends on. Each puzzle draws one of the `themes`."""

    entities: int
    categories: int
    grade: str
    style: str
    themes: tuple[Theme, ...]
    mix: dict[str, int]
    herrings: int
    seed: int
    steps: bool

    @property
    def size(self) -> str:
        return f"{self.entities}x{self.categories}"

    @property
    def variation(self) -> list[str]:
        """For ids: the options that are seldom set."""
        is_usual = self.mix == _mix(self.style, self.grade, None)
        return ["+".join(self.mix)] * (not is_usual) + [f"{self.herrings}herrings"] * bool(self.herrings)


def recipe_for(
    *,
    size: str,
    grade: str,
    style: str,
    language: str | None,
    theme: Theme | str | None,
    kinds: Iterable[str] | None,
    herrings: int,
    seed: int | None,
    steps: bool,
) -> Recipe:
    for what, name, known in (
        ("grade", grade, (*GRADES, "any")),
        ("style", style, STYLES),
        ("language", language or "en", languages()),
    ):
        if name not in known:
            raise unknown_name(what, name, known)
    entities, categories = _dimensions(size)
    if style == "table" and entities < 3:
        raise InputError("a round table needs at least 3 entities")
    seed = secrets.randbelow(10**9) if seed is None else seed
    themes = _themes(theme, language)
    for each in themes:
        _check_room(each, entities, categories - STYLES[style].has_scale, herrings)
    return Recipe(
        entities, categories, grade, style, themes, _mix(style, grade, kinds), herrings, seed, steps
    )


def _dimensions(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*[xX×*]\s*(\d{1,4})\s*", str(size))
    if not match:
        raise InputError(f'the size "{size}" should be entities x categories, such as 5x4')
    entities, categories = int(match[1]), int(match[2])
    if min(entities, categories) < 2 or entities > MOST_ENTITIES:
        raise InputError(
            f"the size {size} is out of range: it starts at 2x2, with at most {MOST_ENTITIES} entities"
        )
    return entities, categories


def _themes(theme: Theme | str | None, language: str | None) -> tuple[Theme, ...]:
    if isinstance(theme, Theme):
        if language not in (None, theme.language):
            raise InputError(f'the theme "{theme.name}" is in {theme.language}, not {language}')
        return (theme,)
    names = theme_names(language or "en") if theme is None else [theme]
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


def _mix(style: str, grade: str, kinds: Iterable[str] | None) -> dict[str, int]:
    mix = STYLES[style].mix
    # Seats are numbered only in easy puzzles, which can't do without.
    usual = [kind for kind in mix if (style, kind) != ("table", "at") or grade == "easy"]
    wanted = usual if kinds is None else [kinds] if isinstance(kinds, str) else list(kinds)
    for kind in wanted or [""]:
        if kind not in mix:
            raise InputError(
                f'the {style} style has no kind of clue "{kind}"; its kinds are {", ".join(mix)}'
            )
    return {kind: share for kind, share in mix.items() if kind in wanted}
