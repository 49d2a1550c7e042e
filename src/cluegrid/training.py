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

__all__ = ["ReplyScore", "compute_score", "reward", "score_reply"]


def score_reply(reply: object, truth: Worksheet | Mapping[str, Any] | str) -> ReplyScore:
    """Marks the last table in a reply, which is a string or chat messages. No reply makes it raise.

    `truth` is a worksheet, a record, or only a record's `solution`, with which clues aren't counted.
    """
    if isinstance(truth, str):
        with suppress(ValueError):
            truth = json.loads(truth)
    if not isinstance(truth, Worksheet):
        notation = truth.get("notation") if isinstance(truth, Mapping) else None
        return marked(_text_of(reply), Key(truth), read(notation) if notation else None)
    if truth.solution is None:
        raise InputError("this worksheet has no unique solution to mark against")
    return marked(_text_of(reply), Key(solution_record(truth.puzzle, truth.solution)), truth.puzzle)


def reward(completions: Iterable[object], solution: Iterable[Any], **kwargs: object) -> list[float]:
    """A reward function for TRL: the cell accuracy of each completion."""
    replies, truths = list(completions), list(solution)
    if len(replies) != len(truths):
        raise InputError(f"there are {len(replies)} completions, but {len(truths)} solutions")
    pairs = zip(replies, truths, strict=True)
    return [marked(_text_of(reply), Key(truth), None).cell_accuracy for reply, truth in pairs]


def compute_score(
    data_source: object, solution_str: object, ground_truth: Any, extra_info: object = None, **kwargs: object
) -> float:
    """A reward function for verl: the cell accuracy."""
    return reward([solution_str], [ground_truth])[0]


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
