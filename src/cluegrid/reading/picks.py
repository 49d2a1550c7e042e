"""The relations that a user can pick for a sentence, and the clue that each one makes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.amount import number_of
from cluegrid.model.builders import alike, all_of, any_of, before, exactly, iff, implies
from cluegrid.model.category import POSITION, Number, Ref, exact, is_flag
from cluegrid.model.clues import Clue, Gap, Not, Same
from cluegrid.model.grid import Grid
from cluegrid.reading.corrections import Correction, Pick, Value

Takes = Literal["value", "value and amount", "amount"]


class _Operands(NamedTuple):
    a: Ref
    b: Ref
    scale: str
    amount: Number
    size: int


class _Relation(NamedTuple):
    takes: Takes
    clue: Callable[[_Operands], Clue]


_RELATIONS = {
    "same": _Relation("value", lambda o: Same(o.a, o.b)),
    "different": _Relation("value", lambda o: Not(Same(o.a, o.b))),
    "next_to": _Relation("value", lambda o: Gap(o.a, o.b, "in", (-1, 1))),
    "not_next_to": _Relation("value", lambda o: Not(Gap(o.a, o.b, "in", (-1, 1)))),
    "directly_left": _Relation("value", lambda o: Gap(o.b, o.a, "in", (1,))),
    "left": _Relation("value", lambda o: before(o.a, o.b)),
    "directly_right": _Relation("value", lambda o: Gap(o.a, o.b, "in", (1,))),
    "right": _Relation("value", lambda o: before(o.b, o.a)),
    "left_by": _Relation("value and amount", lambda o: Gap(o.b, o.a, "in", (o.amount,))),
    "right_by": _Relation("value and amount", lambda o: Gap(o.a, o.b, "in", (o.amount,))),
    "apart": _Relation("value and amount", lambda o: Gap(o.a, o.b, "in", (-o.amount, o.amount))),
    "clockwise": _Relation("value", lambda o: Gap(o.a, o.b, "in", (1,))),
    "anticlockwise": _Relation("value", lambda o: Gap(o.b, o.a, "in", (1,))),
    "opposite": _Relation("value", lambda o: Gap(o.a, o.b, "in", (o.size // 2,))),
    "less": _Relation("value", lambda o: before(o.a, o.b, scale=o.scale)),
    "more": _Relation("value", lambda o: before(o.b, o.a, scale=o.scale)),
    "less_by": _Relation("value and amount", lambda o: before(o.a, o.b, by=o.amount, scale=o.scale)),
    "more_by": _Relation("value and amount", lambda o: before(o.b, o.a, by=o.amount, scale=o.scale)),
    "alike": _Relation("value", lambda o: alike(o.a, o.b, o.scale)),
    "unlike": _Relation("value", lambda o: Not(alike(o.a, o.b, o.scale))),
    "exactly": _Relation("amount", lambda o: number_of(o.a) == o.amount),
    "at_least": _Relation("amount", lambda o: number_of(o.a) >= o.amount),
    "at_most": _Relation("amount", lambda o: number_of(o.a) <= o.amount),
}
_IN_A_ROW = [
    "directly_left",
    "left",
    "directly_right",
    "right",
    "next_to",
    "not_next_to",
    "left_by",
    "right_by",
    "apart",
]
_IN_A_CIRCLE = ["next_to", "not_next_to", "clockwise", "anticlockwise", "apart"]


def relations(grid: Grid) -> dict[tuple[str, str], Takes]:
    """Those that this puzzle has, by name and scale, with what each takes besides the first value."""
    placed = {"row": _IN_A_ROW, "circle": _IN_A_CIRCLE + ["opposite"] * (grid.size % 2 == 0), "none": []}
    found = [("same", ""), ("different", ""), *((name, POSITION) for name in placed[grid.arrangement])]
    for scale in (each.name for each in grid.declared if each.numbers):
        found += [(name, scale) for name in ("less", "more", "less_by", "more_by")]
    found += [(name, scale) for scale in grid.hidden for name in ("less", "more")]
    found += [(name, each.name) for each in grid.shared for name in ("alike", "unlike")]
    found += [(name, "") for name in ("exactly", "at_least", "at_most") if grid.shared]
    return {each: _RELATIONS[each[0]].takes for each in found}


def honest_value(grid: Grid, language: str) -> Ref | None:
    """What a speaker has whose words are true, if each either always lies or never does.

    The reader lists the kind that is honest first.
    """
    for each in grid.shared:
        if (is_flag(each) and each.name == "honest") or (
            each.name == say(language, "speaker_kind") and len(each.values) == 2
        ):
            return grid.refs(each.name)[0]
    return None


def ref_of(value: Value, grid: Grid) -> Ref:
    """It outlasts a new name for its list."""
    category, name = value
    if category == POSITION and name.isdecimal() and len(name) < 9:
        return int(name)
    is_moved = value not in grid.cells and value not in grid.members
    return grid.resolve(name if is_moved else value)


def clue_of(pick: Pick, grid: Grid) -> Clue:
    name, scale = pick.relation
    if name not in _RELATIONS:
        raise InputError(f'there is no relation "{name}"')
    takes, clue = _RELATIONS[name]
    if ("value" in takes and pick.b is None) or ("amount" in takes and pick.amount is None):
        raise InputError(f'the relation "{name}" takes a second {takes}')
    a = ref_of(pick.a, grid)
    b = a if pick.b is None else ref_of(pick.b, grid)
    return clue(_Operands(a, b, scale, exact(pick.amount or 0), grid.size))


def picked_clue(correction: Correction, grid: Grid, language: str) -> Clue:
    first, *others = parts = [clue_of(pick, grid) for pick in correction.picks]
    if not others:
        clue = first
    elif correction.join == "if":
        clue = implies(first, others[0] if len(others) == 1 else all_of(*others))
    else:
        clue = {"all": all_of(*parts), "any": any_of(*parts), "one": exactly(1, *parts)}[correction.join]
    if correction.speaker is None:
        return clue
    if (honest := honest_value(grid, language)) is None:
        raise InputError("this puzzle has no honest speakers and liars")
    return iff(Same(ref_of(correction.speaker, grid), honest), clue)
