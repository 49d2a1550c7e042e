"""Clues in a puzzle's JSON form. Sugar is stored as it was written."""

from typing import Any, cast

from cluegrid.errors import InputError
from cluegrid.model.category import Number, exact
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar
from cluegrid.model.fields import dump_number, each_typed, load_ref, optional_text, typed
from cluegrid.model.forms import (
    Each,
    Iff,
    Linear,
    Namesake,
    Place,
    Quantified,
    Quantifier,
    Says,
    Sum,
    Term,
    Total,
)
from cluegrid.model.limits import check_nesting


def dump_clue(clue: Clue) -> dict[str, Any]:
    match clue:
        case Same(a, b):
            return {"kind": "same", "a": a, "b": b}
        case At(value, ranks, scale):
            return {"kind": "at", "value": value, "ranks": ranks, "scale": scale}
        case Gap(a, b, comparison, amounts, scale, units):
            return {
                "kind": "gap",
                "a": a,
                "b": b,
                **_dump_test(comparison, amounts),
                "scale": scale,
                "units": units,
            }
        case Relation(label, values, allowed, scale):
            fields = {"label": label, "values": values, "allowed": sorted(allowed), "scale": scale}
            return {"kind": "relation", **fields}
        case Not(inner):
            return {"kind": "not", "clue": dump_clue(inner)}
        case Sugar(form):
            return dump_clue(form)
        case Quantified(quantifier, number, each):
            return {"kind": "quantified", "quantifier": quantifier, "number": number, **_dump_each(each)}
        case Linear(total, comparison, amounts, absolute):
            return {
                "kind": "linear",
                **dump_sum(total),
                **_dump_test(comparison, amounts),
                "absolute": absolute,
            }
        case Namesake(a, first, b, second):
            return {"kind": "namesake", "a": a, "first": first, "b": b, "second": second}
        case Iff(left, right):
            return {"kind": "iff", "clues": [dump_clue(left), dump_clue(right)]}
        case Says(speaker, claim):
            return {"kind": "says", "speaker": speaker, "clue": dump_clue(claim)}
    assert isinstance(clue, Count)
    parts = [dump_clue(part) for part in clue.clues]
    return {"kind": "count", "low": clue.low, "high": clue.high, "clues": parts}


def _dump_test(comparison: str, amounts: tuple[Number, ...]) -> dict[str, Any]:
    return {"comparison": comparison, "amounts": [*map(dump_number, amounts)]}


def _dump_each(each: Each) -> dict[str, Any]:
    return {"variable": each.name, "over": each.over, "clue": dump_clue(each.body)}


def dump_sum(total: Sum) -> dict[str, Any]:
    terms = [{"times": dump_number(times), **_dump_term(term)} for term, times in total.terms]
    return {"terms": terms, "constant": dump_number(total.constant)}


def _dump_term(term: Term) -> dict[str, Any]:
    if isinstance(term, Place):
        return {"value": term.value, "scale": term.scale, "in_ranks": term.in_ranks}
    assert isinstance(term, Total)
    return {**_dump_each(term.each), "weight": term.weight and _dump_term(term.weight)}


def load_clue(data: dict[str, Any], depth: int = 0) -> Clue:
    check_nesting(depth)
    scale = typed(data.get("scale", "position"), str)
    match data["kind"]:
        case "same":
            return Same(load_ref(data["a"]), load_ref(data["b"]))
        case "at":
            return At(load_ref(data["value"]), each_typed(data["ranks"], int), scale)
        case "gap":
            a, b = load_ref(data["a"]), load_ref(data["b"])
            amounts = tuple(map(exact, typed(data["amounts"], list)))
            units = typed(data.get("units", False), bool)
            return Gap(a, b, data["comparison"], amounts, scale, units)
        case "relation":
            values = tuple(map(load_ref, typed(data["values"], list)))
            allowed = frozenset(tuple(map(int, each_typed(ranks, int))) for ranks in data["allowed"])
            return Relation(typed(data["label"], str), values, allowed, scale)
        case "not":
            return Not(load_clue(data["clue"], depth + 1))
        case "count":
            parts = tuple(load_clue(part, depth + 1) for part in data["clues"])
            return Count(typed(data["low"], int), typed(data["high"], int), parts)
        case "quantified":
            quantifier = cast(Quantifier, typed(data["quantifier"], str))
            return Quantified(quantifier, typed(data["number"], int), _load_each(data, depth))
        case "linear":
            amounts = tuple(map(exact, typed(data["amounts"], list)))
            return Linear(load_sum(data, depth), data["comparison"], amounts, typed(data["absolute"], bool))
        case "namesake":
            first, second = each_typed([data["first"], data["second"]], str)
            return Namesake(load_ref(data["a"]), first, load_ref(data["b"]), second)
        case "iff":
            left, right = (load_clue(part, depth + 1) for part in data["clues"])
            return Iff(left, right)
        case "says":
            return Says(load_ref(data["speaker"]), load_clue(data["clue"], depth + 1))
    raise InputError(f"there is no kind of clue {data['kind']!r}")


def _load_each(data: dict[str, Any], depth: int) -> Each:
    return Each(typed(data["variable"], str), optional_text(data["over"]), load_clue(data["clue"], depth + 1))


def load_sum(data: dict[str, Any], depth: int = 0) -> Sum:
    terms = [(_load_term(term, depth), exact(term["times"])) for term in each_typed(data["terms"], dict)]
    if not terms:
        raise InputError("a sum needs a term")
    return Sum(tuple(terms), exact(data["constant"]))


def _load_term(data: dict[str, Any], depth: int) -> Term:
    if "variable" not in data:
        return _load_place(data)
    return Total(_load_each(data, depth), _load_place(data["weight"]) if data["weight"] else None)


def _load_place(data: dict[str, Any]) -> Place:
    return Place(load_ref(data["value"]), typed(data["scale"], str), typed(data["in_ranks"], bool))
