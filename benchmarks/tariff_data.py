"""Seeded, made-up data for the example tariff, rich in edges."""

from pathlib import Path
from random import Random

ENDINGS = ("6665", "6666", "6674", "6699", "6700", "0004", "1234", "0001", "5550")
JOINED = ("2025-10-31", "2025-12-31", "2026-01-01", "2026-02-28", "2026-03-31", "2026-04-01", "2019-03-15")
EDGES = (
    "2026-02-28 23:59:59",
    "2026-03-01 00:00:00",
    "2026-03-31 23:59:59",
    "2026-04-01 00:00:00",
    "2025-03-09 10:00:00",
    "2026-01-09 10:00:00",
)


def write_data(folder: Path, subscribers: int, records: int, seed: int = 1) -> None:
    chance = Random(seed)
    numbers = [f"0{n:06}{chance.choice(ENDINGS)}" for n in range(subscribers)]
    relatives = {number: chance.choices(numbers, k=2) for number in numbers}
    with (folder / "subscribers.csv").open("w") as out:
        out.write("number,joined,base_fee,paging,vpn\n")
        for number in numbers:
            fee, flags = chance.choice(["50", "50.00", "50.01", "18.5"]), chance.choices(["yes", "no"], k=2)
            out.write(",".join([number, chance.choice(JOINED), fee, *flags]) + "\n")
    with (folder / "family.csv").open("w") as out:
        out.write("number,relative\n")
        out.writelines(f"{number},{other}\n" for number in numbers for other in relatives[number])
    with (folder / "usage.csv").open("w") as out:
        out.write("number,at,kind,callee,seconds,roaming\n")
        for _ in range(records):
            number, kind = (
                numbers[int(chance.random() * (subscribers - 1))],
                chance.choice(("local", "long", "sms")),
            )
            day, second = divmod(chance.randrange(31 * 86_400), 86_400)
            at = f"2026-03-{day + 1:02} {second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
            at = chance.choice(EDGES) if chance.random() < 0.05 else at
            callee = chance.choice(relatives[number] if chance.random() < 0.3 else numbers)
            seconds = 0 if kind == "sms" else chance.choice((0, 1, 60, 61, chance.randrange(1_500)))
            out.write(f"{number},{at},{kind},{callee},{seconds},{'yes' if chance.random() < 0.1 else 'no'}\n")
