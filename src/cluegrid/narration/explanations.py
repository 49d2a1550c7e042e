"""Explanations and hints, worded."""

from dataclasses import dataclass, field, replace

from cluegrid.model.category import POSITION
from cluegrid.model.grid import Rows
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.status import Grade, Status
from cluegrid.model.step import Fact, Step
from cluegrid.narration.answers import Answer, Answerer
from cluegrid.narration.places import numbering
from cluegrid.narration.steps import Narrator
from cluegrid.reasoning.advice import Advice, advise
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.walkthrough import work_through


@dataclass(frozen=True, slots=True)
class Explanation:
    """`status` is as for `solve`. Only a puzzle with one solution has a `grade`.

    The steps of a contradictory puzzle end in the clash. Those of an open one go as far as its `answers`
    need; with no answers, as far as they can.
    """

    status: Status
    grade: Grade | None
    steps: tuple[Step, ...]
    answers: tuple[Answer, ...] = ()
    _table: Rows = field(default_factory=list, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Hint:
    """A `wrong` mark if there is one; else the next `step`; neither if nothing is left to find.

    `nudge` only says where to look, and `text` gives it away.
    """

    status: Status
    wrong: Fact | None
    step: Step | None
    nudge: str = ""
    text: str = ""


def worded_steps(puzzle: Puzzle, deadline: float) -> tuple[Step, ...]:
    """The puzzle's own, whatever it asks."""
    return explanation(puzzle, deadline, asking=False).steps


def worked_key(puzzle: Puzzle, deadline: float) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """The steps, and each question with the argument for its answer."""
    found = explanation(puzzle, deadline)
    return found.steps, tuple(f"{each.question}\n{each.text}" for each in found.answers)


def explanation(puzzle: Puzzle, deadline: float, detail: bool = False, asking: bool = True) -> Explanation:
    working = work_through(puzzle, deadline, asking)
    narrator, known = Narrator(puzzle, working.cells, detail, deadline), set[int]()
    steps = narrator.steps(working.moves, known, working.goal, is_numbered=True)
    answers = [Answerer(narrator, reply, known).answer() for reply in working.replies]
    if asking and not answers:
        unanswered = narrator.voice.say("state_unread")
        answers = [Answer(question.text, None, unanswered) for question in puzzle.questions]
    note = numbering(puzzle, narrator.voice)
    if steps:
        steps[0] = _opened_with(note, steps[0], narrator)
    elif note and working.replies:
        answers[0] = replace(answers[0], text=f"{note}\n{answers[0].text}")
    return Explanation(working.status, working.grade, tuple(steps), tuple(answers), working.table)


def _opened_with(note: str, step: Step, narrator: Narrator) -> Step:
    return replace(step, text=note + narrator.voice.word("space") + step.text) if note else step


def hint(puzzle: Puzzle, cells: Cells, marks: dict[int, Fact], deadline: float) -> Hint:
    advice = advise(puzzle, cells, [*marks], deadline)
    narrator = Narrator(puzzle, cells, False, deadline)
    voice = narrator.voice
    if advice.wrong is not None:
        text = _blaming(advice, advice.wrong, marks[advice.wrong], narrator)
        return Hint(
            advice.status,
            marks[advice.wrong],
            None,
            voice.sentence("hint_wrong" if advice.faults == 1 else "hint_several", count=advice.faults),
            text,
        )
    steps = narrator.steps(advice.moves, {*marks}, advice.goal, most=1)
    if not steps:
        text = voice.say("status_none") if advice.status == "none" else voice.sentence("hint_done")
        return Hint(advice.status, None, None, text, text)
    step = _opened_with(numbering(puzzle, voice) * (puzzle.arrangement == "circle"), steps[0], narrator)
    return Hint(advice.status, None, step, _nudge(step, narrator), step.text)


def _blaming(advice: Advice, wrong: int, fact: Fact, narrator: Narrator) -> str:
    voice = narrator.voice
    key = (
        "rub_out"
        if not advice.clashes
        else "rub_out_turned"
        if advice.status == "unique"
        else "rub_out_clash"
    )
    return voice.sentence(
        key, mark=voice.word("tick" if fact.same else "cross"), facts=voice.facts([wrong ^ 1])
    )


def _nudge(step: Step, narrator: Narrator) -> str:
    voice, cells = narrator.voice, narrator.cells
    if step.suppose:
        return voice.sentence("nudge_suppose", facts=voice.facts([cells.mark_of(step.suppose)]))
    a, b = voice.subject_first(*cells.ends(cells.mark_of(step.found[-1])))
    if step.technique == "symmetry":
        return voice.sentence("nudge_groups" if b >= cells.first_shared else "nudge_seats", who=voice.who(a))
    if step.clues:
        return voice.sentence(
            "nudge_clue", clues=voice.clues(sorted(step.clues, key=narrator.quoter.ids.index))
        )
    key = "nudge_places" if voice.category(b) == POSITION else "nudge_grid"
    return voice.sentence(key, who=voice.thing(a, b // cells.size), category=voice.category(b))
