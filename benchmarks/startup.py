"""Time and memory of the whole process, from the command to the printed answer."""

import statistics
import sys
from pathlib import Path

from child import seconds_and_megabytes

HERE = Path(__file__).parent
CLUEGRID = Path(sys.executable).with_name("cluegrid")
PEER = "a CP-SAT script"
COMMANDS = {
    PEER: [sys.executable, HERE / "einstein_cp_sat.py"],
    "cluegrid solve, English": [CLUEGRID, "solve", HERE.parent / "examples/einstein.en.txt"],
    "cluegrid solve, Chinese": [CLUEGRID, "solve", HERE.parent / "examples/einstein.zh.txt"],
}
ROUNDS = 15


def run(command: list[str | Path]) -> tuple[float, float]:
    """Milliseconds and megabytes."""
    seconds, megabytes = seconds_and_megabytes(*command)
    return 1000 * seconds, megabytes


rounds = [{name: run(command) for name, command in COMMANDS.items()} for _ in range(ROUNDS)]
medians = {name: statistics.median(each[name][0] for each in rounds) for name in COMMANDS}
print("\n| whole process on Einstein | median ms | peak MB | time ÷ CP-SAT's |\n" + "| --- " * 4 + "|")
for name, median in medians.items():
    peak = max(each[name][1] for each in rounds)
    print(f"| {name} | {median:.0f} | {peak:.0f} | {median / medians[PEER]:.2f} |")
