"""Reads a text by the grammar and, if that leaves a doubt, by two checked translations."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from cluegrid.errors import InputError, LimitError, OutOfTimeError
from cluegrid.language.messages import say
from cluegrid.model.deadline import time_left
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle, is_fully_read, with_remarks
from cluegrid.model.question import Question, is_unread, unread_question
from cluegrid.model.source import LeftOf, Source
from cluegrid.notation.document import declaration_lines
from cluegrid.notation.parser import Notation
from cluegrid.reading.entries import entries_of
from cluegrid.reading.formal import AtLine
from cluegrid.reading.gate import Frame, Gate
from cluegrid.reading.reader import LaidOut, is_json, laid_out, read
from cluegrid.reading.refusals import TwoPuzzlesError
from cluegrid.translation import prompts
from cluegrid.translation.client import Client, Message, ModelError
from cluegrid.translation.collation import collate, outcomes_clash
from cluegrid.translation.concord import Concord, same_declarations
from cluegrid.translation.fidelity import faults_of, gives_the_solution, mark_suspects
from cluegrid.translation.logic import Logic
from cluegrid.translation.reply import FaultyReplyError, Translation, objection_in, translation_in
from cluegrid.translation.settings import Endpoint, Usage

MOST_SENTENCES, MOST_CHARACTERS = 300, 30_000
_REPAIRS = 2
_SPARE = 1.0  # seconds of the timeout, or a fifth of it, kept for solving what the grammar read


class Assisted(NamedTuple):
    """With the `translation` that the puzzle rests on, if it does, and the `doubts` that its checks left."""

    puzzle: Puzzle
    translation: Translation | None = None
    doubts: tuple[str, ...] = ()


def read_assisted(
    text: str, left_of: LeftOf | None, deadline: float, endpoint: Endpoint, usage: Usage
) -> Assisted:
    own = _by_the_grammar(text, left_of, deadline)
    if isinstance(own, Puzzle) and (_is_sure(own) or is_json(text) or _has_only_declared_doubts(own, text)):
        return Assisted(own)
    laid = laid_out(text)
    try:
        assisted = _by_the_model(
            laid, left_of, deadline - min(_SPARE, time_left(deadline) / 5), endpoint, usage
        )
    except ModelError as error:
        reason = say(laid.vocabulary.code, error.key, **error.fields)
        message = say(
            laid.vocabulary.code, "model_failed", model=endpoint.model, host=endpoint.host, reason=reason
        )
        if isinstance(own, InputError):
            raise type(own)(f"{own.message} ({message})", own.line) from None
        return Assisted(with_remarks(own, warnings=(message,)))
    if isinstance(own, Puzzle) and is_fully_read(own) and not is_fully_read(assisted.puzzle):
        return Assisted(own)
    return assisted


def _by_the_grammar(text: str, left_of: LeftOf | None, deadline: float) -> Puzzle | InputError:
    """A fault that no reader could get past is raised."""
    try:
        return read(text, left_of=left_of, timeout=time_left(deadline))
    except InputError as error:
        is_formal = is_json(text) or laid_out(text).declared.formal
        if is_formal or isinstance(error, LimitError | TwoPuzzlesError):
            raise
        return error


def _is_sure(puzzle: Puzzle) -> bool:
    return is_fully_read(puzzle) and not any(map(is_unread, puzzle.questions))


def _has_only_declared_doubts(puzzle: Puzzle, text: str) -> bool:
    """A document in the notation has nothing for a model to read but the sentences that are still in it."""
    sentences = (puzzle.source or Source()).sentences
    return laid_out(text).declared.formal and not any(each.state == "unread" for each in sentences)


def _by_the_model(
    text: LaidOut, left_of: LeftOf | None, deadline: float, endpoint: Endpoint, usage: Usage
) -> Assisted:
    if len(text.passages) > MOST_SENTENCES or sum(len(each.text) for each in text.passages) > MOST_CHARACTERS:
        raise ModelError("model_too_long", sentences=MOST_SENTENCES, characters=MOST_CHARACTERS)
    try:
        with closing(Client(endpoint, usage, deadline)) as client:
            first = _translated(client, prompts.opening(text), text)
            second, doubts = _second_opinion(client, first, text, deadline)
        return _gated(first, second, doubts, text, left_of, deadline)
    except OutOfTimeError:
        raise ModelError("model_slow") from None
    except InputError as error:
        raise ModelError("model_unusable", fault=error.message[:200]) from None


def _translated(client: Client, talk: list[Message], text: LaidOut, grid: Grid | None = None) -> Translation:
    """With `grid`, the reply must keep to that one, or say why not. The `talk` grows."""
    for repairs in range(_REPAIRS + 1):
        reply = client.reply(talk)
        talk.append({"role": "assistant", "content": reply})
        if grid is not None and (objection := objection_in(reply)) is not None:
            raise _ObjectionError(objection)
        try:
            translation = translation_in(reply, text, grid)
            faults = faults_of(translation, text)
        except FaultyReplyError as error:
            faults = error.faults
        if not faults:
            return translation
        talk += [prompts.repair(faults)] * (repairs < _REPAIRS)
    raise ModelError("model_unusable", fault="".join(filter(str.isprintable, faults[0]))[:200])


class _ObjectionError(Exception):
    pass


def _second_opinion(
    client: Client, first: Translation, text: LaidOut, deadline: float
) -> tuple[Translation | None, list[str]]:
    """Another translation on that grid, and doubts. It sees the first's lists only once it has its own."""
    talk, language = prompts.opening(text, first.grid), text.vocabulary.code
    second = _translated(client, talk, text)
    if same_declarations(first.grid, second.grid):
        return translation_in(talk[-1]["content"], text, first.grid), []
    is_whole = not any(each.role == "unread" for one in (first, second) for each in one.proposals)
    clash = is_whole and outcomes_clash(first, second, deadline)
    lists = [" / ".join(declaration_lines(each.grid)) for each in (first, second)]
    doubts = [say(language, "model_two_grids", first=lists[0], second=lists[1])]
    if clash:
        return None, doubts
    try:
        return _translated(client, [*talk, prompts.redeclare(first.grid)], text, first.grid), []
    except _ObjectionError as objection:
        return None, [f"{doubts[0]} {objection}"]


def _gated(
    first: Translation,
    second: Translation | None,
    doubts: list[str],
    text: LaidOut,
    left_of: LeftOf | None,
    deadline: float,
) -> Assisted:
    language = text.vocabulary.code
    logic = Logic(first.grid, language, deadline)
    concord = Concord(text, logic)
    concord.heed(first)
    if second is not None:
        concord.heed(second)
        doubts += collate(first, second, logic)
    if gives_the_solution(first, deadline):
        doubts.append(say(language, "model_solved"))
    mark_suspects(first, text)
    _cite_by_id(first)
    frame = Frame(
        first.grid,
        language,
        " " * text.vocabulary.spaced,
        True,
        [*text.declared.doubts, *doubts],
        contrasted=concord.contrasted,
    )
    frame.if_unsettled.append(say(language, "model_unsettled"))
    puzzle = Gate(first.proposals, _users_questions(text, first.grid), frame, deadline).puzzle(left_of)
    return Assisted(puzzle, first, tuple(doubts))


def _cite_by_id(translation: Translation) -> None:
    """The model names a clue by its sentence's label; a puzzle, by the author's number."""
    proposals = translation.proposals
    ids = {
        prompts.label_of(proposals.index(each)): entry.id
        for entry in entries_of(proposals)
        for each in entry.proposals
        if entry.clue is not None
    }
    for proposal in proposals:
        proposal.questions = [
            replace(each, without=tuple(dict.fromkeys(ids[name] for name in each.without)))
            if set(each.without) <= set(ids)
            else unread_question(each.text)
            for each in proposal.questions
        ]


def _users_questions(text: LaidOut, grid: Grid) -> list[Question]:
    questions = []
    for line, asked in text.declared.questions:
        with AtLine(line):
            questions.append(Notation(grid).question(asked))
    return questions
