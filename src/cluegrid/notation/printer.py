"""Prints one clue or question in the notation."""

from collections.abc import Iterable

from cluegrid.errors import InputError
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, is_and, is_or
from cluegrid.model.grid import Grid
from cluegrid.model.question import Question
from cluegrid.notation.parser import Notation
from cluegrid.notation.scanner import quoted, show_name, show_number


def show_clue(clue: Clue, grid: Grid) -> str:
    denied = isinstance(clue, Not)
    inner = clue.clue if isinstance(clue, Not) else clue
    equals, member = ("!=", "not in") if denied else ("=", "in")
    match inner:
        case Same(a, b):
            return f"{show_value(a)} {equals} {show_value(b)}"
        case At(value, ranks, scale) if isinstance(value, int) or not ranks:
            return f"{_place(value, scale, True)} {member} {_braced(map(str, ranks))}"
        case At(value, ranks, scale):
            places = [show_value(grid.refs(scale)[rank - 1]) for rank in ranks]
            rest = f"{equals} {places[0]}" if len(places) == 1 else f"{member} {_braced(places)}"
            return f"{show_value(value)} {rest}"
        case Gap(comparison="in"):
            return _show_exact_gap(inner, equals, member)
        case _ if denied:
            return f"not ({show_clue(inner, grid)})"
        case Gap(comparison=comparison, amounts=(amount,)):
            a, b = _ends(inner)
            if amount == 0:
                return f"{a} {comparison} {b}"
            return f"{a} - {b} {comparison} {show_number(amount)}"
        case Relation():
            return _show_relation(inner, grid)
    assert isinstance(inner, Count)
    return _show_count(inner, grid)


def show_question(question: Question, grid: Grid) -> str:
    if question.subject is not None and question.category is not None:
        asked = f"{_show_scale(question.category)}({show_value(question.subject)})"
    else:
        options = question.options.items()
        shown = (f"{show_name(label)}: {show_clue(clue, grid)}" for label, clue in options)
        asked = f"{question.mode} {_braced(shown)}"
    premise = "" if question.premise is None else f" given {show_clue(question.premise, grid)}"
    return f"{asked}{premise}: {quoted(question.text)}"


def show_value(value: Ref) -> str:
    if isinstance(value, tuple):
        return ".".join(map(show_name, value))
    return str(value) if isinstance(value, int) else show_name(value)


def _braced(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _show_scale(scale: str) -> str:
    return scale if scale == POSITION else show_name(scale)


def _place(value: Ref, scale: str, in_ranks: bool) -> str:
    if scale != POSITION and in_ranks:
        return f"rank({show_name(scale)}, {show_value(value)})"
    if scale == POSITION and not isinstance(value, int):
        return show_value(value) if not in_ranks else f"{POSITION}({show_value(value)})"
    return f"{_show_scale(scale)}({show_value(value)})"


def _ends(gap: Gap) -> tuple[str, str]:
    in_ranks = gap.scale != POSITION and not gap.units and gap.amounts != (0,)
    return _place(gap.a, gap.scale, in_ranks), _place(gap.b, gap.scale, in_ranks)


def _show_exact_gap(gap: Gap, equals: str, member: str) -> str:
    a, b = _ends(gap)
    amounts = gap.amounts
    if len(amounts) == 2 and amounts[0] == -amounts[1]:
        return f"|{a} - {b}| {equals} {show_number(amounts[1])}"
    if len(amounts) != 1:
        return f"{a} - {b} {member} {_braced(map(show_number, amounts))}"
    size = show_number(max(amounts[0], -amounts[0]))
    if gap.scale != POSITION:
        step = f" {'+' if amounts[0] > 0 else '-'} {size}" if amounts[0] else ""
        return f"{a} {equals} {b}{step}"
    if amounts[0] == 0:
        return f"{a} - {b} {equals} 0"
    low, high = (b, a) if amounts[0] > 0 else (a, b)
    return f"{low} + {size} {equals} {high}"


def _show_relation(relation: Relation, grid: Grid) -> str:
    try:
        if Notation(grid).clue(relation.label) == relation:
            return relation.label  # it came from a sum, which reads better than its table
    except InputError:
        pass
    values = ", ".join(map(show_value, relation.values))
    allowed = _braced(f"({', '.join(map(str, ranks))})" for ranks in sorted(relation.allowed))
    return f"relation {quoted(relation.label)} of {_show_scale(relation.scale)}({values}) in {allowed}"


def _is_infix(clue: Clue) -> bool:
    return isinstance(clue, Count) and len(clue.clues) > 1 and (is_and(clue) or is_or(clue))


def _show_count(count: Count, grid: Grid) -> str:
    parts = [show_clue(part, grid) for part in count.clues]
    if _is_infix(count):
        pairs = zip(count.clues, parts, strict=True)
        shown = [f"({text})" if _is_infix(part) else text for part, text in pairs]
        return (" and " if is_and(count) else " or ").join(shown)
    if is_and(count) and not parts:
        quantity = "all"
    elif count.low == count.high:
        quantity = f"exactly {count.low}"
    elif count.high == len(parts):
        quantity = f"at least {count.low}"
    elif count.low == 0:
        quantity = f"at most {count.high}"
    else:
        quantity = f"between {count.low} and {count.high}"
    return f"{quantity} of ({', '.join(parts)})"
