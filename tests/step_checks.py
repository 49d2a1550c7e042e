"""Proves each step by a SAT check that sees only what the step cites."""

import cluegrid
from cluegrid import Puzzle, all_of, bound
from cluegrid.engine.solver import Solver
from cluegrid.model.binder import bind
from cluegrid.model.symmetry import pins_of


def as_clue(fact, grid):
    a, b = (int(name) if category == "position" else (category, name) for category, name in (fact.a, fact.b))
    return bind(bound(a, b) if fact.same else ~bound(a, b), grid)


def follows(puzzle, ids, given, found, more=()):
    grid, clues = puzzle._grid, dict(zip(puzzle.ids, puzzle.clues, strict=True))
    doubted = [~all_of(*(as_clue(fact, grid) for fact in found))] if found else []
    solver = Solver(
        grid,
        (*(clues[i] for i in ids), *(as_clue(f, grid) for f in given), *doubted, *more),
        (),
        float("inf"),
    )
    if solver.possible:
        solver.hand_over([])
    return solver.next() is None


def is_sound(puzzle, step, more=()):
    """The solver would choose among mirror images too, so it is given a clue that names a seat."""
    grid = puzzle._grid
    names = grid.refs(grid.categories[0].name) if grid.arrangement == "circle" else []
    seat = [bind(bound(name, 1), grid) for name in names[:1]]
    choices = pins_of(grid, puzzle.clues) if uses_symmetry(step) else [each | ~each for each in seat]
    return follows(puzzle, step.clues, step.given, step.found, (*more, *choices))


def uses_symmetry(step):
    return step.technique == "symmetry" or any(map(uses_symmetry, step.steps))


def check_steps(puzzle, steps, known=frozenset(), assumed=()):
    known = set(known)
    for step in steps:
        assert step.text and set(step.given) <= known, step
        if step.suppose:
            assert step.found[0] == ~step.suppose
            check_steps(puzzle, step.steps, {*step.given, step.suppose}, assumed)
            assert step.steps[-1].contradicts or not step.steps[-1].found
            assert {clue for inner in step.steps for clue in inner.clues} <= set(step.clues)
        assert is_sound(puzzle, step, assumed if step.assumes else ()), step
        assert step.contradicts is None or (step.contradicts in known and step.found == (~step.contradicts,))
        known |= set(step.found)
    return known


def check_answers(puzzle, explanation, known):
    """Each is `solve`'s. The chain under an option must end in a contradiction that follows from it."""
    assert tuple(each.answer for each in explanation.answers) == cluegrid.solve(puzzle).answers
    for question, answer in zip(puzzle.questions, explanation.answers, strict=True):
        assert answer.answer is None or answer.text.endswith(answer.answer)
        if question.most or any(map(uses_symmetry, answer.steps)):
            continue
        premise = () if question.premise is None else (question.premise,)
        own = check_steps(puzzle, [s for s in answer.steps if s.technique != "option"], known, premise)
        for step in answer.steps:
            labels = [label for label in step.assumes if label in question.options]
            if (
                step.technique == "option"
                and labels
                and question.mode.split()[0] in ("must", "could", "cannot")
            ):
                option = question.options[labels[0]]
                kept = [name for name in puzzle.ids if name not in question.without]
                is_false = follows(puzzle, kept, (), (), (*premise, option))
                assert set(step.given) <= own
                check_steps(puzzle, step.steps, step.given, (*premise, option if is_false else ~option))
                assert step.steps[-1].contradicts or not step.steps[-1].found


def check_explains(puzzle, detail=False):
    explanation = cluegrid.explain(puzzle, detail=detail)
    known = check_steps(puzzle, explanation.steps)
    check_answers(puzzle, explanation, known)
    if explanation.status == "none":
        assert explanation.steps[-1].contradicts or not explanation.steps[-1].found
    if explanation.status == "unique":
        grid, solution = puzzle._grid, cluegrid.solve(puzzle).solution
        assert all(as_clue(fact, grid).holds(solution) for fact in known)
        facts = [as_clue(fact, grid) for fact in known if fact.same or grid.is_shared(fact.b[0])]
        assert cluegrid.count(Puzzle(puzzle.categories, facts, arrangement=puzzle.arrangement)) == 1
        assert explanation.grade == cluegrid.grade(puzzle)
        assert explanation.grade == "expert" or not any(step.suppose for step in explanation.steps)
    return explanation
