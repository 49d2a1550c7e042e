"""What all of a puzzle's solutions agree on."""

from cluegrid.engine.solver import Solver
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question, candidates
from cluegrid.model.solution import Rows, Solution, rows_of


def certain_rows(puzzle: Puzzle, known: Solution, deadline: float) -> Rows:
    """The table with only the cells that every solution has in the same row."""
    solver = Solver(puzzle._grid, puzzle.clues, (), deadline)
    slots = known._slots
    unsure, certain = list(range(len(slots))), []
    while unsure:
        cell = unsure.pop()
        other = solver.find_moved(known, cell)
        if other is None:
            certain.append(cell)
        else:
            unsure = [each for each in unsure if other._slots[each] == slots[each]]
    return rows_of(puzzle._grid, slots, certain)


def answer(puzzle: Puzzle, question: Question, deadline: float) -> str | None:
    """The one candidate that must, could or cannot be true, as asked."""
    options = candidates(question, puzzle._grid)
    premise = () if question.premise is None else (question.premise,)
    solver = Solver(puzzle._grid, puzzle.clues + premise, tuple(options.values()), deadline)
    witness = solver.find([], [])
    if witness is None:
        return None

    def can(index: int, option: str, wanted: bool) -> bool:
        if options[option].holds(witness) == wanted:
            return True
        return (solver.find([index], []) if wanted else solver.find([], [index])) is not None

    fitting = [
        option
        for index, option in enumerate(options)
        if can(index, option, question.mode in ("could", "cannot")) == (question.mode == "could")
    ]
    return fitting[0] if len(fitting) == 1 else None
