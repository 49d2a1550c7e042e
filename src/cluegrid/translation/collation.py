"""Compares two translations, and leaves unread whatever they differ on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from cluegrid.engine.answers import answer
from cluegrid.engine.solutions import solve
from cluegrid.language.messages import say
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import time_left
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question, unread_question
from cluegrid.notation.printer import show_question
from cluegrid.reading.proposal import Proposal
from cluegrid.translation.logic import Logic
from cluegrid.translation.reply import Translation


def collate(first: Translation, second: Translation, logic: Logic) -> list[str]:
    """Both are on one grid. The `first` is changed; what is no one sentence's fault is returned as doubts."""
    doubts = [*_questions_in_dispute(first, second, logic)]
    disputed = _clues_in_dispute(first, second, logic)
    for index, (ours, theirs) in enumerate(zip(first.proposals, second.proposals, strict=True)):
        if ours.role == "unread":
            continue
        if theirs.role == "unread" or index in disputed:
            words = [
                say(logic.language, "no_condition") if each.clue is None else logic.words(each.clue)
                for each in (ours, theirs)
            ]
            note = theirs.note or say(logic.language, "model_two_ways", first=words[0], second=words[1])
            first.proposals[index] = Proposal(ours.passage, "unread", note=note, reader="model")
    return doubts


def _condition(proposal: Proposal) -> list[Clue]:
    return [proposal.clue] if proposal.clue is not None and proposal.role != "statement" else []


def _clues_in_dispute(first: Translation, second: Translation, logic: Logic) -> set[int]:
    """Each must imply the other. A rule of the story may stand at another sentence; a numbered clue can't."""
    pairs = [*zip(first.proposals, second.proposals, strict=True)]
    told = [index for index, pair in enumerate(pairs) if all(each.role != "unread" for each in pair)]
    wholes = [[clue for index in told for clue in _condition(pairs[index][side])] for side in (0, 1)]
    disputed, earlier = set(), list[Clue]()
    for index in told:
        a, b = map(_condition, pairs[index])
        if a != b:
            follows = [
                all(logic.implies([*earlier, *given], clue) for clue in claimed)
                for given, claimed in ((a, b), (b, a))
            ]
            is_dropped = not all(follows) and not (a and b) and _is_alone_in_its_item(pairs, index)
            if (
                is_dropped
                or not any(follows)
                or not all(map(logic.implies, [wholes[1]] * len(a) + [wholes[0]] * len(b), a + b))
            ):
                disputed.add(index)
                continue
        earlier += a
    return disputed


def _is_alone_in_its_item(pairs: list[tuple[Proposal, Proposal]], index: int) -> bool:
    passage = pairs[index][0].passage
    is_said = any(each.role == "statement" for each in pairs[index])
    return (
        passage.marker is not None
        and not is_said
        and sum(a.passage.item == passage.item for a, _ in pairs) == 1
    )


def _questions_in_dispute(first: Translation, second: Translation, logic: Logic) -> Iterator[str]:
    ours, theirs = (_asked(each) for each in (first, second))
    puzzles = first.puzzle(), second.puzzle()
    is_settled = len(ours) == len(theirs) and all(
        _same_question(a, b, puzzles, logic) for a, b in zip(ours, theirs, strict=True)
    )
    if is_settled:
        return
    if any(each.options for each in (*ours, *theirs)):
        shown = [
            "; ".join(show_question(each, logic.grid).removesuffix(f': "{each.text}"') for each in own) or "—"
            for own in (ours, theirs)
        ]
        yield say(logic.language, "model_two_questions", first=shown[0], second=shown[1])
        return
    # The table is not in doubt, so only the questions that they differ on go unanswered.
    for a, b in zip(first.proposals, second.proposals, strict=True):
        kept = [x for x in a.questions if any(_same_question(x, y, puzzles, logic) for y in theirs)]
        if a.questions or b.questions:
            is_whole = len(kept) == max(len(a.questions), len(b.questions))
            a.questions = kept if is_whole else [unread_question(a.passage.text)]


def _asked(translation: Translation) -> list[Question]:
    return [question for each in translation.proposals for question in each.questions]


def _same_question(a: Question, b: Question, puzzles: tuple[Puzzle, Puzzle], logic: Logic) -> bool:
    """Two forms of one question must give one answer. In the same form, each part must agree too."""
    if replace(a, text="") == replace(b, text=""):
        return True
    if _answer(puzzles[0], a, logic.deadline) != _answer(puzzles[1], b, logic.deadline):
        return False
    if a.mode != b.mode or a.without:
        return True
    given = [*puzzles[0].clues]
    if a.premise is not None and b.premise is not None:
        if not logic.agree(a.premise, b.premise, given):
            return False
        given.append(a.premise)
    return all(
        logic.agree(option, other, given)
        for label, option in a.options.items()
        if isinstance(option, Clue) and isinstance(other := b.options.get(label), Clue)
    )


def _answer(puzzle: Puzzle, question: Question, deadline: float) -> frozenset[str] | None:
    has_its_clues = set(question.without) <= set(puzzle.ids)
    found = answer(puzzle, question, deadline)[0] if has_its_clues else None
    return None if found is None else frozenset(re.split(", |、", found.casefold()))


def outcomes_clash(first: Translation, second: Translation, deadline: float) -> bool:
    """For two with different declarations: whether they choose other options, or pair values otherwise."""
    puzzles = first.puzzle(), second.puzzle()
    chosen = [
        [_answer(puzzle, each, deadline) for each in _asked(own) if each.options]
        for puzzle, own in zip(puzzles, (first, second), strict=True)
    ]
    if any(chosen):
        return chosen[0] != chosen[1]
    results = [solve(puzzle, timeout=time_left(deadline)) for puzzle in puzzles]
    a, b = ({*map(frozenset, result.rows)} for result in results)
    unique = {v for v in frozenset().union(*a) if v and sum(v in r for r in a) == sum(v in r for r in b) == 1}
    together = [
        {frozenset(pair) for row in rows for pair in combinations(row & unique, 2)} for rows in (a, b)
    ]
    return together[0] != together[1] or (results[0].status == "unique") != (results[1].status == "unique")
