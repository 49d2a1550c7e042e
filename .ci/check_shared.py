"""Checks the classic texts and holds the reader's scores, on data kept outside the project."""

import os
import re
import subprocess
import sys
from pathlib import Path

import cluegrid

LEAST_RIGHT = {
    "bbeh": 50,
    "bbh_deduction": 150,
    "everyday": 23,
    "gridpuzzle": 129,
    "mitra": 122,
    "multizebra": 150,
    "zebralogic": 250,
    "blind/arlsat": 60,
    "blind/exams_zh": 4,
    "study/arlsat": 399,
    "study/exams_zh": 41,
    "study/knights": 133,
    "study/liars_groups": 6,
    "study/not_puzzles": 400,
    "study/stories": 35,
    "study/tricky": 165,
}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found}, expected {wanted}")


def table(result: cluegrid.Result) -> list[set[str | None]]:
    return [set(row) for row in result.rows]


def rows(text: str) -> list[set[str]]:
    return [set(row.split(",")) for row in text.split("/")]


def check_einstein(text: bytes) -> None:
    puzzle = cluegrid.read(text)
    result = cluegrid.solve(puzzle)
    expect("Einstein", (result.status, result.answers), ("unique", ("德国人",)))
    wanted = rows(
        "挪威人,水,黄色,Dunhill,猫/丹麦人,茶,蓝色,Blends,马/英国人,牛奶,红色,Pall Mall,鸟/"
        "德国人,咖啡,绿色,Prince,鱼/瑞典人,啤酒,白色,Blue Master,狗"
    )
    expect("its table", table(result), wanted)
    assumed = [(a.clue, a.reading, a.other_count) for a in puzzle.source.assumptions]
    expect("its assumption", assumed, [("4", "directly", 7)])
    counts = [cluegrid.count(puzzle.without(number)) for number in range(1, 16)]
    expect("less each clue", counts, [6, 2, 2, 8, 4, 4, 7, 4, 17, 2, 2, 3, 4, 12, 1])
    counts = [cluegrid.count(puzzle.without(*range(kept + 1, 16))) for kept in (0, 5, 10)]
    expect("its first clues", counts, [24_883_200_000, 7_464_960, 3_280])
    loose = cluegrid.read(text, left_of="somewhere")
    expect("somewhere left", (cluegrid.count(loose), cluegrid.solve(loose).answers), (7, (None,)))


def check_classics(folder: Path) -> None:
    check_einstein((folder / "einstein.zh.txt").read_bytes())
    golfers = cluegrid.solve(cluegrid.read((folder / "golfers.zh.txt").read_bytes()))
    wanted = rows("Fred,橙色/Joe,蓝色/Tom,红色/Bob,格子")
    expect("golfers", (golfers.status, table(golfers)), ("unique", wanted))
    zebra = cluegrid.solve(cluegrid.read((folder / "zebra.en.txt").read_bytes()))
    expect("zebra", (zebra.status, zebra.answers), ("unique", ("Norwegian", "Japanese")))


def check_scores(shared: Path) -> None:
    """Nothing may be wrong, but for under one in a hundred of the blind exam sets."""
    sets = sorted((shared / "corpus").glob("**/*.jsonl"))
    environment = os.environ | {"CLUEGRID": f"{sys.executable} -m cluegrid"}
    command = [sys.executable, shared / "score-reader", *sets]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    lines = re.findall(r"^(\S+) +(\d+)/(\d+) +right .* (\d+) WRONG", run.stdout, re.MULTILINE)
    expect("sets scored", len(lines), len(sets))
    for name, right, total, wrong in lines:
        expect(f"{name} has its score", int(right) >= LEAST_RIGHT.get(name, 0), True)
        allowed = (int(total) - 1) // 100 if name.startswith("blind/") else 0
        expect(f"{name} has few enough wrong", int(wrong) <= allowed, True)


shared = Path(sys.argv[1])
check_classics(shared / "classics")
check_scores(shared)
