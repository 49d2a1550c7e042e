"""The phone tariff in zen-engine's batch mode."""

from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path

import tariff_by_hand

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


def bills(data: Path, first: date) -> list[list[object]]:
    """zen-engine prices each record; Python does the joins, the totals and the bills."""
    import zen

    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"rate": DECISION}}})
    vpn = {row[0]: row[4] == "yes" for row in tariff_by_hand.rows(data / "subscribers.csv")}
    family = {tuple(row) for row in tariff_by_hand.rows(data / "family.csv")}
    usage, texts = defaultdict(Decimal), Counter()
    month = f"{first:%Y-%m}"
    records = (row for row in tariff_by_hand.rows(data / "usage.csv") if row[1].startswith(month))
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
    return tariff_by_hand.bills_from(data, first, usage, texts)
