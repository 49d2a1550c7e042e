"""The example tariff as a plain `Decimal` loop: the peer in the benchmark, and the judge in the tests."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

CENT = Decimal("0.01")
RATES = {"local": Decimal("0.15"), "long": Decimal("0.60"), "sms": Decimal("0.10")}


def rows(path: Path) -> Iterator[list[str]]:
    with path.open(newline="", encoding="utf-8") as stream:
        reader = csv.reader(stream)
        next(reader)
        yield from reader


def usage_and_texts(data: Path, first: date) -> tuple[dict[str, Decimal], Counter[str]]:
    vpn = {row[0]: row[4] == "yes" for row in rows(data / "subscribers.csv")}
    family = {(number, relative) for number, relative in rows(data / "family.csv")}
    usage, texts = defaultdict(Decimal), Counter()
    for number, at, kind, callee, seconds, roaming in rows(data / "usage.csv"):
        moment = datetime.fromisoformat(at)
        if moment.month != first.month or moment.year != first.year:
            continue
        if kind == "sms":
            usage[number] += RATES[kind]
            texts[number] += 1
        elif not (kind == "local" and 6666 <= int(number[-4:]) <= 6699):
            price = RATES[kind] * -(-int(seconds) // 60)
            if vpn[number] and roaming == "no" and (number, callee) in family:
                price = (price / 2).quantize(CENT, ROUND_HALF_UP)
            usage[number] += price
    return usage, texts


def bills_from(data: Path, first: date, usage: dict[str, Decimal], texts: Counter[str]) -> list[list[object]]:
    bills = []
    for number, joined, base_fee, paging, _ in rows(data / "subscribers.csv"):
        fee, since = Decimal(base_fee), date.fromisoformat(joined)
        if number.endswith("4") and 0 <= (first.year - since.year) * 12 + first.month - since.month < 3:
            fee = Decimal(0)
        elif fee == 50 and first >= date(2026, 2, 1):
            fee = Decimal(45 if paging == "yes" else 40)
        credit = RATES["sms"] * len(range(101, min(texts[number], 110) + 1))
        bonus = Decimal(30 if usage[number] - credit >= 200 else 0)
        bills.append([number, fee, usage[number], credit, bonus, fee + usage[number] - credit - bonus])
    return bills


def bills(data: Path, first: date) -> list[list[object]]:
    return bills_from(data, first, *usage_and_texts(data, first))
