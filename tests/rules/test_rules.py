"""The rule language: its arithmetic, its errors, and its checker."""

import json
import math
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest
from commands import run as command
from phone_tariff import DATA, TARIFF, tariff_with

from cluegrid import rules
from cluegrid.rules.commands import prover as proving
from cluegrid.rules.language.rulebook import Rulebook
from cluegrid.rules.language.terms import DAY, days, term

HEAD = """version = 1
[tables."客户"]
key = "编号"
columns = { "编号" = "id", a = "decimal(2)", b = "int", t = "datetime", s = "text" }
[tables.log]
account = "编号"
date = "on"
columns = { "编号" = "id", on = "date", n = "count" }
"""


def half(value, places, mode):
    return (Decimal(value.numerator) / value.denominator).quantize(Decimal(1).scaleb(-places), mode)


FORMULAS = {
    "round_half_up(a / b, 2)": lambda a, b, t, s: half(a / b, 2, ROUND_HALF_UP),
    "round_half_even(a * b / 4, 2)": lambda a, b, t, s: half(a * b / 4, 2, ROUND_HALF_EVEN),
    "ceil(a / 7 - 1 / b, 1)": lambda a, b, t, s: Fraction(math.ceil(10 * (a / 7 - Fraction(1, b))), 10),
    "floor(b / -0.3) + a // 0.7 + a % b": lambda a, b, t, s: (
        math.floor(b / Fraction("-0.3")) + a // Fraction("0.7") + a % b
    ),
    "max(a, b / 8, 0.1) - abs(min(a, -b))": lambda a, b, t, s: (
        max(a, Fraction(b, 8), Fraction("0.1")) - abs(min(a, -b))
    ),
    "1 if a / 3 < b / 7 or 0.1 + 0.2 != 0.3 else 0": lambda a, b, t, s: int(a / 3 < Fraction(b, 7)),
    "a * 123456789012345678901": lambda a, b, t, s: a * 123456789012345678901,
    "year(t) * 10000 + month(t) * 100 + day(t)": lambda a, b, t, s: int(f"{t:%Y%m%d}"),
    "weekday(t) * 10000 + hour(t) * 100 + minute(t)": lambda a, b, t, s: int(f"{t:%u%H%M}"),
    "days_between(t, '2026-01-01')": lambda a, b, t, s: (date(2026, 1, 1) - t.date()).days,
    "s[-3:-1]": lambda a, b, t, s: s[-3:-1],
    "s[1:] if s.startswith(('1', '甲')) else s[-1]": lambda a, b, t, s: s[1:] if s[0] in "1甲" else s[-1],
    "int(s) if s.isdigit() else -len(s)": lambda a, b, t, s: int(s) if s.isdigit() else -len(s),
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    chance, folder = Random(1), tmp_path_factory.mktemp("rules")
    rows = [
        (
            Fraction(chance.randint(-999, 999), 100),
            chance.choice([-8, -3, -2, 1, 2, 6, 60]),
            datetime(1960, 2, 28) + timedelta(minutes=chance.randrange(50_000_000)),
            "".join(chance.choices("012甲", k=chance.randint(1, 5))),
        )
        for _ in range(300)
    ]
    lines = [f"{n},{float(a):.2f},{b},{t},{s}" for n, (a, b, t, s) in enumerate(rows)]
    (folder / "客户.csv").write_text("\n".join(["编号,a,b,t,s", *lines]), encoding="utf-8")
    (folder / "log.csv").write_text("编号,on,n\n0,2026-03-01,999999999\n", encoding="utf-8")
    values = "".join(f'"值{n}" = "{formula}"\n' for n, formula in enumerate(FORMULAS))
    (folder / "rules.toml").write_text(
        f'{HEAD}[totals]\nbig = "sum(n * n * n)"\n[bill]\n{values}last = "big"\n[output]\namount = "last"',
        encoding="utf-8",
    )
    return folder, rows


def test_sql_computes_exactly(cases):
    folder, rows = cases
    bills = rules.run(folder / "rules.toml", folder, "2026-03").bills
    for bill, row in zip(bills, rows, strict=True):
        assert [*bill.values()][1:-1] == [right(*row) for right in FORMULAS.values()]
    assert bills[0]["last"] == 999999999**3


def test_z3_computes_the_same(cases):
    folder, rows = cases
    book = Rulebook(folder / "rules.toml")
    prover, columns = proving.Prover(book), [each.value.term for each in book.accounts.columns.values()][1:]
    for a, b, t, s in rows[:6]:
        stored = (int(a * 100), b, days(t) * DAY + (60 * t.hour + t.minute) * 60_000_000, s)
        pinned = [term("==", column, value) for column, value in zip(columns, stored, strict=True)]
        for value, right in zip(book.values["bill"].values(), FORMULAS.values(), strict=False):
            model = prover.example(term("and", *pinned, term("==", value.typed.term, value.typed.term)))
            assert value.typed.plain(prover.stored(model, value.typed.term)) == right(a, b, t, s)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "and paging",
            "and pagign",
            r'\[bill.fee\] rule "pager": there is no name "pagign"; did you mean "paging"',
        ),
        ("== 'long'", "== 'lnog'", 'rule "long": there is no choice "lnog"'),
        ('set = "40"', "set = \"'forty'\"", 'rule "cut": a number and text don\'t mix'),
        ("texts > 100", "texts", '"texts" is a number, where a condition is needed'),
        ("texts > 100", "texts = 100", "to compare, write =="),
        (
            "0.15 * ceil(seconds / 60)",
            "0.15 * seconds / 60",
            'rule "local": it divides, so it must say how to round',
        ),
        ('"30"', '"usage * 10% + 2"', "write 10 percent as 0.10"),
        ("not roaming", "at >= 2026-03-02", "write a date as"),
        ('amount = "due"', "", '"amount" must name'),
        ("round_half_up", "round", "which way a half goes"),
        ('"0.10" }', "\"__import__('os').getcwd()\" }", "not something that a rule can say"),
        ('"0.10" }', '"1e9" }', "not something that a rule can say"),
        ('["cut"]', '["cot"]', 'no rule "cot"; did you mean "cut"'),
        ('overrides = ["cut"]', 'override = ["cut"]', 'no key "override"'),
        ('set = "base_fee"', 'set = "base_fee", overrides = ["pager"]', "override each other in a circle"),
        ('set = "base_fee"', 'set = "due"', "depend on each other in a circle"),
        ('set = "base_fee"', 'set = "price"', "belongs to single records"),
        ("from = 2026-02-01", 'from = "2026-02-01"', "a date without quotes"),
        ("not roaming", "at < period", "take the day of the time"),
        ("(number, callee)", "callee", "one value for each of its 2 columns"),
        ("sum(charge)", "charge", r"\[totals\] usage: a total is sum"),
        ('"decimal(2)"', '"float"', 'column base_fee: there is no type "float"'),
        ("blank = 0", "blank = -1", '"blank" in column seconds is negative'),
        ("version = 2", "version = 3", "version = 1 or version = 2"),
        ("[output]", "[output", "not valid TOML"),
    ],
)
def test_a_fault_in_a_rule_is_named_before_any_data_is_read(tmp_path, old, new, words):
    with pytest.raises(rules.RuleError, match=words):
        rules.run(tariff_with(tmp_path, (old, new)), tmp_path / "no such folder", "2026-03")


def test_the_example_is_sound():
    done = command("rules", "check", TARIFF, "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, {"sound": True, "findings": []})


def test_a_clash_comes_with_a_record_that_shows_it(tmp_path):
    book = tariff_with(tmp_path, ('"base", "cut", "pager"', '"cut"'))
    [finding] = rules.check(book)
    assert (finding.kind, finding.rules) == ("clash", ("pager", "ends_in_4"))
    example = finding.example
    row = ",".join(str(example[name]) for name in ("number", "joined", "base_fee", "paging"))
    (tmp_path / "subscribers.csv").write_text(f"number,joined,base_fee,paging,vpn\n{row},no")
    for name in ("family.csv", "usage.csv"):
        (tmp_path / name).write_text((DATA / name).read_text().splitlines()[0])
    with pytest.raises(rules.NoWinnerError, match="clash"):
        rules.run(book, tmp_path, f"{example['period']:%Y-%m}")


def test_a_day_between_two_ranges_is_a_gap(tmp_path):
    later = 'later = { from = 2026-03-16, when = "kind == \'sms\'", set = "0.08" }\nsms = { from = 2020-01-01, before = 2026-03-15, '
    findings = rules.check(tariff_with(tmp_path, ("sms = { ", later)))
    assert [(each.kind, each.example["kind"]) for each in findings] == [("gap", "sms")] * 2
    assert findings[0].example["at"] < datetime(2020, 1, 1) and findings[1].example["at"].date() == date(
        2026, 3, 15
    )


def test_rules_that_can_never_win(tmp_path):
    book = tariff_with(tmp_path, (" and paging", ""), ("texts > 100", "texts < 0"))
    cut, credit = rules.check(book)
    assert (cut.kind, cut.rules, cut.example["base_fee"]) == ("never wins", ("cut",), 50)
    assert (credit.kind, credit.rules, credit.example) == ("never wins", ("texts_101_to_110",), {})


def test_a_bill_rule_dated_inside_a_period_says_when_it_takes_effect(tmp_path):
    book = tariff_with(tmp_path, ("cut = { from = 2026-02-01", "cut = { from = 2026-03-15"))
    done = rules.run(book, DATA, "2026-03")
    assert done.bills[0]["fee"] == 50 and "takes effect with the bills for 2026-04" in done.warnings[0]
    assert [each.message for each in rules.check(book)] == done.warnings


def test_what_cannot_be_decided_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "EFFORT", 50_000)
    cubes = 'x = { set = "0" }\ny = { when = "b > 0 and n > 0 and len(s) > 0 and b * b * b + n * n * n == len(s) * len(s) * len(s)", set = "1" }'
    (tmp_path / "hard.toml").write_text(f'{HEAD}[record.v]\n{cubes}\n[bill]\ndue = "a"', encoding="utf-8")
    assert {each.kind for each in rules.check(tmp_path / "hard.toml")} == {"undecided"}
