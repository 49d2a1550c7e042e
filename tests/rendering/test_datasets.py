"""Records: fingerprints, splits, repeats, difficulty, and the shapes that trainers take."""

import json
import math

import pyarrow.parquet
import pytest
from commands import run
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles
from texts import ROOT

import cluegrid
from cluegrid.model.category import POSITION, Category, Shared
from cluegrid.model.clues import At, Count, Gap, Not, Relation, Same, Sugar, Weighted, leaves
from cluegrid.model.fingerprint import fingerprint
from cluegrid.model.grid import Grid
from cluegrid.training import compute_score

STYLES = ("row", "grid", "table", "half-right", "plain", "whodunit", "knights", "selection", "teams")


def disguised(puzzle, random):
    """With other names, and with its categories, their values, its clues and their parts in other orders."""
    grid, names, values, ranks, declared = puzzle._grid, {POSITION: POSITION}, {}, {}, []
    listed_by_rank = {
        leaf.scale for clue in puzzle.clues for leaf in leaves(clue) if isinstance(leaf, Relation)
    }
    for at, old in enumerate(random.sample(grid.declared, len(grid.declared))):
        names[old.name], refs = f"c{at}", grid.refs(old.name)
        order = [*range(len(old.named))]
        if not (old.numbers or old.name in listed_by_rank or getattr(old, "optional", False)):
            random.shuffle(order)
        fresh = ["none" if old.values[was] == "none" else f"v{at}x{now}" for now, was in enumerate(order)] + [
            None
        ] * (len(old.values) - len(order))
        ranks[old.name] = {was + 1: now + 1 for now, was in enumerate(order)}
        values |= {refs[was]: (f"c{at}", fresh[now]) for now, was in enumerate(order)}
        declared.append(
            Shared(f"c{at}", fresh, old.numbers, hidden=old.hidden, optional=old.optional)
            if isinstance(old, Shared)
            else Category(f"c{at}", fresh, old.numbers)
        )
    names |= {name: f"h{at}" for at, name in enumerate(grid.hidden)}
    new = Grid(declared, grid.arrangement, [names[name] for name in grid.hidden])

    def value(old):
        return new.resolve(values[old]) if old in values else old

    def clue(old):
        match old:
            case Same(a, b):
                return Same(value(b), value(a))
            case At(a, places, scale):
                return At(
                    value(a), tuple(ranks.get(scale, {}).get(each, each) for each in places), names[scale]
                )
            case Gap(a, b, comparison, amounts, scale, units):
                return Gap(value(a), value(b), comparison, amounts, names[scale], units)
            case Relation(_, ends, allowed, scale):
                return Relation("", tuple(map(value, ends)), allowed, names[scale])
            case Not(inner):
                return Not(clue(inner))
            case Count(low, high, parts):
                return Count(low, high, tuple(map(clue, random.sample(parts, len(parts)))))
            case Weighted():
                return Weighted(old.low, old.high, tuple(map(clue, old.clues)), old.weights)
        return Sugar(old.form, clue(old.core), new)

    return new, tuple(map(clue, random.sample(puzzle.clues, len(puzzle.clues))))


@given(puzzles(), st.randoms(use_true_random=False))
def test_a_fingerprint_sees_through_any_disguise(puzzle, random):
    assert fingerprint(*disguised(puzzle, random)) == fingerprint(puzzle._grid, puzzle.clues)


def prints(size, **options):
    return [cluegrid.to_record(each)["fingerprint"] for each in cluegrid.generate(size, **options)]


@pytest.mark.parametrize("style", STYLES)
def test_other_puzzles_have_other_fingerprints(style):
    assert len({*prints("6x3", style=style, seed=1, count=25)}) == 25


def test_a_fingerprint_never_changes():
    puzzle = cluegrid.read((ROOT / "examples/einstein.en.txt").read_bytes())
    chinese = cluegrid.read((ROOT / "examples/einstein.zh.txt").read_bytes())
    assert (
        fingerprint(puzzle._grid, puzzle.clues)
        == fingerprint(chinese._grid, chinese.clues)
        == "286d0cbe1e742b0d"
    )


def test_splits_share_no_puzzle_whatever_their_seeds():
    train, test = (
        {*prints("3x2", seed=seed, split=split, count=150)} for seed, split in ((1, "train"), (2, "test"))
    )
    assert train.isdisjoint(test) and not {*prints("3x2", seed=1, count=150)}.isdisjoint(
        prints("3x2", seed=2, count=150)
    )


def test_distinct_drops_repeats_and_says_when_a_size_has_run_out():
    assert (
        len({*prints("3x2", seed=1, count=60, distinct=True)}) == 60 > len({*prints("3x2", seed=1, count=60)})
    )
    done = run(
        "generate",
        "--size",
        "2x2",
        "--seed",
        1,
        "--count",
        500,
        "--distinct",
        "--format",
        "jsonl",
        "--jobs",
        2,
    )
    made = [json.loads(line)["fingerprint"] for line in done.stdout.splitlines()]
    assert (done.returncode, len(made)) == (
        1,
        len({*made}),
    ) and f"2x2 has run out after {len(made)} " in done.stderr


def test_difficulty_is_that_of_the_explanation():
    made = next(cluegrid.generate("4x4", grade="expert", seed=1, difficulty=True))
    numbers, steps = cluegrid.to_record(made)["difficulty"], cluegrid.explain(made.puzzle).steps
    assert (numbers["steps"], numbers["bucket"], numbers["log10_search_space"]) == (
        len(steps),
        "medium",
        round(math.log10(24**4), 3),
    )
    assert numbers["suppositions"] >= sum(bool(each.suppose) for each in steps) >= 1 and numbers["depth"] >= 1


@pytest.mark.parametrize(
    ("size", "bucket"),
    [("3x3", "small"), ("3x4", "medium"), ("4x5", "large"), ("6x3", "large"), ("5x5", "x-large")],
)
def test_the_buckets_are_zebralogics(size, bucket):
    assert cluegrid.to_record(next(cluegrid.generate(size, seed=1)))["difficulty"]["bucket"] == bucket


@pytest.mark.parametrize("task", ["table", "question"])
def test_a_file_for_verl_has_its_columns(tmp_path, task):
    assert (
        run(
            "generate", "--seed", 1, "--for", "verl", "--task", task, "--out", tmp_path / "a.parquet"
        ).returncode
        == 0
    )
    (row,) = pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist()
    reply = json.dumps(row["rows"]) if task == "table" else f"<answer>{row['answer']}</answer>"
    assert row["prompt"][0]["role"] == "user" and ("<answer>" in row["prompt"][0]["content"]) == (
        task == "question"
    )
    scores = [
        compute_score(row["data_source"], each, row["reward_model"]["ground_truth"], row["extra_info"])
        for each in (reply, "No idea.")
    ]
    assert scores == [1.0, 0.0]


def test_print_takes_a_records_own_notation():
    made = run(
        "generate",
        "--theme",
        ROOT / "tests/cases/wizards.toml",
        "--style",
        "grid",
        "--size",
        "4x4",
        "--seed",
        1,
        "--count",
        3,
        "--format",
        "jsonl",
    )
    printed = run("print", "-", "--steps", text=made.stdout)
    assert printed.returncode == 0
    assert (
        printed.stdout.count('class="key"') == 3
        and "turned the teacher" in printed.stdout
        and "No table" not in printed.stdout
    )
    record = json.loads(made.stdout.splitlines()[0])
    assert (
        "does not lead to"
        in run("print", "-", text=json.dumps(record | {"rows": record["rows"][::-1]})).stderr
    )
