"""From files to bills: beside `Decimal` loops and zen-engine, and on files as people save them."""

import csv
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path
from time import perf_counter

import electricity_by_hand
import electricity_data
import tariff_by_hand
import tariff_by_zen
import tariff_data
from child import seconds_and_megabytes

PHONE = Path(__file__).parent.parent / "examples/tariff/mobile.toml"
ELECTRICITY = electricity_data.EXAMPLE / "tariff.toml"
FIRST, LAST, ACCOUNTS, MILLION = date(2026, 3, 1), date(2026, 3, 31), 10_000, 1_000_000
ROUNDS = 3
Bills = list[list[object]]


def by_cluegrid(book: Path, data: Path) -> Bills:
    from cluegrid import rules

    return [[*bill.values()] for bill in rules.run(book, data, "2026-03", out=data / "bills.csv").bills]


def race(title: str, peers: dict[str, Callable[[], Bills]]) -> None:
    expected, times = peers["a Decimal loop"](), defaultdict(list)
    for name in [*peers] * ROUNDS:
        started = perf_counter()
        bills = peers[name]()
        times[name].append(perf_counter() - started)
        assert bills == expected, name
    print(f"\n| {title} | seconds | ÷ cluegrid |\n" + "| --- " * 3 + "|")
    for name, seconds in times.items():
        print(f"| {name} | {min(seconds):.2f} | {min(seconds) / min(times['cluegrid']):.1f}× |")


def whole_command(data: Path, *words: str | Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    command = [sys.executable, "-m", "cluegrid", "rules", *words, "--data", data, "--period", "2026-03"]
    return seconds_and_megabytes(*command)


def run(data: Path, *options: str | Path, book: Path = PHONE) -> tuple[float, float]:
    return whole_command(data, "run", book, "--out", data / "bills.csv", *options)


def chinese(row: list[str]) -> list[str]:
    number, at, kind, callee, seconds, roaming = row
    moment = f"{at[:4]}/{int(at[5:7])}/{int(at[8:10])} {int(at[11:13])}{at[13:]}"
    return [number, moment, kind, callee, seconds, "是" if roaming == "yes" else "否"]


def german(row: list[str]) -> list[str]:
    number, at, kind, callee, seconds, roaming = row
    moment, amount = f"{at[8:10]}.{at[5:7]}.{at[:4]}{at[10:]}", f"{int(seconds):,}".replace(",", ".")
    return [number, moment, kind.title(), callee, amount, roaming.upper()]


def worded(row: list[str]) -> list[str]:
    return [row[0], f"{datetime.fromisoformat(row[1]):%d %b %Y %H:%M:%S}", *row[2:]]


def copy_without_usage(plain: Path, name: str) -> Path:
    return shutil.copytree(plain, plain.with_name(name), ignore=shutil.ignore_patterns("usage.*", "bills.*"))


def resaved(plain: Path, encoding: str, delimiter: str, spell: Callable[[list[str]], list[str]]) -> Path:
    folder = copy_without_usage(plain, encoding)
    with (
        (plain / "usage.csv").open() as source,
        (folder / "usage.csv").open("w", -1, encoding, None, "") as out,
    ):
        rows, writer = csv.reader(source), csv.writer(out, delimiter=delimiter)
        writer.writerow(next(rows))
        writer.writerows(map(spell, rows))
    return folder


def as_workbook(plain: Path) -> Path:
    import xlsxwriter

    folder = copy_without_usage(plain, "workbook")
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with (plain / "usage.csv").open() as source, xlsxwriter.Workbook(folder / "usage.xlsx", options) as book:
        rows, sheet = csv.reader(source), book.add_worksheet()
        sheet.write_row(0, 0, next(rows))
        for line, (number, at, kind, callee, seconds, roaming) in enumerate(rows, 1):
            sheet.write_row(
                line, 0, [number, datetime.fromisoformat(at), kind, callee, int(seconds), roaming]
            )
    return folder


def as_saved(plain: Path) -> None:
    folders = {
        "plain UTF-8": plain,
        "UTF-16, tabs": resaved(plain, "utf-16", "\t", list),
        "GB18030, with 2026/3/1 9:05:00 and 是": resaved(plain, "gb18030", ",", chinese),
        "semicolons, with 01.03.2026, 1.234 and Local": resaved(plain, "cp1252", ";", german),
        "UTF-8 with a mark, and 01 Mar 2026": resaved(plain, "utf-8-sig", ",", worded),
        "a workbook": as_workbook(plain),
    }
    dearer = plain / "dearer.toml"
    dearer.write_text(PHONE.read_text().replace("0.60", "0.65"))
    ways = {name: partial(run, folder) for name, folder in folders.items()} | {
        "plain, with `--audit`": partial(run, plain, "--audit", plain / "audit.csv"),
        "plain, `diff` with one price changed": partial(whole_command, plain, "diff", PHONE, dearer),
    }
    found = defaultdict(list)
    for name in [*ways] * ROUNDS:
        found[name].append(ways[name]())
    assert len({(folder / "bills.csv").read_bytes() for folder in folders.values()}) == 1
    print("\n| the whole command, a million records | seconds | MB | ÷ plain |\n" + "| --- " * 4 + "|")
    for name, (seconds, size) in ((name, min(each)) for name, each in found.items()):
        print(f"| {name} | {seconds:.2f} | {size:.0f} | {seconds / min(found['plain UTF-8'])[0]:.1f}× |")


# The commands come first: a child's peak of memory counts what this process held when it started.
with tempfile.TemporaryDirectory() as scratch:
    phone, electric = Path(scratch, "phone"), Path(scratch, "electric")
    phone.mkdir()
    electric.mkdir()
    for records in (10 * MILLION, MILLION):
        tariff_data.write_data(phone, ACCOUNTS, records)
        electricity_data.write_data(electric, ACCOUNTS, records, (date(2026, 2, 28), LAST))
        for book, data in ((PHONE, phone), (ELECTRICITY, electric)):
            print("{}, {:,} records: {:.1f} s, {:.0f} MB".format(book.name, records, *run(data, book=book)))
    as_saved(phone)
    race(
        "the phone tariff",
        {
            "cluegrid": partial(by_cluegrid, PHONE, phone),
            "a Decimal loop": partial(tariff_by_hand.bills, phone, FIRST),
            "zen-engine": partial(tariff_by_zen.bills, phone, FIRST),
        },
    )
    race(
        "the electricity tariff",
        {
            "cluegrid": partial(by_cluegrid, ELECTRICITY, electric),
            "a Decimal loop": partial(electricity_by_hand.bills, electric, FIRST, LAST),
        },
    )
