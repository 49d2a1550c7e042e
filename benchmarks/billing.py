"""From CSV to bills, beside a hand-written `Decimal` loop and zen-engine's batch mode."""

import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from time import perf_counter

import tariff_by_hand
from tariff_data import write_data

RULES = Path(__file__).parent.parent / "examples/tariff/mobile.toml"
FIRST, SUBSCRIBERS, MILLION = date(2026, 3, 1), 10_000, 1_000_000
ROUNDS = 3
PRICE = (
    'kind == "sms" ? 0.10 : kind == "local" and tail >= 6666 and tail <= 6699 ? 0 '
    ': (kind == "local" ? 0.15 : 0.60) * ceil(seconds / 60)'
)
CHARGE = 'vpn and kind != "sms" and not roaming and relative ? round($.price / 2, 2) : $.price'
EXPRESSIONS = [
    {"id": key, "key": key, "value": value} for key, value in (("price", PRICE), ("charge", CHARGE))
]
DECISION = {
    "nodes": [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "rate", "name": "rate", "type": "expressionNode", "content": {"expressions": EXPRESSIONS}},
        {"id": "out", "name": "out", "type": "outputNode"},
    ],
    "edges": [{"id": a, "sourceId": a, "targetId": b} for a, b in (("in", "rate"), ("rate", "out"))],
}


def by_zen(data: Path) -> list[list[object]]:
    """zen-engine prices each record; Python does the joins, the totals and the bills."""
    import zen

    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"rate": DECISION}}})
    vpn = {row[0]: row[4] == "yes" for row in tariff_by_hand.rows(data / "subscribers.csv")}
    family = {tuple(row) for row in tariff_by_hand.rows(data / "family.csv")}
    usage, texts = defaultdict(Decimal), Counter()
    records = (row for row in tariff_by_hand.rows(data / "usage.csv") if row[1].startswith("2026-03"))
    while batch := [*islice(records, 1_000)]:
        contexts = (
            {"kind": kind, "seconds": int(seconds), "tail": int(number[-4:]), "vpn": vpn[number]}
            | {"roaming": roaming == "yes", "relative": (number, callee) in family}
            for number, _, kind, callee, seconds, roaming in batch
        )
        results = engine.evaluate_batch([{"key": "rate", "context": context} for context in contexts])
        for row, result in zip(batch, results, strict=True):
            usage[row[0]] += Decimal(str(result["data"]["result"]["charge"]))
            texts[row[0]] += row[2] == "sms"
    return tariff_by_hand.bills_from(data, FIRST, usage, texts)


def by_cluegrid(data: Path) -> list[list[object]]:
    from cluegrid import rules

    return [[*bill.values()] for bill in rules.run(RULES, data, "2026-03", out=data / "bills.csv").bills]


def timed(bill: Callable[[Path], list[list[object]]], data: Path) -> tuple[float, list[list[object]]]:
    started = perf_counter()
    bills = bill(data)
    return perf_counter() - started, bills


def whole_process(data: Path) -> str:
    options = ["--data", data, "--period", "2026-03", "--out", data / "bills.csv"]
    started = perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "cluegrid", "rules", "run", RULES, *options], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for millions in (10, 1):
        write_data(folder, SUBSCRIBERS, millions * MILLION)
        print(f"\nthe whole command on {millions} million records: {whole_process(folder)}", end="")
    by_hand = partial(tariff_by_hand.bills, first=FIRST)
    peers = {"cluegrid": by_cluegrid, "a Decimal loop": by_hand, "zen-engine": by_zen}
    expected, times = by_hand(folder), defaultdict(list)
    for name in [*peers] * ROUNDS:
        seconds, bills = timed(peers[name], folder)
        assert bills == expected, name
        times[name].append(seconds)
print("\n\n| a million records | seconds | records a second | ÷ cluegrid |\n" + "| --- " * 4 + "|")
for name, seconds in ((name, min(each)) for name, each in times.items()):
    print(f"| {name} | {seconds:.2f} | {MILLION / seconds:,.0f} | {seconds / min(times['cluegrid']):.1f}× |")
