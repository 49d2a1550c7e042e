"""A whole puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from cluegrid.errors import InputError, UnknownNameError
from cluegrid.model.binder import Binder
from cluegrid.model.category import Category, Shared
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Arrangement, Grid
from cluegrid.model.limits import MAX_CLUES, check_limit
from cluegrid.model.matches import Matches, matches
from cluegrid.model.question import Question, bind_question, unread_question
from cluegrid.model.solution import Solution
from cluegrid.model.source import Source
from cluegrid.model.status import Status


def _numbers(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


_NUMBERS = _numbers(256)  # making ids anew would be a twentieth of a small puzzle's time
_set = object.__setattr__


@dataclass(frozen=True, slots=True, init=False)
class Puzzle:
    """Categories, matched one to one or shared, with clues and questions.

    `clues` given as a mapping keep their keys as `ids`; else they are numbered from "1".
    `hidden` names scales that are compared but never listed, and on which entities may tie.
    `source` says how the text was understood, where there was one.
    """

    _grid: Grid
    clues: tuple[Clue, ...]
    ids: tuple[str, ...]
    questions: tuple[Question, ...]
    source: Source | None

    def __init__(
        self,
        categories: Iterable[Category | Shared] | Mapping[str, Iterable[str | None]],
        clues: Iterable[Clue] | Mapping[str, Clue] = (),
        *,
        arrangement: Arrangement = "row",
        hidden: Iterable[str] = (),
        questions: Iterable[Question] = (),
        source: Source | None = None,
    ) -> None:
        if not isinstance(categories, list) and isinstance(categories, (dict, Mapping)):
            categories = [Category(name, values) for name, values in categories.items()]
        if not isinstance(clues, list) and isinstance(clues, Mapping):
            listed, ids = tuple(clues.values()), tuple(map(str, clues))
        else:
            listed = tuple(clues)
            ids = _NUMBERS[: len(listed)] if len(listed) <= len(_NUMBERS) else _numbers(len(listed))
        check_limit(len(listed), MAX_CLUES, "clues")
        binder = Binder(Grid(categories, arrangement, hidden))
        _set(self, "_grid", binder.grid)
        _set(self, "clues", binder.clues(listed, ids))
        _set(self, "ids", ids)
        _set(self, "questions", tuple([bind_question(question, binder) for question in questions]))
        _set(self, "source", source)
        for question in self.questions:
            for name in question.without:
                if name not in ids:
                    raise _no_such_clue(name, ids)

    @property
    def categories(self) -> tuple[Category | Shared, ...]:
        """Those matched one to one, then the shared ones, the hidden last: the order of a row's cells."""
        return self._grid.declared

    @property
    def arrangement(self) -> Arrangement:
        return self._grid.arrangement

    @property
    def hidden(self) -> tuple[str, ...]:
        return self._grid.hidden

    @property
    def size(self) -> int:
        """The number of entities."""
        return self._grid.size

    def matches(self, solution: Solution) -> Matches:
        """How many clues a proposed solution satisfies, and which."""
        if solution._grid != self._grid:
            raise InputError("the solution is for a puzzle with other categories")
        return matches(self.ids, self.clues, solution)

    def without(self, *ids: str | int) -> "Puzzle":
        """The same puzzle less some clues. Categories and readings stay as they were."""
        dropped = set(map(str, ids))
        self._check_droppable(dropped)
        source = self.source and replace(
            self.source,
            sentences=tuple(s for s in self.source.sentences if s.id not in dropped),
            assumptions=tuple(a for a in self.source.assumptions if a.clue not in dropped),
            ambiguities=tuple(a for a in self.source.ambiguities if a.clue not in dropped),
        )
        kept = {i: clue for i, clue in zip(self.ids, self.clues, strict=True) if i not in dropped}
        return Puzzle(
            self.categories,
            kept,
            arrangement=self.arrangement,
            hidden=self.hidden,
            questions=[_asked_without(question, dropped) for question in self.questions],
            source=source,
        )

    def _check_droppable(self, dropped: set[str]) -> None:
        sentences = {s.id: s for s in self.source.sentences} if self.source else {}
        for name in sorted(dropped.difference(self.ids)):
            if name not in sentences:
                raise _no_such_clue(name, self.ids)
            if sentences[name].state == "read":
                raise InputError(
                    f"clue {name} counts only through a rule about truth, and can't go alone",
                    sentences[name].line,
                )


def _no_such_clue(name: str, ids: tuple[str, ...]) -> UnknownNameError:
    shown = ids if len(ids) <= 20 else (*ids[:3], "…", ids[-1])
    known = f"the clues are {', '.join(shown)}" if shown else "there are no clues"
    return UnknownNameError(f'there is no clue "{name}": {known}')


def _asked_without(question: Question, dropped: set[str]) -> Question:
    if question.mode == "replaces" and not dropped.isdisjoint(question.without):
        return unread_question(question.text)
    return replace(question, without=tuple(name for name in question.without if name not in dropped))


def with_clues(puzzle: Puzzle, clues: Mapping[str, Clue]) -> Puzzle:
    """The same grid with these clues, and no questions or source."""
    return Puzzle(puzzle.categories, clues, arrangement=puzzle.arrangement, hidden=puzzle.hidden)


def language_of(puzzle: Puzzle) -> str:
    return (puzzle.source or Source()).language


def is_fully_read(puzzle: Puzzle) -> bool:
    return puzzle.source is None or puzzle.source.complete


def status_of(puzzle: Puzzle, solutions: int) -> Status:
    return ("none", "unique", "multiple")[min(solutions, 2)] if is_fully_read(puzzle) else "incomplete"


def with_remarks(
    puzzle: Puzzle,
    doubts: tuple[str, ...] = (),
    warnings: tuple[str, ...] = (),
    recognised: str | None = None,
) -> Puzzle:
    source = puzzle.source or Source()
    return Puzzle(
        puzzle.categories,
        dict(zip(puzzle.ids, puzzle.clues, strict=True)),
        arrangement=puzzle.arrangement,
        hidden=puzzle.hidden,
        questions=puzzle.questions,
        source=replace(
            source,
            doubts=source.doubts + doubts,
            warnings=source.warnings + warnings,
            recognised=recognised or source.recognised,
        ),
    )


def grid_of(owner: Puzzle | Solution) -> Grid:
    """For the whole package. As an attribute it would be part of the public API."""
    return owner._grid
