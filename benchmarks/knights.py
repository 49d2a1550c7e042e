"""Time from knights and knaves as plain data to the proved-unique answer, beside the peers."""

import random
from typing import Any

from race import Race

import cluegrid

SIZES, PUZZLES = (8, 16, 24, 40), 30
PEOPLE = [f"p{number}" for number in range(max(SIZES))]

Claim = tuple[str, int, int]
"""What each person says: "and", "or" or "iff" of two literals. 3 is "the third is a knight", -3 "a knave"."""
Knights = list[bool] | None


def literal_clue(literal: int) -> cluegrid.Clue:
    clue = cluegrid.bound(PEOPLE[abs(literal) - 1], "honest")
    return clue if literal > 0 else ~clue


def ours(claims: list[Claim]) -> Knights:
    join = {"and": cluegrid.all_of, "or": cluegrid.any_of, "iff": cluegrid.iff}
    clues = [
        cluegrid.says(PEOPLE[speaker], join[kind](literal_clue(a), literal_clue(b)))
        for speaker, (kind, a, b) in enumerate(claims)
    ]
    categories = [cluegrid.Category("name", PEOPLE[: len(claims)]), cluegrid.flag("honest")]
    result = cluegrid.solve(cluegrid.Puzzle(categories, clues, arrangement="none"))
    return [row[1] == "honest" for row in result.rows] if result.status == "unique" else None


def clauses_of(claims: list[Claim]) -> list[list[int]]:
    clauses = []
    for speaker, (kind, a, b) in enumerate(claims, 1):
        if kind == "and":
            clauses += [[-speaker, a], [-speaker, b], [speaker, -a, -b]]
        elif kind == "or":
            clauses += [[speaker, -a], [speaker, -b], [-speaker, a, b]]
        else:
            clauses += [[-speaker, -a, b], [-speaker, a, -b], [speaker, a, b], [speaker, -a, -b]]
    return clauses


def pysat(claims: list[Claim]) -> Knights:
    from pysat.solvers import Solver

    with Solver(name="minisat22", bootstrap_with=clauses_of(claims)) as solver:
        solver.solve()
        model = solver.get_model()
        solver.add_clause([-literal for literal in model])
        return None if solver.solve() else [literal > 0 for literal in model]


def cp_sat(claims: list[Claim]) -> Knights:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    knight = [model.new_bool_var("") for _ in claims]
    for clause in clauses_of(claims):
        model.add_bool_or(knight[each - 1] if each > 0 else ~knight[-each - 1] for each in clause)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    found = [solver.boolean_value(each) for each in knight]
    model.add_bool_or(~each if value else each for each, value in zip(knight, found, strict=True))
    return found if solver.solve(model) == cp_model.INFEASIBLE else None


def z3_booleans(claims: list[Claim]) -> Knights:
    import z3

    knight = z3.BoolVector("knight", len(claims))
    join: dict[str, Any] = {"and": z3.And, "or": z3.Or, "iff": lambda a, b: a == b}
    solver = z3.SolverFor("QF_FD")
    for speaker, (kind, *literals) in enumerate(claims):
        parts = [knight[each - 1] if each > 0 else z3.Not(knight[-each - 1]) for each in literals]
        solver.add(knight[speaker] == join[kind](*parts))
    solver.check()
    model = solver.model()
    found = [z3.is_true(model[each]) for each in knight]
    solver.add(z3.Or([each != value for each, value in zip(knight, found, strict=True)]))
    return found if solver.check() == z3.unsat else None


def make(size: int, index: int) -> list[Claim]:
    chance = random.Random(f"{size}/{index}")
    while True:
        claims = []
        for _ in range(size):
            a, b = (person * chance.choice([1, -1]) for person in chance.sample(range(1, size + 1), 2))
            claims.append((chance.choice(["and", "or", "iff"]), a, b))
        if ours(claims):
            return claims


def main() -> None:
    print("Knights and knaves. Milliseconds: median / worst.\n")
    race = Race(ours, {"PySAT": pysat, "CP-SAT": cp_sat, "Z3": z3_booleans})
    for size in SIZES:
        race.run(f"{size} people", [make(size, index) for index in range(PUZZLES)])


if __name__ == "__main__":
    main()
