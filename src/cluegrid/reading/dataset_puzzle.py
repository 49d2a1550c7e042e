"""The puzzle of a data-set record: its logic from its own notation, and its words from its text."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count, groupby
from typing import Any

from cluegrid.engine.solutions import solve
from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.deadline import time_left
from cluegrid.model.puzzle import Puzzle, is_fully_read, language_of
from cluegrid.model.source import Sentence, Source
from cluegrid.reading.reader import laid_out, read


def recalled(record: Mapping[str, Any], deadline: float) -> Puzzle | None:
    """None if it is no record, or one of a puzzle that was not solved."""
    if not (isinstance(record.get("notation"), str) and record.get("rows")):
        return None
    formal = read(record["notation"], timeout=time_left(deadline))
    if solve(formal, timeout=time_left(deadline)).rows != record["rows"]:
        raise InputError('the record\'s "notation" does not lead to its "rows"')
    warnings: tuple[str, ...] = ()
    with suppress(InputError):
        told = read(record["text"], timeout=time_left(deadline))
        if is_fully_read(told):
            if solve(told, timeout=time_left(deadline)).rows == record["rows"]:
                return told  # which also knows who said what
            warnings = (say(language_of(told), "record_differs"),)
    passages, _, vocabulary = laid_out(record["text"])
    asked = next(
        (at for at, each in enumerate(passages) if any(each.text == q.text for q in formal.questions)),
        len(passages),
    )
    readings = {each.id: each.reading for each in (formal.source or Source()).sentences}
    sentences, stories = [], (f"s{number}" for number in count(1))
    for _, group in groupby(passages[:asked], lambda each: each.item if each.marker else each):
        own = [*group]
        name = (own[0].marker and own[0].marker.label) or next(stories)
        text, reading = vocabulary.joined(each.text for each in own), readings.get(name)
        sentences.append(Sentence(name, own[0].line, text, "read" if reading else "ignored", reading))
    clues, source = (
        dict(zip(formal.ids, formal.clues, strict=True)),
        Source(vocabulary.code, tuple(sentences), warnings=warnings),
    )
    return Puzzle(
        formal.categories,
        clues,
        arrangement=formal.arrangement,
        hidden=formal.hidden,
        questions=formal.questions,
        source=source,
    )
