"""Each peer with the model that its own users would write.

Every function builds its model, solves it, looks for a second solution, and returns the house of
each value from 0; or None if the solution isn't unique.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations, islice
from typing import Any

from random_puzzles import Plain

Houses = list[int] | None


def pysat_direct(name: str, puzzle: Plain) -> Houses:
    from pysat.solvers import Solver

    size, houses = puzzle.size, range(puzzle.size)
    at = [[value * size + house + 1 for house in houses] for value in range(size * size)]
    clauses = []
    columns = [[at[value][house] for value in c] for c in puzzle.categories for house in houses]
    for group in at + columns:
        clauses.append(group)
        clauses += [[-x, -y] for x, y in combinations(group, 2)]
    for kind, a, b in puzzle.clues:
        if kind == "at":
            clauses.append([at[a][b]])
        elif kind == "differ":
            clauses += [[-x, -y] for x, y in zip(at[a], at[b], strict=True)]
        elif kind == "left_of":
            clauses += [[-at[a][house], *at[b][house + 1 :]] for house in houses]
            clauses += [[-at[b][house], *at[a][:house]] for house in houses]
        else:
            steps = {"same": [0], "directly_left": [1], "next_to": [-1, 1]}[kind]
            for h in houses:
                clauses.append([-at[a][h], *(at[b][h + s] for s in steps if 0 <= h + s < size)])
                clauses.append([-at[b][h], *(at[a][h - s] for s in steps if 0 <= h - s < size)])
    with Solver(name=name, bootstrap_with=clauses) as solver:
        solver.solve()
        true = [literal for literal in solver.get_model() if literal > 0]
        solver.add_clause([-literal for literal in true])
        return None if solver.solve() else [(literal - 1) % size for literal in true]


def arithmetic(kind: str, a: Any, b: Any) -> Any:
    """The clues that read the same in every integer modelling library."""
    if kind == "differ":
        return a != b
    if kind == "left_of":
        return a < b
    return a + 1 == b if kind == "directly_left" else a == b


def cp_sat(puzzle: Plain) -> Houses:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    house = [model.new_int_var(0, puzzle.size - 1, "") for _ in range(puzzle.size**2)]
    for category in puzzle.categories:
        model.add_all_different(house[value] for value in category)
    either_side = cp_model.Domain.from_values([-1, 1])
    for kind, a, b in puzzle.clues:
        if kind == "next_to":
            model.add_linear_expression_in_domain(house[a] - house[b], either_side)
        else:
            model.add(arithmetic(kind, house[a], b if kind == "at" else house[b]))
    found: list[list[int]] = []

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append([self.value(variable) for variable in house])
            if len(found) == 2:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model, Collect())
    return found[0] if len(found) == 1 else None


ASP_RULES = """
1 { at(V,H) : house(H) } 1 :- in(V,_).
1 { at(V,H) : in(V,C) } 1 :- in(_,C), house(H).
:- fixed(V,H), not at(V,H).
:- same(A,B), at(A,H), not at(B,H).
:- same(A,B), at(B,H), not at(A,H).
:- differ(A,B), at(A,H), at(B,H).
:- directly_left(A,B), at(A,H), not at(B,H+1).
:- directly_left(A,B), at(B,H), not at(A,H-1).
:- next_to(A,B), at(A,H), not at(B,H-1), not at(B,H+1).
:- next_to(A,B), at(B,H), not at(A,H-1), not at(A,H+1).
:- left_of(A,B), at(A,H), at(B,G), H >= G.
#show at/2.
"""


def clingo_asp(puzzle: Plain) -> Houses:
    import clingo

    facts = [f"house(0..{puzzle.size - 1})."]
    facts += [f"in({c[0]}..{c[-1]},{c[0]})." for c in puzzle.categories]
    facts += [f"{'fixed' if kind == 'at' else kind}({a},{b})." for kind, a, b in puzzle.clues]
    control = clingo.Control(["2", "--warn=none"])
    control.add("base", [], ASP_RULES + "\n".join(facts))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        found = [model.symbols(shown=True) for model in models]
    pairs = sorted([argument.number for argument in atom.arguments] for atom in found[0])
    return [house for _, house in pairs] if len(found) == 1 else None


def z3_integers(puzzle: Plain) -> Houses:
    import z3

    house = z3.IntVector("house", puzzle.size**2)
    solver = z3.Solver()
    solver.add([z3.And(variable >= 0, variable < puzzle.size) for variable in house])
    solver.add([z3.Distinct([house[value] for value in c]) for c in puzzle.categories])
    for kind, a, b in puzzle.clues:
        if kind == "next_to":
            solver.add(z3.Or(house[a] + 1 == house[b], house[b] + 1 == house[a]))
        else:
            solver.add(arithmetic(kind, house[a], b if kind == "at" else house[b]))
    solver.check()
    model = solver.model()
    found = [model[variable].as_long() for variable in house]
    solver.add(z3.Or([variable != at for variable, at in zip(house, found, strict=True)]))
    return found if solver.check() == z3.unsat else None


def python_constraint(puzzle: Plain) -> Houses:
    from constraint import AllDifferentConstraint, InSetConstraint, Problem

    problem = Problem()
    for category in puzzle.categories:
        problem.addVariables(category, list(range(puzzle.size)))
        problem.addConstraint(AllDifferentConstraint(), list(category))
    for kind, a, b in puzzle.clues:
        if kind == "at":
            problem.addConstraint(InSetConstraint([b]), [a])
        elif kind == "next_to":
            problem.addConstraint(lambda x, y: abs(x - y) == 1, [a, b])
        else:
            problem.addConstraint(partial(arithmetic, kind), [a, b])
    found = [*islice(problem.getSolutionIter(), 2)]
    return [house for _, house in sorted(found[0].items())] if len(found) == 1 else None


PEERS: dict[str, Callable[[Plain], Houses]] = {
    "MiniSat": partial(pysat_direct, "minisat22"),
    "CaDiCaL": partial(pysat_direct, "cadical195"),
    "CP-SAT": cp_sat,
    "clingo": clingo_asp,
    "Z3": z3_integers,
    "python-constraint": python_constraint,
}
