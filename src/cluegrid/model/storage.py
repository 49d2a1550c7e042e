"""The versioned JSON form of a puzzle."""

import json
from dataclasses import asdict, replace
from typing import Any, TypeVar, get_args

from cluegrid.errors import InputError, LimitError
from cluegrid.model.category import Category, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same
from cluegrid.model.limits import MAX_NESTING, check_nesting
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.source import Ambiguity, Assumption, Sentence, Source, State

FORMAT = "cluegrid-puzzle"
VERSION = 1

T = TypeVar("T")


def to_json(puzzle: Puzzle) -> str:
    """The puzzle, whole, as one line of JSON."""
    clues = zip(puzzle.ids, puzzle.clues, strict=True)
    data = {
        "format": FORMAT,
        "version": VERSION,
        "arrangement": puzzle.arrangement,
        "categories": [_dump_category(category) for category in puzzle.categories],
        "hidden": puzzle.hidden,
        "clues": [{"id": name, **_dump_clue(clue)} for name, clue in clues],
        "questions": [_dump_question(question) for question in puzzle.questions],
        "source": puzzle.source and _dump_source(puzzle.source),
    }
    return json.dumps(data, ensure_ascii=False)


def from_json(text: str) -> Puzzle:
    """The puzzle that `to_json` wrote, in this release or an earlier one."""
    try:
        data = json.loads(text)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'this JSON is not a puzzle: it lacks "format": "{FORMAT}"')
        if data["version"] != VERSION:
            raise InputError(f"this cluegrid reads version {VERSION}, not {data['version']!r}")
        return _load_puzzle(data)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except RecursionError:
        raise LimitError(f"past the limit of {MAX_NESTING} levels of nesting") from None
    except KeyError as error:
        raise InputError(f"the puzzle's JSON lacks the field {error}") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(f"the puzzle's JSON has a field of the wrong kind: {error}") from None


def _dump_number(number: Number) -> int | str:
    return number if isinstance(number, int) else str(number)


def _dump_category(category: Category) -> dict[str, Any]:
    numbers = category.numbers and [_dump_number(number) for number in category.numbers]
    return {"name": category.name, "values": category.values, "numbers": numbers}


def _dump_clue(clue: Clue) -> dict[str, Any]:
    match clue:
        case Same(a, b):
            return {"kind": "same", "a": a, "b": b}
        case At(value, ranks, scale):
            return {"kind": "at", "value": value, "ranks": ranks, "scale": scale}
        case Gap():
            return {"kind": "gap", **asdict(clue), "amounts": [*map(_dump_number, clue.amounts)]}
        case Relation(label, values, allowed, scale):
            fields = {"label": label, "values": values, "allowed": sorted(allowed), "scale": scale}
            return {"kind": "relation", **fields}
        case Not(inner):
            return {"kind": "not", "clue": _dump_clue(inner)}
    assert isinstance(clue, Count)
    parts = [_dump_clue(part) for part in clue.clues]
    return {"kind": "count", "low": clue.low, "high": clue.high, "clues": parts}


def _dump_question(question: Question) -> dict[str, Any]:
    return {
        "text": question.text,
        "mode": question.mode,
        "subject": question.subject,
        "category": question.category,
        "options": {label: _dump_clue(option) for label, option in question.options.items()},
        "premise": None if question.premise is None else _dump_clue(question.premise),
    }


def _dump_source(source: Source) -> dict[str, Any]:
    ambiguities = [
        {
            "clue": a.clue,
            "narrowing": a.narrowing,
            "wider": _dump_clue(a.wider),
            "narrower": _dump_clue(a.narrower),
        }
        for a in source.ambiguities
    ]
    return asdict(replace(source, ambiguities=())) | {"ambiguities": ambiguities}


def _load_ambiguity(data: dict[str, Any]) -> Ambiguity:
    name, narrowing = _each([data["clue"], data["narrowing"]], str)
    return Ambiguity(name, narrowing, _load_clue(data["wider"]), _load_clue(data["narrower"]))


def _typed(field: object, kind: type[T]) -> T:
    if not isinstance(field, kind):
        raise TypeError(f"{json.dumps(field)[:40]} should be {kind.__name__}")
    return field


def _each(field: object, kind: type[T]) -> tuple[T, ...]:
    return tuple(_typed(item, kind) for item in _typed(field, list))


def _optional_text(field: object) -> str | None:
    return None if field is None else _typed(field, str)


def _load_puzzle(data: dict[str, Any]) -> Puzzle:
    listed = _each(data.get("clues", []), dict)
    clues = {str(clue.get("id", n)): _load_clue(clue) for n, clue in enumerate(listed, 1)}
    if len(clues) < len(listed):
        raise InputError("two clues have the same id")
    return Puzzle(
        [
            Category(category["name"], _typed(category["values"], list), category.get("numbers"))
            for category in _each(data["categories"], dict)
        ],
        clues,
        arrangement=data.get("arrangement", "row"),
        hidden=_each(data.get("hidden", []), str),
        questions=map(_load_question, _each(data.get("questions", []), dict)),
        source=_load_source(data["source"]) if data.get("source") else None,
    )


def _load_ref(field: object) -> Ref:
    if isinstance(field, str | int):
        return field
    category, value = _each(field, str)
    return category, value


def _load_clue(data: dict[str, Any], depth: int = 0) -> Clue:
    check_nesting(depth)
    scale = _typed(data.get("scale", "position"), str)
    match data["kind"]:
        case "same":
            return Same(_load_ref(data["a"]), _load_ref(data["b"]))
        case "at":
            return At(_load_ref(data["value"]), _each(data["ranks"], int), scale)
        case "gap":
            a, b = _load_ref(data["a"]), _load_ref(data["b"])
            amounts = tuple(map(exact, _typed(data["amounts"], list)))
            units = _typed(data.get("units", False), bool)
            return Gap(a, b, data["comparison"], amounts, scale, units)
        case "relation":
            values = tuple(map(_load_ref, _typed(data["values"], list)))
            allowed = frozenset(_each(ranks, int) for ranks in data["allowed"])
            return Relation(_typed(data["label"], str), values, allowed, scale)
        case "not":
            return Not(_load_clue(data["clue"], depth + 1))
        case "count":
            parts = tuple(_load_clue(part, depth + 1) for part in data["clues"])
            return Count(_typed(data["low"], int), _typed(data["high"], int), parts)
    raise InputError(f"there is no kind of clue {data['kind']!r}")


def _load_question(data: dict[str, Any]) -> Question:
    return Question(
        _typed(data["text"], str),
        None if data.get("subject") is None else _load_ref(data["subject"]),
        _optional_text(data.get("category")),
        data.get("mode", "which"),
        {label: _load_clue(option) for label, option in data.get("options", {}).items()},
        _load_clue(data["premise"]) if data.get("premise") else None,
    )


def _load_sentence(data: dict[str, Any]) -> Sentence:
    if data["state"] not in get_args(State):
        raise ValueError(f"{data['state']!r} is not a state")
    name, text = _each([data["id"], data["text"]], str)
    reading, note = _optional_text(data["reading"]), _optional_text(data["note"])
    return Sentence(name, _typed(data["line"], int), text, data["state"], reading, note)


def _load_assumption(data: dict[str, Any]) -> Assumption:
    count = None if data["other_count"] is None else _typed(data["other_count"], int)
    return Assumption(_typed(data["clue"], str), _typed(data["reading"], str), count)


def _load_source(data: dict[str, Any]) -> Source:
    return Source(
        _typed(data["language"], str),
        tuple(map(_load_sentence, data["sentences"])),
        tuple(map(_load_assumption, data["assumptions"])),
        _each(data["warnings"], str),
        _each(data["doubts"], str),
        tuple(map(_load_ambiguity, data.get("ambiguities", []))),
    )
