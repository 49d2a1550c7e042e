"""Tells an assistant just what to send when a text was not read in full."""

import cluegrid
from cluegrid.errors import InputError, LimitError
from cluegrid.model.question import is_unread
from cluegrid.model.source import Source
from cluegrid.reading.reader import is_json
from cluegrid.reading.refusals import TwoPuzzlesError
from cluegrid.rendering.records import Record
from cluegrid.service import requests
from cluegrid.service.texts import reading_of

_FAITHFUL = (
    "Write only what each sentence says, never a deduction, and tell the user which lines are your own "
    "reading. The notation is in the description of `solve`, and at cluegrid://notation."
)
_WHOLE = (
    "Translate the whole puzzle into the notation and send that as `text`: first `@cluegrid 2`, then the "
    "declarations, one line for each condition (as in `1. Ann != cat`), and an `@ask` line for each question."
)


def advice_for(body: requests.Text, deadline: float) -> Record:
    """`send_back`, and the `notation` to edit if there is one. Nothing, if the text was read."""
    try:
        puzzle = reading_of(body, deadline)[0].puzzle
    except TwoPuzzlesError:
        return {"send_back": "Send one puzzle at a time."}
    except LimitError:
        return {}
    except InputError:
        is_formal = not body.text.strip() or is_json(body.text) or "@cluegrid" in body.text
        return {} if is_formal else {"send_back": f"If this is a logic puzzle: {_WHOLE} {_FAITHFUL}"}
    edits = _edits(puzzle)
    if not edits:
        return {}
    steps = " ".join(f"({number}) {edit}" for number, edit in enumerate(edits, 1))
    return {
        "send_back": (
            f"Call again with `notation` as `text`, after these edits. {steps} If its declarations don't fit "
            f"the puzzle, write them and the clues anew. {_FAITHFUL}"
        ),
        "notation": cluegrid.to_notation(puzzle),
    }


def _edits(puzzle: cluegrid.Puzzle) -> list[str]:
    source = puzzle.source or Source()
    unread = [each.id for each in source.sentences if each.state == "unread"]
    wanted = {
        f"On the lines labelled {', '.join(unread)}, keep the label and replace `@unread …` with a formal "
        "clue, or with `@story …` if the sentence sets no condition.": unread,
        "Settle what each `@doubt` line says by mending the document, then delete that line.": source.doubts,
        "Replace each `@ask unread …` line with a formal question.": any(map(is_unread, puzzle.questions)),
    }
    return [edit for edit, is_needed in wanted.items() if is_needed]
