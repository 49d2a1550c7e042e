"""Time from a grouping game as plain data to the one option of five that must be true, beside the peers."""

import random
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from race import Race

import cluegrid

TEAMS_BY_SIZE = {8: 3, 12: 3, 16: 4, 20: 4}
PUZZLES = 30
PEOPLE, TEAMS = [f"p{number}" for number in range(20)], [f"t{number}" for number in range(4)]

Rule = tuple[str, int, int, int, int]
"""("with" or "apart", a, b), ("in" or "out", a, team), or ("if", a, team, b, team), filled out with zeros."""


@dataclass
class Game:
    people: int
    sizes: list[int]
    rules: list[Rule]
    options: list[Rule]


def as_clue(rule: Rule) -> cluegrid.Clue:
    kind, a, b, c, d = rule
    if kind == "if":
        return cluegrid.implies(cluegrid.bound(PEOPLE[a], TEAMS[b]), cluegrid.bound(PEOPLE[c], TEAMS[d]))
    if kind in ("with", "apart"):
        clue = cluegrid.alike(PEOPLE[a], PEOPLE[b], "team")
    else:
        clue = cluegrid.bound(PEOPLE[a], TEAMS[b])
    return clue if kind in ("with", "in") else ~clue


def ours(game: Game) -> list[int]:
    clues = [cluegrid.number_of(TEAMS[team]) == size for team, size in enumerate(game.sizes)]
    options = {str(at): as_clue(option) for at, option in enumerate(game.options)}
    puzzle = cluegrid.Puzzle(
        [cluegrid.Category("name", PEOPLE[: game.people]), cluegrid.Shared("team", TEAMS[: len(game.sizes)])],
        clues + [as_clue(rule) for rule in game.rules],
        arrangement="none",
        questions=[cluegrid.Question("Which must be true?", mode="must", options=options)],
    )
    answer = cluegrid.solve(puzzle).answers[0]
    return [] if answer is None else [int(answer)]


def pysat(game: Game) -> list[int]:
    from pysat.card import CardEnc
    from pysat.solvers import Solver

    teams = range(len(game.sizes))
    on = [[person * len(teams) + team + 1 for team in teams] for person in range(game.people)]
    top, clauses = on[-1][-1], []
    for choices in on:
        clauses += [choices, *([-x, -y] for x, y in combinations(choices, 2))]
    for team, size in enumerate(game.sizes):
        encoded = CardEnc.equals([choices[team] for choices in on], size, top_id=top)
        top, clauses = encoded.nv, clauses + encoded.clauses

    def encode(kind: str, a: int, b: int, c: int, d: int, holds: bool) -> list[list[int]]:
        if kind == "if":
            return [[-on[a][b], on[c][d]]] if holds else [[on[a][b]], [-on[c][d]]]
        if kind in ("in", "out"):
            return [[on[a][b] if holds == (kind == "in") else -on[a][b]]]
        return [[-x, y if holds == (kind == "with") else -y] for x, y in zip(on[a], on[b], strict=True)]

    clauses += [clause for rule in game.rules for clause in encode(*rule, True)]
    for at, option in enumerate(game.options, top + 1):
        clauses += [[-at, *clause] for clause in encode(*option, False)]
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        solver.solve()
        return [at for at in range(len(game.options)) if not solver.solve([top + 1 + at])]


def cp_sat(game: Game) -> list[int]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    on = [[model.new_bool_var("") for _ in game.sizes] for _ in range(game.people)]
    for choices in on:
        model.add_exactly_one(choices)
    for team, size in enumerate(game.sizes):
        model.add(sum(choices[team] for choices in on) == size)

    def encode(kind: str, a: int, b: int, c: int, d: int, holds: bool) -> list[list[Any]]:
        if kind == "if":
            return [[~on[a][b], on[c][d]]] if holds else [[on[a][b]], [~on[c][d]]]
        if kind in ("in", "out"):
            return [[on[a][b] if holds == (kind == "in") else ~on[a][b]]]
        return [[~x, y if holds == (kind == "with") else ~y] for x, y in zip(on[a], on[b], strict=True)]

    for clause in (clause for rule in game.rules for clause in encode(*rule, True)):
        model.add_bool_or(clause)
    doubts = [model.new_bool_var("") for _ in game.options]
    for doubt, option in zip(doubts, game.options, strict=True):
        for clause in encode(*option, False):
            model.add_bool_or([~doubt, *clause])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    fitting = []
    for at, doubt in enumerate(doubts):
        model.clear_assumptions()
        model.add_assumption(doubt)
        fitting += [at] * (solver.solve(model) == cp_model.INFEASIBLE)
    return fitting


def z3_booleans(game: Game) -> list[int]:
    import z3

    on = [z3.BoolVector(f"p{person}", len(game.sizes)) for person in range(game.people)]
    solver = z3.SolverFor("QF_FD")
    solver.add([z3.PbEq([(choice, 1) for choice in choices], 1) for choices in on])
    solver.add(
        [z3.PbEq([(choices[team], 1) for choices in on], size) for team, size in enumerate(game.sizes)]
    )

    def encode(kind: str, a: int, b: int, c: int, d: int) -> Any:
        if kind == "if":
            return z3.Implies(on[a][b], on[c][d])
        claim = (
            on[a][b] if kind in ("in", "out") else z3.And([x == y for x, y in zip(on[a], on[b], strict=True)])
        )
        return claim if kind in ("with", "in") else z3.Not(claim)

    solver.add([encode(*rule) for rule in game.rules])
    solver.check()
    return [at for at, option in enumerate(game.options) if solver.check(z3.Not(encode(*option))) == z3.unsat]


def true_rule(chance: random.Random, teams: list[int]) -> Rule:
    a, b = chance.sample(range(len(teams)), 2)
    first, second = chance.choice(teams), chance.choice(teams)
    kind = chance.choice(["pair", "pair", "place", "if"])
    if kind == "pair":
        return "with" if teams[a] == teams[b] else "apart", a, b, 0, 0
    if kind == "place":
        return "in" if teams[a] == first else "out", a, first, 0, 0
    return "if", a, first, b, teams[b] if teams[a] == first else second


def make(people: int, index: int) -> Game:
    """As many rules as people, and five options that are no rules, of which just one follows."""
    chance = random.Random(f"{people}/{index}")
    while True:
        teams = chance.sample([person % TEAMS_BY_SIZE[people] for person in range(people)], people)
        rules = [true_rule(chance, teams) for _ in range(people + 5)]
        game = Game(people, [teams.count(team) for team in range(max(teams) + 1)], rules[5:], rules[:5])
        if len(set(rules)) == len(rules) and ours(game):
            return game


def main() -> None:
    print("Grouping games. Milliseconds: median / worst.\n")
    race = Race(ours, {"PySAT": pysat, "CP-SAT": cp_sat, "Z3": z3_booleans})
    for people, teams in TEAMS_BY_SIZE.items():
        race.run(f"{people} in {teams} teams", [make(people, index) for index in range(PUZZLES)])


if __name__ == "__main__":
    main()
