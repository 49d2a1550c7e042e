"""Scoring a language model's replies, and the forms of that which trainers call. All of it is public."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from cluegrid.errors import InputError
from cluegrid.generating.worksheet import Worksheet
from cluegrid.reading.reader import read
from cluegrid.rendering.dataset import solution_record
from cluegrid.scoring.accuracy import Key, ReplyScore, marked
from cluegrid.scoring.questions import is_right

__all__ = ["ReplyScore", "answer_reward", "compute_score", "reward", "score_answer", "score_reply"]


def score_reply(
    reply: object, truth: Worksheet | Mapping[str, Any] | str, *, strict: bool = False
) -> ReplyScore:
    """Marks the last table in a reply, which is a string or chat messages. No reply makes it raise.

    `truth` is a worksheet, a record, or only a record's `solution`, with which clues aren't counted.
    With `strict`, only the last JSON object counts, as in ZeroEval.
    """
    if isinstance(truth, str):
        with suppress(ValueError):
            truth = json.loads(truth)
    if not isinstance(truth, Worksheet):
        notation = truth.get("notation") if isinstance(truth, Mapping) else None
        return marked(_text_of(reply), Key(truth), read(notation) if notation else None, strict)
    if truth.solution is None:
        raise InputError("this worksheet has no unique solution to mark against")
    return marked(_text_of(reply), Key(solution_record(truth.puzzle, truth.solution)), truth.puzzle, strict)


def score_answer(reply: object, truth: Worksheet | Mapping[str, Any] | str) -> bool:
    """Whether the last <answer>…</answer> or \\boxed{…} in a reply answers the puzzle's question.

    `truth` is a worksheet, a record, or only a record's `answer`.
    """
    if isinstance(truth, Worksheet):
        truth = ", ".join(answer or "?" for answer in truth.answers)
    answer = truth.get("answer") if isinstance(truth, Mapping) else truth
    if not isinstance(answer, str) or not answer.strip("?, "):
        raise InputError("there is no answer to mark against")
    return is_right(_text_of(reply), answer)


def reward(completions: Iterable[object], solution: Iterable[Any], **kwargs: object) -> list[float]:
    """A reward function for TRL: the cell accuracy of each completion."""
    pairs = _paired(completions, solution, "solutions")
    return [marked(_text_of(reply), Key(truth), None).cell_accuracy for reply, truth in pairs]


def answer_reward(completions: Iterable[object], answer: Iterable[str], **kwargs: object) -> list[float]:
    """A reward function for TRL: 1 for each completion that answers the question, and else 0."""
    return [float(score_answer(reply, truth)) for reply, truth in _paired(completions, answer, "answers")]


def compute_score(
    data_source: object, solution_str: object, ground_truth: Any, extra_info: object = None, **kwargs: object
) -> float:
    """A reward function for verl: the cell accuracy; or, for a truth that is only an `answer`, 1 or 0."""
    if isinstance(ground_truth, str):
        with suppress(ValueError):
            ground_truth = json.loads(ground_truth)
    if isinstance(ground_truth, Mapping) and ground_truth.keys() == {"answer"}:
        return float(score_answer(solution_str, ground_truth))
    return reward([solution_str], [ground_truth])[0]


def _paired(completions: Iterable[object], truths: Iterable[Any], name: str) -> Iterable[tuple[object, Any]]:
    replies, listed = list(completions), list(truths)
    if len(replies) != len(listed):
        raise InputError(f"there are {len(replies)} completions, but {len(listed)} {name}")
    return zip(replies, listed, strict=True)


def _text_of(reply: object) -> str:
    """Of a conversation, only what the assistant last said."""
    if isinstance(reply, list | tuple):
        spoken = [
            each
            for each in reply
            if not isinstance(each, Mapping) or each.get("role", "assistant") == "assistant"
        ]
        reply = spoken[-1] if spoken else ""
    if isinstance(reply, Mapping):
        reply = reply.get("content")
    if isinstance(reply, list):
        return "".join(str(part.get("text", "") if isinstance(part, Mapping) else part) for part in reply)
    return (
        reply.decode(errors="replace")
        if isinstance(reply, bytes)
        else reply
        if isinstance(reply, str)
        else ""
    )
