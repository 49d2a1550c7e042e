"""One strategy that draws puzzles with every kind of clue and arrangement."""

from fractions import Fraction
from itertools import product

from brute_force import assignments
from hypothesis import strategies as st

from cluegrid import Category, Puzzle, Question
from cluegrid.model.clues import At, Count, Gap, Not, Relation, Same
from cluegrid.model.grid import Grid

# Small enough for brute force: (entities, categories).
SHAPES = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3), (4, 1), (4, 2), (5, 1)]
NUMBERS = [-2, 0, 1, Fraction(3, 2), 2, Fraction(7, 3), 3, 5, 8]
# Names that the notation must quote or qualify, among plain ones.
NAMES = ["Ann", "red", "Pall Mall", "鱼", "$4", "12", "not", 'a "b"', "x-ray", "of A", "?", "a.b"]


@st.composite
def grids(draw):
    size, width = draw(st.sampled_from(SHAPES))
    arrangement = draw(st.sampled_from(["row", "circle", "none"]))
    categories = []
    for column, name in enumerate(["pet", "top speed", "颜色"][:width]):
        values = draw(st.lists(st.sampled_from(NAMES), min_size=size, max_size=size, unique=True))
        numbers = None
        if draw(st.booleans()):
            numbers = draw(st.permutations(NUMBERS))[:size]
        elif column or arrangement != "none":
            unnamed = draw(st.integers(0, size - 1))
            values = values[: size - unnamed] + [None] * unnamed
        categories.append(Category(name, values, numbers))
    hidden = ["age"] if size <= 3 and width <= 2 and draw(st.booleans()) else []
    return Grid(categories, arrangement, hidden)


@st.composite
def simple_clues(draw, grid):
    values = [value for category in grid.categories for value in grid.refs(category.name)]
    scales = [category.name for category in grid.categories if category.numbers]
    if grid.arrangement != "none":
        scales += ["position"] * 2
        if draw(st.integers(0, 9)) == 9:
            values += grid.refs("position")
    value, ranks = st.sampled_from(values), range(1, grid.size + 1)
    kinds = ["same"] + ["at", "gap", "gap", "relation"] * bool(scales) + ["hidden"] * len(grid.hidden)
    kind = draw(st.sampled_from(kinds))
    comparison = draw(st.sampled_from(["in", "in", "<", "<=", ">", ">="]))
    if kind == "same":
        return Same(draw(value), draw(value))
    if kind == "hidden":
        return Gap(draw(value), draw(value), comparison, (0,), "age")
    scale = draw(st.sampled_from(scales))
    if kind == "at":
        return At(draw(value), tuple(draw(st.sets(st.sampled_from(ranks)))), scale)
    if kind == "relation":
        related = tuple(draw(st.lists(value, min_size=1, max_size=3)))
        allowed = draw(st.sets(st.sampled_from([*product(ranks, repeat=len(related))])))
        return Relation("some rule", related, frozenset(allowed), scale)
    if scale == "position" and grid.arrangement == "circle":
        comparison = "in"
    amount = st.sampled_from([0, 1, -1, 2, -2, 3, 70, Fraction(1, 2)])
    amounts = [draw(amount)]
    if comparison == "in":
        amounts = draw(st.sampled_from([amounts, [*amounts, -amounts[0]], draw(st.lists(amount))]))
    return Gap(draw(value), draw(value), comparison, tuple(amounts), scale, draw(st.booleans()))


@st.composite
def clues(draw, grid, depth=2):
    kind = draw(st.sampled_from(["simple", "simple", "not", "count"])) if depth else "simple"
    if kind == "simple":
        return draw(simple_clues(grid))
    if kind == "not":
        return Not(draw(clues(grid, depth - 1)))
    parts = draw(st.lists(clues(grid, depth - 1), max_size=4))
    low = draw(st.integers(0, len(parts) + 1))
    return Count(low, draw(st.integers(low, len(parts) + 1)), tuple(parts))


@st.composite
def questions(draw, grid):
    premise = draw(st.none() | clues(grid, 1))
    mode = draw(st.sampled_from(["which", "must", "could", "cannot"]))
    if mode != "which":
        options = dict(zip("ABC", draw(st.lists(clues(grid, 1), max_size=3)), strict=False))
        return Question("Which?", mode=mode, options=options, premise=premise)
    names = [category.name for category in grid.categories]
    subject = draw(st.sampled_from(grid.refs(draw(st.sampled_from(names)))))
    category = draw(st.sampled_from(names + ["position"] * (grid.arrangement != "none")))
    return Question("谁？", subject, category, premise=premise)


@st.composite
def puzzles(draw):
    grid = draw(grids())
    drawn = draw(st.lists(clues(grid), max_size=5))
    if draw(st.integers(0, 4)):
        # Most random clues clash, so usually turn them to fit one solution.
        truth = draw(st.sampled_from([*assignments(grid)]))
        drawn = [clue if clue.holds(truth) else ~clue for clue in drawn]
    return Puzzle(
        grid.categories,
        drawn,
        arrangement=grid.arrangement,
        hidden=grid.hidden,
        questions=draw(st.lists(questions(grid), max_size=1)),
    )
