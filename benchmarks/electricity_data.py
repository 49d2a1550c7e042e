"""Seeded, made-up data for the electricity tariff, January to March 2026, with readings in no order."""

from datetime import date, timedelta
from pathlib import Path
from random import Random
from shutil import copy

EXAMPLE = Path(__file__).parent.parent / "examples/electricity"
JOINED = ("2021-06-01", "2025-12-31", "2026-01-01", "2026-02-10", "2026-03-31", "2026-04-01")
LEFT = ("", "", "", "2026-03-31", "2026-03-20", "2026-04-30")


def write_data(folder: Path, customers: int, readings: int, days: tuple[date, date], seed: int = 1) -> None:
    """`previous.csv` is for a period that starts on the first of the `days`, or on the day after."""
    chance, (first, last) = Random(seed), days
    meters = [f"0{n:06}" for n in range(customers)]
    dates = [str(first + timedelta(n)) for n in range((last - first).days + 1)]
    for name in ("prices", "tiers", "fees"):
        copy(EXAMPLE / f"data/{name}.csv", folder)
    tables = {
        "customers": (
            "meter,plan,joined,left",
            ((m, *map(chance.choice, (("home", "business"), JOINED, LEFT))) for m in meters),
        ),
        "readings": (
            "meter,at,serial,kwh",
            (
                (
                    meters[chance.randrange(customers - 1)],
                    f"{chance.choice(dates)} {chance.randrange(24):02}:00",
                    chance.randrange(4),
                    chance.choice((0, 10, chance.randrange(20_000) / 1000)),
                )
                for _ in range(readings)
            ),
        ),
        "payments": (
            "receipt,meter,paid,amount",
            (
                (f"R{n}", chance.choice(meters), chance.choice(dates), chance.randrange(20_000) / 100)
                for n in range(customers)
            ),
        ),
        "previous": (
            "meter,period_end,balance",
            (
                (meter, day, chance.randrange(-2_000, 20_000) / 100)
                for meter in meters
                for day in (first - timedelta(1), first)
            ),
        ),
    }
    for name, (header, rows) in tables.items():
        with (folder / f"{name}.csv").open("w") as out:
            out.write(header + "\n")
            out.writelines(",".join(map(str, row)) + "\n" for row in rows)
