"""One strategy that draws puzzles with every kind of category, clue, question and arrangement."""

from fractions import Fraction
from itertools import product

from brute_force import assignments
from hypothesis import strategies as st

from cluegrid import Category, Puzzle, Question, Shared, flag
from cluegrid.model.binder import is_gap_in_seats
from cluegrid.model.clues import At, Count, Gap, Not, Relation, Same
from cluegrid.model.forms import Each, Iff, Linear, Namesake, Place, Quantified, Says, Sum, Total, variable
from cluegrid.model.grid import Grid
from cluegrid.model.question import CHOOSING, COUNTING, DETERMINING, LISTING, MEASURING

# Small enough for brute force: entities, one-to-one categories, and the size of each shared one.
SHAPES = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3), (4, 1), (4, 2), (5, 1)]
SHAPES += [(1, 1, 3), (2, 1, 4, 3), (2, 2, 2, 3), (3, 1, 2, 2), (3, 1, 3), (3, 1, 4), (3, 2, 2), (4, 1, 2)]
NUMBERS = [-2, 0, 1, Fraction(3, 2), 2, Fraction(7, 3), 3, 5, 8]
# Names that the notation must quote or qualify, among plain ones.
NAMES = [
    "Ann",
    "red",
    "Pall Mall",
    "鱼",
    "$4",
    "12",
    "not",
    'a "b"',
    "x-ray",
    "of A",
    "?",
    "a.b",
    "x",
    "says",
]
COMPARISONS = st.sampled_from(["in", "in", "<", "<=", ">", ">="])
AMOUNTS = st.sampled_from([0, 1, -1, 2, -2, 3, 70, Fraction(1, 2)])


def names(size):
    return st.lists(st.sampled_from(NAMES), min_size=size, max_size=size, unique=True)


@st.composite
def shared_categories(draw, name, size):
    kind = draw(
        st.sampled_from(["plain", "scale", "unnamed", "hidden", "optional", *["flag"] * 2 * (size == 2)])
    )
    if kind == "flag":
        return flag("honest" if name == "team" else "chosen")
    values = draw(names(size))
    if kind == "optional":
        return Shared(name, values[1:], optional=True)
    if kind == "unnamed":
        unnamed = draw(st.integers(1, size))
        return Shared(name, values[unnamed:] + [None] * unnamed)
    is_scale = kind == "scale" or (kind == "hidden" and draw(st.booleans()))
    numbers = draw(st.permutations(NUMBERS))[:size] if is_scale else None
    return Shared(name, values, numbers, hidden=kind == "hidden")


@st.composite
def grids(draw):
    size, width, *shared = draw(st.sampled_from(SHAPES))
    arrangement = draw(st.sampled_from(["row", "circle", "none"]))
    categories = []
    for column, name in enumerate(["pet", "top speed", "颜色"][:width]):
        values = draw(names(size))
        numbers = None
        if draw(st.booleans()):
            numbers = draw(st.permutations(NUMBERS))[:size]
        elif column or (arrangement != "none" and not shared):
            unnamed = draw(st.integers(0, size - 1))
            values = values[: size - unnamed] + [None] * unnamed
        categories.append(Category(name, values, numbers))
    categories += [
        draw(shared_categories(name, n)) for name, n in zip(["team", "count"], shared, strict=False)
    ]
    hidden = ["age"] if size <= (2 if shared else 3) and width <= 2 and draw(st.booleans()) else []
    return Grid(categories, arrangement, hidden)


def entities(grid, scope):
    values = [value for category in grid.categories for value in grid.refs(category.name)]
    own = [variable(name) for name, over in scope.items() if not grid.is_shared(over or "")]
    return st.sampled_from(own * len(values) + values)


def groups(grid, scope, category):
    named = grid.refs(category.name)[: len(category.named)]
    return named + [variable(name) for name, over in scope.items() if over == category.name] * 3


def scales_of(grid):
    return [each.name for each in grid.declared if each.numbers] + ["position"] * 2 * (
        grid.arrangement != "none"
    )


@st.composite
def simple_clues(draw, grid, scope):
    value, scales = entities(grid, scope), scales_of(grid)
    if grid.arrangement != "none" and draw(st.integers(0, 9)) == 9:
        value |= st.sampled_from(grid.refs("position"))
    kinds = ["same"] + ["at", "gap", "gap", "relation"] * bool(scales) + ["hidden"] * len(grid.hidden)
    kind = draw(st.sampled_from(kinds + ["shared"] * 4 * bool(grid.shared)))
    comparison = draw(COMPARISONS)
    if kind == "shared":
        return draw(shared_clues(grid, scope, value))
    if kind == "same":
        return Same(draw(value), draw(value))
    if kind == "hidden":
        return Gap(draw(value), draw(value), comparison, (0,), "age")
    scale = draw(st.sampled_from(scales))
    ranks = range(1, grid.width(scale) + 1)
    if kind == "at":
        return At(draw(value), tuple(draw(st.sets(st.sampled_from(ranks)))), scale)
    if kind == "relation":
        related = tuple(draw(st.lists(value, min_size=1, max_size=3)))
        allowed = draw(st.sets(st.sampled_from([*product(ranks, repeat=len(related))])))
        return Relation("some rule", related, frozenset(allowed), scale)
    if scale == "position" and grid.arrangement == "circle":
        comparison = "in"
    ends = [draw(value), draw(value)]
    for category in grid.shared:  # the next entity is a woman; the shelf is below the top one
        choices = groups(grid, scope, category) if comparison == "in" or category.name == scale else []
        if choices and draw(st.booleans()):
            ends[draw(st.integers(0, 1))] = draw(st.sampled_from(choices))
    return Gap(*ends, comparison, draw(amounts(comparison)), scale, draw(st.booleans()))


@st.composite
def amounts(draw, comparison):
    one = draw(AMOUNTS)
    choices = [[one], [one, -one], draw(st.lists(AMOUNTS, max_size=3))] if comparison == "in" else [[one]]
    return tuple(draw(st.sampled_from(choices)))


@st.composite
def shared_clues(draw, grid, scope, value):
    category = draw(st.sampled_from(grid.shared))
    own = groups(grid, scope, category)
    twins = [other for other in grid.declared if other != category and set(other.named) & set(category.named)]
    twins = [other for other in twins if not (other.numbers and category.numbers)]
    kind = draw(st.sampled_from(["alike"] + ["has"] * 3 * bool(own) + ["namesake"] * bool(twins)))
    if kind == "has":
        return Same(draw(value), draw(st.sampled_from(own)))
    if kind == "alike":
        return Gap(draw(value), draw(value), "in", (0,), category.name)
    return Namesake(draw(value), category.name, draw(value), draw(st.sampled_from(twins)).name)


@st.composite
def eaches(draw, grid, scope, depth, overs=None):
    whole = [each.name for each in grid.categories if None not in each.values]
    over = draw(st.sampled_from(overs or [None] * 3 + whole + [each.name for each in grid.shared] * 2))
    name = draw(st.sampled_from(["x", "t"]))
    return Each(name, over, draw(clues(grid, depth, scope | {name: over})))


@st.composite
def sums(draw, grid, scope, depth):
    terms, scales = [], scales_of(grid)
    for _ in range(draw(st.integers(1, 2))):
        kind = draw(st.sampled_from(["count", "count"] + ["sum", "place"] * bool(scales)))
        if kind == "count":
            term = Total(draw(eaches(grid, scope, depth)))
        else:
            each = draw(eaches(grid, scope, depth, [None]))
            value = variable(each.name) if kind == "sum" else draw(entities(grid, scope))
            place = Place(value, draw(st.sampled_from(scales)), draw(st.booleans()))
            term = Total(each, place) if kind == "sum" else place
        terms.append((term, draw(st.sampled_from([1, 1, 1, -1, 2, Fraction(-1, 2)]))))
    return Sum(tuple(terms), draw(st.sampled_from([0, 0, 1, -2])))


@st.composite
def clues(draw, grid, depth=2, scope=None):
    scope = scope or {}
    kinds = ["simple"] * 3 + ["not", "not", "count", "count", "iff"]
    kinds += ["quantified", "linear"] * (grid.lead >= 0) * (1 + bool(grid.shared))
    kind = draw(st.sampled_from(kinds + ["says"] * 2 * ("honest" in grid.members))) if depth else "simple"
    part = clues(grid, depth - 1, scope)
    if kind == "simple":
        return draw(simple_clues(grid, scope))
    if kind == "not":
        return Not(draw(part))
    if kind == "iff":
        return Iff(draw(part), draw(part))
    if kind == "says":
        return Says(draw(entities(grid, scope)), draw(part))
    if kind == "quantified":
        word = draw(st.sampled_from(["every", "some", "no", "exactly", "at least", "at most"]))
        number = 0 if word in ("every", "some", "no") else draw(st.integers(0, 3))
        return Quantified(word, number, draw(eaches(grid, scope, depth - 1)))
    if kind == "linear":
        comparison = draw(COMPARISONS)
        total = draw(sums(grid, scope, depth - 1))
        linear = Linear(total, comparison, draw(amounts(comparison)), draw(st.integers(0, 5)) == 5)
        return draw(part) if grid.arrangement == "circle" and is_gap_in_seats(linear) else linear
    parts = draw(st.lists(part, max_size=4))
    low = draw(st.integers(0, len(parts) + 1))
    return Count(low, draw(st.integers(low, len(parts) + 1)), tuple(parts))


@st.composite
def questions(draw, grid, ids):
    modes = ["which"] * 3 + ["count solutions"] + [mode for mode in CHOOSING if ids or mode != "replaces"]
    mode = draw(st.sampled_from(modes + [*LISTING, *COUNTING, *MEASURING, *DETERMINING] * (grid.lead >= 0)))
    fields = {"premise": draw(st.none() | clues(grid, 1))}
    if mode == "replaces" or (ids and draw(st.integers(0, 5)) == 5):
        fields["without"] = (draw(st.sampled_from(ids)),)
    if grid.lead >= 0 and draw(st.integers(0, 5)) == 5:
        fields["most"] = (draw(sums(grid, {}, 0)),)
    categories = [category.name for category in grid.declared]
    if mode == "which":
        holders = [value for category in grid.shared for value in groups(grid, {}, category)]
        if holders and draw(st.booleans()):
            return Question("Who?", draw(st.sampled_from(holders)), grid.names, **fields)
        category = draw(st.sampled_from(categories + ["position"] * (grid.arrangement != "none")))
        return Question("谁？", draw(entities(grid, {})), category, **fields)
    option = st.integers(0, 3)
    if mode in CHOOSING:
        option = clues(grid, 1)
    elif mode in DETERMINING:
        fields["category"] = draw(st.sampled_from(categories))
        option = st.just(tuple(grid.refs(grid.names))) if mode == "all determined" else option
    elif mode in MEASURING:
        fields["about"] = draw(sums(grid, {}, 0))
    elif mode != "count solutions":
        each = draw(eaches(grid, {}, 0))
        fields["about"] = Sum(((Total(each), 1),))
        over = grid.category(each.over or grid.names)
        named = [value for value in grid.range_of(over.name) if grid.qualified(value)[1] in over.named]
        if mode in LISTING:
            option = st.lists(st.sampled_from(named), unique=True).map(tuple) if named else st.just(())
    options = draw(st.lists(option, max_size=3)) + [None] * (draw(st.integers(0, 3)) == 3)
    return Question("Which?", mode=mode, options=dict(zip("ABCD", options, strict=False)), **fields)


@st.composite
def puzzles(draw):
    grid = draw(grids())
    drawn = draw(st.lists(clues(grid), max_size=5))
    if draw(st.integers(0, 4)):
        # Most random clues clash, so usually turn them to fit one solution.
        truth = draw(st.sampled_from([*assignments(grid)]))
        drawn = [clue if clue.holds(truth) else ~clue for clue in drawn]
    return Puzzle(
        grid.declared,
        drawn,
        arrangement=grid.arrangement,
        hidden=grid.hidden,
        questions=draw(st.lists(questions(grid, [str(n + 1) for n in range(len(drawn))]), max_size=1)),
    )
