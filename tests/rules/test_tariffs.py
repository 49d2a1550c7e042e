"""Lookups, running totals, further tables and periods, and the electricity tariff that uses them."""

import csv
import shutil
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import electricity_by_hand
import pytest
from commands import run as command
from electricity_data import EXAMPLE, write_data
from phone_tariff import edit
from texts import ROOT

from cluegrid import InputError, rules

TARIFF = EXAMPLE / "tariff.toml"
CALLS = """version = 2
[tables.people]
key = "who"
columns = { who = "id" }
[tables.calls]
account = "who"
date = "day"
columns = { who = "id", day = "date", callee = "id", n = "int" }
"""


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(EXAMPLE / "data", tmp_path / "data")


def changed(tmp_path, old, new):
    text = TARIFF.read_text()
    assert old in text
    (tmp_path / "new.toml").write_text(text.replace(old, new))
    return tmp_path / "new.toml"


def saved(folder, text, calls, **tables):
    """Each call is the only one of its caller, unless it names one."""
    calls = [call if len(call) == 4 else (at, *call) for at, call in enumerate(calls)]
    people = [("who",), *dict.fromkeys(call[:1] for call in calls)]
    for name, rows in {"people": people, "calls": [("who", "day", "callee", "n"), *calls], **tables}.items():
        (folder / f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    (folder / "rules.toml").write_text(CALLS + text)
    return folder / "rules.toml"


def summed(folder, formula, calls, table="", **tables):
    text = f'{table}\n[totals]\ntotal = "{formula}"\n[bill]\ndue = "total"'
    return [bill["due"] for bill in rules.run(saved(folder, text, calls, **tables), folder, "2026").bills]


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        ("2026-02", date(2026, 2, 1), date(2026, 2, 28)),
        ("2026-Q1", date(2026, 1, 1), date(2026, 3, 31)),
        ("2026-03-15..2026-04-14", date(2026, 3, 15), date(2026, 4, 14)),
    ],
)
def test_every_bill_is_that_of_a_plain_decimal_loop(tmp_path, period, first, last):
    write_data(tmp_path, 80, 9_000, (first - timedelta(1), last + timedelta(1)), seed=first.month)
    bills = rules.run(TARIFF, tmp_path, period).bills
    assert [[*bill.values()] for bill in bills] == electricity_by_hand.bills(tmp_path, first, last)
    assert min(bill["energy"] for bill in bills) == 0 and max(bill["energy"] for bill in bills) > 500


def test_each_month_carries_over_from_the_bills_as_they_were_written(data, tmp_path):
    last = data / "previous.csv"
    for month, suffix in ((1, "csv"), (2, "xlsx"), (3, "csv")):
        out = tmp_path / f"{month}.{suffix}"
        bills = rules.run(TARIFF, data, f"2026-0{month}", out=out, tables={"previous": last}).bills
        assert bills == rules.run(TARIFF, data, f"2026-0{month}").bills
        last = out
    assert [str(bill["balance"]) for bill in bills] == ["41.17", "25.14", "43.90", "826.07"]
    options = ["--data", data, "--period", "2026-03", "--out", tmp_path / "again.csv"]
    done = command("rules", "run", TARIFF, *options, "--table", f"previous={tmp_path / '1.csv'}")
    assert done.returncode == 1 and "customers.csv, row 2" in done.stderr and "2026-02-28" in done.stderr


@pytest.mark.parametrize("pieces", [3, 60])
@pytest.mark.parametrize("end", ["", "before", "through"])
def test_a_lookup_finds_what_a_search_of_the_rows_finds(tmp_path, end, pieces):
    chance, day = Random(pieces), lambda n: date(2026, 1, 1) + timedelta(n)
    rows = [
        (code, day(since), 5 * low, 5 * low + chance.randint(1, 4), chance.randrange(10**6))
        for code in ("0", "00", "0044", "01")
        for since in chance.sample(range(30), 3)
        for low in chance.sample(range(pieces + 2), pieces)
    ]
    calls = [
        (day(chance.randrange(40)), chance.choice(["00441", "0045", "004", "012", "02", "1"]), n)
        for n in chance.choices(range(-3, 5 * pieces + 15), k=400)
    ]

    def searched(on, callee, n, is_dated):
        fits = [
            (len(code), since, low, rate)
            for code, since, low, high, rate in own
            if callee.startswith(code) and (since <= on or not is_dated) and low <= n
            if {"": True, "before": n < high, "through": n <= high}[end]
        ]
        return max(fits, default=[-1])[-1]

    for is_dated in (True, False):
        own = rows if is_dated else [row for at, row in enumerate(rows) if at // pieces % 3 == 0]
        table = f"""[tables.rates]
            prefix = "code"
            {'effective = "since"' * is_dated}
            band = {{ from = "low"{f', {end} = "high"' * bool(end)} }}
            columns = {{ code = "id", since = "date", low = "decimal(1)", high = "int", rate = "int" }}"""
        formula = f"sum(lookup(rates.rate, code=callee, {'since=day, ' * is_dated}low=n, default=-1))"
        found = summed(
            tmp_path, formula, calls, table, rates=[("code", "since", "low", "high", "rate"), *own]
        )
        assert found == [searched(*call, is_dated) for call in calls]
        assert -1 in found and len({*found}) > 5


def test_no_row_or_two_stops_the_run_and_names_the_record(data, tmp_path):
    edit(data / "tiers.csv", lambda text: text + "home,120,0.03\n")
    with pytest.raises(rules.NoWinnerError, match=r"readings.csv, row 79: .*two rows, 3 and 7, in tiers"):
        rules.run(changed(tmp_path, "from_kwh=used", "from_kwh=used, default=0"), data, "2026-03")
    edit(data / "tiers.csv", lambda text: "plan,from_kwh,extra\nhome,0,0\n")
    with pytest.raises(rules.NoWinnerError, match=r"readings.csv, row \d+: .*no row.*plan = business"):
        rules.run(TARIFF, data, "2026-03")
    edit(data / "tiers.csv", lambda text: "plan,from_kwh,extra\n")
    done = rules.run(changed(tmp_path, "from_kwh=used", "from_kwh=used, default=0"), data, "2026-03")
    assert done.warnings == [f"{data / 'tiers.csv'} has no rows, so nothing is ever found in it"]


def test_a_running_total_goes_by_time_and_then_by_row_within_its_group(tmp_path):
    days = ["2026-03-02", "2026-03-01", "2025-12-31", "2026-03-02", "2026-03-03"]
    calls = [("a", day, callee, 10**n) for n, (day, callee) in enumerate(zip(days, "xyxxy", strict=True))]
    for formula, expected in [
        ("sum(sum_before(n))", 0 + 10 + 11 + 1011),
        ("sum(sum_before(n, per=callee))", 0 + 0 + 1 + 10),
        ("sum(n * count_before())", 1 + 2 * 1000 + 3 * 10000),
        ("max(count_before(callee == 'x'))", 2),
        ("min(n, where=callee == 'y')", 10),
        ("max(n, where=n < 0, default=-1)", -1),
        ("count_distinct(callee)", 2),
    ]:
        assert summed(tmp_path, formula, calls) == [expected], formula


@pytest.mark.parametrize(
    ("period", "last", "days", "later"),
    [
        ("2024-02", "2024-02-29", 29, "2024-03-29"),
        ("2026-q4", "2026-12-31", 92, "2027-01-31"),
        ("2026", "2026-12-31", 365, "2027-01-31"),
        ("2026-01-30..2026-01-30", "2026-01-30", 1, "2026-02-28"),
        ("2025-12..2026-Q1", "2026-03-31", 121, "2026-04-30"),
    ],
)
def test_periods(tmp_path, period, last, days, later):
    text = '[bill]\nlast = "period_end"\ndays = "period_days"\nlater = "add_months(period_end, 1)"'
    [bill] = rules.run(saved(tmp_path, text, [("2026-01-01", 1, 1)]), tmp_path, period).bills
    assert [*map(str, bill.values())][1:] == [last, str(days), later]


@pytest.mark.parametrize("period", ["2026-Q5", "2026-02-30..2026-03-01", "2026-04..2026-03", "2026-03..", ""])
def test_a_bad_period_is_named(period):
    with pytest.raises(InputError, match=f'the period "{period}"'):
        rules.run(TARIFF, EXAMPLE / "data", period)


def test_why_shows_the_rows_looked_up_the_split_and_the_payments(data):
    said = command("rules", "why", TARIFF, "--data", data, "--period", "2026-03", "004101").stdout
    for part in (
        "Constants: free_kwh = 50,",
        "looked up prices, row 10, for plan = home, since = 2026-03-02, from_hour = 16",
        "used = 39.165 by used",
        "free = 10.835 by allowance",
        "Row 7 of payments: receipt = R106",
        "left = no end",
        "looked up previous, row 9",
    ):
        assert part in said


@pytest.mark.parametrize(
    ("old", "new", "cause", "accounts"),
    [
        ("free_kwh = 50", "free_kwh = 60", ("record", "free"), ["004101", "004102"]),
        ("from_hour=hour(at)", "from_hour=0", ("record", "price"), ["004101", "004102", "007201"]),
        ('"sum_before(kwh)"', '"sum_before(2 * kwh)"', ("record", "used"), None),
        ('"max(kwh)"', '"min(kwh)"', ("totals", "peak"), ["007201"]),
        ("sum(payments.amount)", "count(payments)", ("totals", "received"), ["004101", "004102", "007201"]),
    ],
)
def test_diff_names_the_cause(data, tmp_path, old, new, cause, accounts):
    other = changed(tmp_path, old, new)
    changes = rules.diff(TARIFF, other, data, "2026-03")
    before, after = (rules.run(each, data, "2026-03").bills for each in (TARIFF, other))
    pairs = [(a["meter"], a["balance"], b["balance"]) for a, b in zip(before, after, strict=True)]
    assert [(c.account, c.old, c.new) for c in changes] == [pair for pair in pairs if pair[1] != pair[2]]
    assert accounts in (None, [change.account for change in changes])
    assert {(each.stage, each.value) for change in changes for each in change.causes} == {cause}


def test_a_further_table_has_rules_of_its_own_which_are_audited(data, tmp_path):
    each = """[each.payments.net]
        large = { when = "amount >= 100", set = "amount - 1" }
        small = { when = "amount < 100", set = "amount" }
        [totals]"""
    book = changed(tmp_path, "[totals]", each)
    edit(book, lambda text: text.replace("sum(payments.amount)", "sum(net)"))
    bills = rules.run(book, data, "2026-03", audit=tmp_path / "audit.csv").bills
    assert [bill["received"] for bill in bills] == [45, 20, 0, 599]
    with (tmp_path / "audit.csv").open() as stream:
        rows = [row for row in csv.DictReader(stream) if row["stage"] == "each.payments"]
    assert sorted(row["each.payments.net.rule"] for row in rows) == ["large", "small", "small"]
    edit(book, lambda text: text.replace("amount < 100", "amount < 99"))
    assert [(each.kind, each.value) for each in rules.check(book)] == [("gap", "each.payments.net")]


@pytest.mark.parametrize(
    ("old", "new", "kind", "value"),
    [
        ("days / period_days", "period_days / days", "fault", "bill.standing"),
        ("(price + extra)", "round_half_up(price / extra, 2)", "fault", "record.cost"),
        ("joined < period", "joined <= period_end", "clash", "bill.carried"),
        (
            'when = "plan == \'home\'", set = "min',
            'when = "plan == \'home\' and used < 9", set = "min',
            "gap",
            "record.free",
        ),
        (
            'when = "plan == \'business\'", set = "round',
            'when = "plan == \'business\' and peak > 1", set = "round',
            "gap",
            "bill.demand",
        ),
    ],
)
def test_check_covers_them_and_finds_division_by_zero(tmp_path, old, new, kind, value):
    assert rules.check(TARIFF) == []
    assert [(each.kind, each.value) for each in rules.check(changed(tmp_path, old, new))] == [(kind, value)]


def test_a_guarded_division_is_no_fault(tmp_path):
    guarded = "(round_half_up(price / extra, 2) if extra != 0 else 0)"
    assert rules.check(changed(tmp_path, "(price + extra)", guarded)) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 2", 'version = "2"', "without quotation marks"),
        ("lookup(tiers.extra,", "vlookup(tiers.extra,", 'did you mean "lookup"'),
        ("sum_before(kwh)", "cumulate(kwh)", "sum_before"),
        (", from_kwh=used", "", 'needs a value for "from_kwh"'),
        ("lookup(tiers.extra, plan=plan, from_kwh=used)", "tiers.extra", r"write lookup\(tiers.extra"),
        ("sum(payments.amount)", "count()", "over readings or payments"),
        ("round_half_up(usage, 2)", "sum_before(usage)", "belongs to single records"),
        ("max(kwh)", "max(at)", "those of dates need it"),
        ('unique = "receipt"', 'encoding = "klingon"', "not an encoding"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, old, new, words):
    with pytest.raises(rules.RuleError, match=words):
        rules.check(changed(tmp_path, old, new))


def test_a_repeated_key_stops_the_run(data):
    edit(data / "payments.csv", lambda text: text + "R106,004103,2026-03-30,1.00\n")
    with pytest.raises(rules.DataError, match=r'row 10, column 1 "receipt": "R106" is also in row 7'):
        rules.run(TARIFF, data, "2026-03")


def test_an_optional_table_may_be_absent(data, tmp_path):
    (data / "payments.csv").unlink()
    done = rules.run(changed(tmp_path, 'unique = "receipt"', "optional = true"), data, "2026-03")
    assert {bill["received"] for bill in done.bills} == {0} and "so that table is empty" in done.warnings[0]


def test_a_stored_file_of_version_2_gives_the_same_bills():
    assert rules.run(ROOT / "tests/stored/rules-2.toml", EXAMPLE / "data", "2026-03").total == Decimal(
        "936.28"
    )


@pytest.mark.parametrize(("point", "energy"), [(".", "147.819"), (",", "147819")])
def test_a_column_may_state_its_decimal_mark(data, tmp_path, point, energy):
    edit(data / "readings.csv", lambda text: text.replace(",", ";"))
    with pytest.raises(rules.DataError, match=r"ambiguous.* point = "):
        rules.run(TARIFF, data, "2026-03")
    book = changed(tmp_path, 'kwh = "decimal(3)"', f'kwh = {{ type = "decimal(3)", point = "{point}" }}')
    assert rules.run(book, data, "2026-03").bills[0]["energy"] == Decimal(energy)


@pytest.mark.parametrize("table", ["customers", "readings", "prices"])
def test_a_note_may_have_several_lines(data, table):
    edit(data / f"{table}.csv", lambda text: text.replace("\n", ',"a\nb"\n').replace('"a\nb"', "note", 1))
    assert rules.run(TARIFF, data, "2026-03").total == Decimal("936.28")
