"""The electricity tariff as a plain `Decimal` loop: the peer in the benchmark, and the judge in the tests."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from operator import itemgetter
from pathlib import Path

from tariff_by_hand import CENT, rows

FREE, DEMAND, TAX, DAYS_TO_PAY = Decimal(50), Decimal("4.20"), Decimal("0.05"), timedelta(21)
Reading = tuple[datetime, int, Decimal]


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP)


class Tariff:
    def __init__(self, data: Path) -> None:
        self.prices = sorted(rows(data / "prices.csv"), key=itemgetter(1), reverse=True)
        self.fees = sorted(rows(data / "fees.csv"), key=itemgetter(1), reverse=True)
        self.tiers = defaultdict(list)
        for plan, low, extra in sorted(rows(data / "tiers.csv"), key=lambda row: -int(row[1])):
            self.tiers[plan].append((Decimal(low), Decimal(extra)))
        self.price = cache(self._price)

    def _price(self, plan: str, at: datetime) -> Decimal:
        return next(
            Decimal(price)
            for own, since, low, high, price in self.prices
            if own == plan and since <= str(at.date()) and int(low) <= at.hour < int(high)
        )

    def fee(self, plan: str, day: date) -> Decimal:
        return next(Decimal(fee) for own, since, fee in self.fees if own == plan and since <= str(day))

    def energy_and_cost(self, plan: str, readings: list[Reading]) -> tuple[Decimal, Decimal]:
        used = cost = Decimal(0)
        for at, _, kwh in sorted(readings, key=itemgetter(0, 1)):
            free = min(kwh, FREE - used) if plan == "home" and used < FREE else 0
            extra = next(extra for low, extra in self.tiers[plan] if used >= low)
            cost += (kwh - free) * (self.price(plan, at) + extra)
            used += kwh
        return used, cost


def bills(data: Path, first: date, last: date) -> list[list[object]]:
    tariff, readings, received = Tariff(data), defaultdict(list), defaultdict(Decimal)
    for meter, at, serial, kwh in rows(data / "readings.csv"):
        moment = datetime.fromisoformat(at)
        if first <= moment.date() <= last:
            readings[meter].append((moment, int(serial), Decimal(kwh)))
    for _, meter, paid, amount in rows(data / "payments.csv"):
        if first <= date.fromisoformat(paid) <= last:
            received[meter] += Decimal(amount)
    eve = str(first - timedelta(1))
    previous = {meter: Decimal(balance) for meter, end, balance in rows(data / "previous.csv") if end == eve}
    found = []
    for meter, plan, joined, left in rows(data / "customers.csv"):
        own, since = readings[meter], date.fromisoformat(joined)
        energy, cost = tariff.energy_and_cost(plan, own)
        days = max((min(date.fromisoformat(left) if left else last, last) - max(since, first)).days + 1, 0)
        standing = cents(tariff.fee(plan, first) * days / ((last - first).days + 1))
        demand = cents(DEMAND * max(kwh for _, _, kwh in own)) if own and plan == "business" else 0
        tax = cents((standing + cents(cost) + demand) * TAX)
        carried = previous[meter] if since < first else 0
        balance = carried - received[meter] + standing + cents(cost) + demand + tax
        amounts = [standing, cents(cost), demand, tax, carried, received[meter], balance]
        found.append(
            [meter, last, energy, len({at.date() for at, _, _ in own}), *amounts, last + DAYS_TO_PAY]
        )
    return found
