"""The table and genetic methods."""

from xml.etree import ElementTree

import pytest
from hard_puzzles import pigeons
from hypothesis import given
from strategies import puzzles
from texts import EINSTEIN_ZH, golfers

import cluegrid
from cluegrid.rendering.chart import fitness_svg

EINSTEIN = cluegrid.read(EINSTEIN_ZH)
ORDER = ["挪威人", "茶", "红色", "Prince", "狗"]


def test_the_table_methods_calls():
    found = cluegrid.solve_by_table(EINSTEIN, order=ORDER)
    assert (found.status, found.stats["calls"], found.solutions) == (
        "unique",
        46_292,
        [cluegrid.solve(EINSTEIN).solution],
    )
    assert len(cluegrid.solve_by_table(EINSTEIN.without(1), order=ORDER).solutions) == 6
    assert cluegrid.solve_by_table(EINSTEIN).stats["calls"] < 46_292
    four = golfers("红色", "蓝色", "格子", "橙色")
    assert cluegrid.solve_by_table(four, order=["Fred", "蓝色"]).stats["calls"] == 195


@pytest.mark.parametrize(("order", "words"), [(["Prnce"], 'mean "Prince"'), (["狗", "猫"], "twice")])
def test_a_bad_order_is_refused(order, words):
    with pytest.raises(cluegrid.InputError, match=words):
        cluegrid.solve_by_table(EINSTEIN, order=order)


@given(puzzles())
def test_both_methods_agree_with_the_engine(puzzle):
    wanted = sorted(str(solution._table) for solution in cluegrid.solutions(puzzle))
    assert sorted(str(solution._table) for solution in cluegrid.solve_by_table(puzzle).solutions) == wanted
    evolved = cluegrid.solve_genetically(puzzle, generations=300 if wanted else 3, population=20)
    assert evolved.status == ("found" if wanted else "best_effort")
    held = [clue.holds(evolved.solution) for clue in puzzle.clues]
    assert evolved.broken == tuple(name for name, holds in zip(puzzle.ids, held, strict=True) if not holds)


def test_the_genetic_method_solves_einstein_and_repeats_itself():
    runs = [cluegrid.solve_genetically(EINSTEIN, seed=seed) for seed in (*range(10), 0)]
    assert {run.solution for run in runs} == {cluegrid.solve(EINSTEIN).solution}
    assert runs[0].history == runs[-1].history != runs[1].history


def test_the_best_so_far_outlives_restarts():
    run = cluegrid.solve_genetically(pigeons(3), generations=150, population=6)
    assert run.stats["restarts"] > 0
    assert (run.status, run.stats["fitness"], len(run.broken)) == ("best_effort", 3, 1)
    picture = ElementTree.fromstring(fitness_svg(run.history, 4, "zh"))
    assert [len(line.get("points").split()) for line in picture.findall("{*}polyline")] == [150, 150]


def test_both_methods_stop_at_the_timeout():
    assert cluegrid.solve_by_table(pigeons(20), timeout=0.05).status == "timeout"
    run = cluegrid.solve_genetically(pigeons(20), generations=10**9, timeout=0.05)
    assert (run.status, run.stats["timed_out"]) == ("best_effort", True)
