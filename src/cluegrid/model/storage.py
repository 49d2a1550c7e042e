"""The versioned JSON form of a puzzle."""

import json
from dataclasses import asdict, replace
from typing import Any, get_args

from cluegrid.errors import InputError, LimitError, one_of
from cluegrid.model.category import Category, Number, Shared, exact
from cluegrid.model.clue_json import dump_clue, dump_sum, load_clue, load_sum
from cluegrid.model.clues import Clue, Count, Not, Sugar
from cluegrid.model.fields import dump_number, each_typed, load_ref, optional_text, typed
from cluegrid.model.limits import MAX_NESTING
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Option, Question, measure_of, sums_in
from cluegrid.model.source import Ambiguity, Assumption, Narrowing, Reader, Sentence, Source, State

FORMAT = "cluegrid-puzzle"
VERSION = 2


def version_of(puzzle: Puzzle) -> int:
    """The earliest version of the JSON form and the notation that can say it, so older releases read it."""
    clues: list[object] = [*puzzle.clues]
    for question in puzzle.questions:
        if question.without or question.most or question.mode not in ("which", "must", "could", "cannot"):
            return 2
        clues += [*question.options.values(), *([] if question.premise is None else [question.premise])]
    return 2 if puzzle._grid.shared or not all(map(_is_core, clues)) else 1


def _is_core(clue: object) -> bool:
    if isinstance(clue, Not):
        return _is_core(clue.clue)
    return all(map(_is_core, clue.clues)) if isinstance(clue, Count) else not isinstance(clue, Sugar | None)


def to_json(puzzle: Puzzle) -> str:
    """The puzzle, whole, as one line of JSON."""
    clues = zip(puzzle.ids, puzzle.clues, strict=True)
    data = {
        "format": FORMAT,
        "version": version_of(puzzle),
        "arrangement": puzzle.arrangement,
        "categories": [_dump_category(category) for category in puzzle.categories],
        "hidden": puzzle.hidden,
        "clues": [{"id": name, **dump_clue(clue)} for name, clue in clues],
        "questions": [_dump_question(question) for question in puzzle.questions],
        "source": puzzle.source and _dump_source(puzzle.source),
    }
    return json.dumps(data, ensure_ascii=False)


def loaded_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from None
    except RecursionError:
        raise LimitError(f"past the limit of {MAX_NESTING} levels of nesting") from None


def stored_puzzle(data: Any) -> Puzzle:
    """The puzzle that `to_json` wrote, in this release or an earlier one."""
    try:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'this JSON is not a puzzle: it lacks "categories" and "format": "{FORMAT}"')
        if data["version"] not in range(1, VERSION + 1):
            raise InputError(
                f"this cluegrid reads the JSON form up to version {VERSION}, not {data['version']!r}"
            )
        return _load_puzzle(data)
    except KeyError as error:
        raise InputError(f"the puzzle's JSON lacks the field {error}") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(f"the puzzle's JSON has a field of the wrong kind: {error}") from None


def _dump_category(category: Category | Shared) -> dict[str, Any]:
    numbers = category.numbers and [dump_number(number) for number in category.numbers]
    shared = (
        {"shared": True, "hidden": category.hidden, "optional": category.optional}
        if isinstance(category, Shared)
        else {}
    )
    return {"name": category.name, "values": category.values, "numbers": numbers, **shared}


def _load_category(data: dict[str, Any]) -> Category | Shared:
    listing = data["name"], typed(data["values"], list), data.get("numbers")
    if typed(data.get("shared", False), bool):
        hidden, optional = (typed(data.get(field, False), bool) for field in ("hidden", "optional"))
        return Shared(*listing, hidden=hidden, optional=optional)
    return Category(*listing)


def _dump_option(option: Option) -> object:
    if isinstance(option, Clue):
        return dump_clue(option)
    return dump_number(option) if isinstance(option, Number) else option


def _load_option(field: Any) -> Option:
    if isinstance(field, dict):
        return load_clue(field)
    if isinstance(field, list):
        return tuple(map(load_ref, field))
    return None if field is None else exact(field)


def _dump_question(question: Question) -> dict[str, Any]:
    return {
        "text": question.text,
        "mode": question.mode,
        "subject": question.subject,
        "category": question.category,
        "options": {label: _dump_option(option) for label, option in question.options.items()},
        "premise": None if question.premise is None else dump_clue(question.premise),
        **({} if question.about is None else {"about": dump_sum(measure_of(question))}),
        **({"most": [*map(dump_sum, sums_in(question.most))]} if question.most else {}),
        **({"without": question.without} if question.without else {}),
    }


def _dump_source(source: Source) -> dict[str, Any]:
    ambiguities = [
        {
            "clue": a.clue,
            "narrowing": a.narrowing,
            "wider": dump_clue(a.wider),
            "narrower": dump_clue(a.narrower),
        }
        for a in source.ambiguities
    ]
    stored = asdict(replace(source, ambiguities=())) | {"ambiguities": ambiguities}
    del stored["recognised"]  # the sentences hold the same words
    return stored


def _load_ambiguity(data: dict[str, Any]) -> Ambiguity:
    name, narrowing = each_typed([data["clue"], data["narrowing"]], str)
    kind: Narrowing = one_of("kind of ambiguity", narrowing, get_args(Narrowing))
    return Ambiguity(name, kind, load_clue(data["wider"]), load_clue(data["narrower"]))


def _load_puzzle(data: dict[str, Any]) -> Puzzle:
    listed = each_typed(data.get("clues", []), dict)
    clues = {str(clue.get("id", n)): load_clue(clue) for n, clue in enumerate(listed, 1)}
    if len(clues) < len(listed):
        raise InputError("two clues have the same id")
    return Puzzle(
        [*map(_load_category, each_typed(data["categories"], dict))],
        clues,
        arrangement=data.get("arrangement", "row"),
        hidden=each_typed(data.get("hidden", []), str),
        questions=map(_load_question, each_typed(data.get("questions", []), dict)),
        source=_load_source(data["source"]) if data.get("source") else None,
    )


def _load_question(data: dict[str, Any]) -> Question:
    return Question(
        typed(data["text"], str),
        None if data.get("subject") is None else load_ref(data["subject"]),
        optional_text(data.get("category")),
        data.get("mode", "which"),
        {label: _load_option(option) for label, option in data.get("options", {}).items()},
        load_clue(data["premise"]) if data.get("premise") else None,
        load_sum(data["about"]) if data.get("about") else None,
        each_typed(data.get("without", []), str),
        tuple(map(load_sum, each_typed(data.get("most", []), dict))),
    )


def _load_sentence(data: dict[str, Any]) -> Sentence:
    if data["state"] not in get_args(State):
        raise ValueError(f"{data['state']!r} is not a state")
    reader = data.get("reader", "grammar")
    if reader not in get_args(Reader):
        raise ValueError(f"{reader!r} is not a reader")
    name, text = each_typed([data["id"], data["text"]], str)
    reading, note = optional_text(data["reading"]), optional_text(data["note"])
    return Sentence(name, typed(data["line"], int), text, data["state"], reading, note, reader)


def _load_assumption(data: dict[str, Any]) -> Assumption:
    count = None if data["other_count"] is None else typed(data["other_count"], int)
    return Assumption(typed(data["clue"], str), typed(data["reading"], str), count)


def _load_source(data: dict[str, Any]) -> Source:
    return Source(
        typed(data["language"], str),
        tuple(map(_load_sentence, data["sentences"])),
        tuple(map(_load_assumption, data["assumptions"])),
        each_typed(data["warnings"], str),
        each_typed(data["doubts"], str),
        tuple(map(_load_ambiguity, data.get("ambiguities", []))),
    )
