"""Themes: the words of a story, loaded from TOML and checked."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from cluegrid.errors import InputError, one_of, unknown_name
from cluegrid.language.messages import FOLDER, data_file, languages
from cluegrid.model.category import POSITION

VERSION = 1
_TOP = ("version", "language", "story", "names", "herrings", "borrow", "always", "row", "scale", "category")
_COMPARISONS = {"more": ["other"], "less": ["other"], "more_by": ["", "other"], "less_by": ["", "other"]}


@dataclass(frozen=True, slots=True)
class Trait:
    """A category, with how to speak of its values. In each phrase, {} stands for a value."""

    name: str
    values: tuple[str, ...]
    does: str
    does_not: str
    who: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Scale:
    """Evenly spaced numbers, from one of the `starts` by one of the `steps`."""

    trait: Trait
    value: str
    one: str
    starts: tuple[int, ...]
    steps: tuple[int, ...]
    comparisons: dict[str, str]

    def shown(self, number: int) -> str:
        return self.one if number == 1 and self.one else self.value.format(number)


@dataclass(frozen=True, slots=True)
class Theme:
    """`traits` are in order of preference: the theme's own, then those it borrows."""

    name: str
    language: str
    stories: tuple[str, ...]
    names: Trait
    traits: tuple[Trait, ...]
    row: dict[str, str]
    scale: Scale
    herrings: tuple[str, ...]
    fixed: int  # traits that every puzzle has


def theme_names(language: str) -> list[str]:
    return sorted(path.stem for path in (FOLDER / language / "themes").glob("*.toml"))


@cache
def built_in(name: str, language: str) -> Theme:
    if name not in theme_names(language):
        error = unknown_name("theme", name, theme_names(language))
        raise type(error)(f"{error.message} (the themes are {', '.join(theme_names(language))})")
    return parse_theme((FOLDER / language / "themes" / f"{name}.toml").read_text(encoding="utf-8"), name)


def parse_theme(text: str, name: str, usual_language: str = "en") -> Theme:
    try:
        data = tomllib.loads(re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    top = _Table(data, "the theme", _TOP)
    if data.get("version") != VERSION:
        raise InputError(
            f"a theme must start with version = {VERSION}; this one has {data.get('version', 'none')}"
        )
    language = one_of("language", top.text("language", usual_language), languages())
    common, who = data_file(language, "common"), data_file(language, "clues")["who"]
    lendable = {table["name"]: table for table in common["category"]}
    for wanted in top.texts("borrow", []):
        if wanted not in lendable:
            raise InputError(f'there is no category "{wanted}" to borrow; there are {", ".join(lendable)}')
    own = top.field("category", list, [])
    tables = [*own, *(lendable[wanted] for wanted in top.texts("borrow", []))]
    row = _Table(data.get("row", {}), "[row]", tuple(common["row"]))
    names = top.texts("names", common["names"])
    theme = Theme(
        name,
        language,
        _stories(top, common["story"]),
        Trait(common["names_label"], names, common["name_does"], common["name_does_not"], ("{}",)),
        tuple(_category(table, number, who) for number, table in enumerate(tables, 1)),
        {key: row.phrase(key, [""] * ("{}" in usual), usual) for key, usual in common["row"].items()},
        _scale(data.get("scale", common["scale"]), who),
        top.texts("herrings", common["herrings"]),
        _fixed(data.get("always", 1)),
    )
    _check_distinct(theme)
    return theme


def _fixed(always: object) -> int:
    if type(always) is not int or always < 1:
        raise InputError('"always" is the number of categories that every puzzle has, from 1')
    return always


def _stories(top: "_Table", usual: list[str]) -> tuple[str, ...]:
    """One opening, or a list of them."""
    stories = (top.text("story"),) if isinstance(top.data.get("story"), str) else top.texts("story", usual)
    for story in stories or [""]:
        top.check_fields("story", story, ["count"])
    return stories


def _category(data: object, number: int, who: str) -> Trait:
    label = data.get("name", number) if isinstance(data, dict) else number
    table = _Table(data, f"category {label}", ("name", "values", "does", "does_not", "who"))
    values = table.texts("values")
    if len(values) < 2:
        raise InputError(f"{table.where} needs at least two values")
    return _trait(table, values, who)


def _trait(table: "_Table", values: tuple[str, ...], who: str) -> Trait:
    does = table.phrase("does", [""])
    owners = table.texts("who", [who.replace("{does}", does)])
    for owner in owners:
        table.check_fields("who", owner, [""])
    if not owners:
        raise InputError(f'{table.where}: "who" is empty')
    if table.phrase("does_not", [""]) == does:
        raise InputError(f'{table.where}: "does_not" must deny what "does" says, but they are the same')
    return Trait(table.text("name"), values, does, table.phrase("does_not", [""]), owners)


def _scale(data: object, who: str) -> Scale:
    keys = ("name", "value", "one", "starts", "steps", "does", "does_not", "who", *_COMPARISONS)
    table = _Table(data, "[scale]", keys)
    starts, steps = (table.field(key, list) for key in ("starts", "steps"))
    if not (
        starts and steps and all(type(n) is int and 0 <= n < 10**9 for n in starts + steps) and all(steps)
    ):
        raise InputError(
            '[scale]: "starts" and "steps" must be lists of whole numbers: starts from 0, and steps from 1'
        )
    comparisons = {key: table.phrase(key, fields) for key, fields in _COMPARISONS.items()}
    one = table.text("one") if "one" in table.data else ""
    return Scale(_trait(table, (), who), table.phrase("value", [""]), one, (*starts,), (*steps,), comparisons)


def _check_distinct(theme: Theme) -> None:
    """A value that is in two categories could not be told apart in a clue."""
    owners: dict[str, str] = {}
    labels = {POSITION}
    for trait in (theme.names, *theme.traits, theme.scale.trait):
        if trait.name.casefold() in labels:
            raise InputError(f'the category name "{trait.name}" is taken')
        labels.add(trait.name.casefold())
        for value in trait.values:
            if re.search("[,，、]", value):
                raise InputError(f'"{value}" in {trait.name} has a comma, which would split it in a list')
            if value.casefold() in owners:
                if owners[value.casefold()] == trait.name:
                    raise InputError(f'"{value}" is listed twice in {trait.name}')
                raise InputError(f'"{value}" is in {owners[value.casefold()]} and again in {trait.name}')
            owners[value.casefold()] = trait.name
    for herring in theme.herrings:
        for value, owner in owners.items():
            if re.search(rf"(?<![a-z]){re.escape(value)}(?![a-z])", herring.casefold()):
                raise InputError(f'the herring "{herring}" names a value of {owner}, and would be a clue')


class _Table:
    """One table of the file, whose errors say where they are."""

    def __init__(self, data: object, where: str, keys: tuple[str, ...]) -> None:
        if not isinstance(data, dict):
            raise InputError(f"{where} should be a table of keys")
        self.data: dict[str, Any] = data
        self.where = where
        for key in data:
            if key not in keys:
                raise InputError(f"{where}: {unknown_name('key', key, keys).message}")

    def field(self, key: str, kind: type, default: object = None) -> Any:
        found = self.data.get(key, default)
        if found is None:
            raise InputError(f'{self.where} lacks "{key}"')
        if not isinstance(found, kind):
            raise InputError(f'{self.where}: "{key}" should be {"a list" if kind is list else "text"}')
        return found

    def text(self, key: str, default: str | None = None) -> str:
        return self._line(key, self.field(key, str, default))

    def texts(self, key: str, default: list[str] | None = None) -> tuple[str, ...]:
        return tuple(self._line(key, item) for item in self.field(key, list, default))

    def phrase(self, key: str, fields: list[str], default: str | None = None) -> str:
        phrase = self.text(key, default)
        self.check_fields(key, phrase, fields)
        return phrase

    def check_fields(self, key: str, phrase: str, fields: list[str]) -> None:
        if sorted(re.findall(r"\{\w*\}|[{}]", phrase)) != sorted(f"{{{field}}}" for field in fields):
            wanted = " and ".join(f"{{{field}}}" for field in fields)
            rule = f"{wanted} once, and no other braces" if fields else "no braces"
            raise InputError(f'{self.where}: "{key}" must have {rule}, but it is "{phrase}"')

    def _line(self, key: str, item: object) -> str:
        if not isinstance(item, str) or not item.strip():
            raise InputError(f'{self.where}: "{key}" should hold text in quotes, not {item!r}')
        return " ".join(item.split())
