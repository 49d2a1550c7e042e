"""Bills from the example tariff, and the data as people save it."""

import csv
import hashlib
import json
import re
import shutil
import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal

import duckdb
import openpyxl
import pytest
import tariff_by_hand
from commands import run as command
from phone_tariff import DATA, TARIFF, edit, tariff_with
from tariff_data import write_data
from texts import ROOT

from cluegrid import InputError, rules

BILLS = """number,fee,usage,credit,bonus,due
05550101,40.00,0.45,0.00,0.00,40.45
05550102,45.00,2.88,0.00,0.00,47.88
05550104,0.00,10.40,0.40,0.00,10.00
05550114,80.00,200.40,0.00,30.00,250.40
05556677,30.00,0.60,0.00,0.00,30.60
05550109,18.50,0.00,0.00,0.00,18.50
"""


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(DATA, tmp_path / "data [1]'s")


def billed(data, book=TARIFF):
    rules.run(book, data, "2026-03", out=data / "bills.csv")
    return (data / "bills.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("month", [1, 2, 3, 4])
def test_every_bill_is_that_of_a_plain_decimal_loop(tmp_path, month):
    write_data(tmp_path, subscribers=60, records=20_000, seed=month)
    expected = tariff_by_hand.bills(tmp_path, date(2026, month, 1))
    for audit in (None, tmp_path / "audit.csv"):
        assert [
            [*bill.values()] for bill in rules.run(TARIFF, tmp_path, f"2026-0{month}", audit=audit).bills
        ] == expected
    if month == 3:
        assert {bill[3] for bill in expected} > {0, 1} and {bill[4] for bill in expected} == {0, 30}


def test_the_bonus_starts_at_exactly_200_after_credit(data):
    texts = "".join("05550109,2026-03-02,sms,,,no\n" for _ in range(111))
    for minutes, bonus in ((1265, "0.00"), (1266, "30.00")):  # 189.90 + 11.10 - 1.00
        (data / "usage.csv").write_text(
            f"number,at,kind,callee,seconds,roaming\n{texts}05550109,2026-03-02,local,1,{60 * minutes},no\n"
        )
        assert billed(data).splitlines()[-1].split(",")[3:5] == ["1.00", bonus]


def test_the_command_writes_bills_an_audit_and_a_summary(data):
    done = command(
        "rules",
        "run",
        TARIFF,
        "--data",
        data,
        "--period",
        "2026-03",
        "--out",
        data / "b.csv",
        "--audit",
        data / "a.csv",
    )
    assert (done.returncode, (data / "b.csv").read_text()) == (0, BILLS)
    assert (
        "6 bills" in done.stdout and "397.83" in done.stdout and "114 in the period, 2 outside" in done.stdout
    )
    audit = [*csv.DictReader((data / "a.csv").read_text().splitlines())]
    assert (len(audit), audit[0]["sha256"]) == (1 + 114 + 6, hashlib.sha256(TARIFF.read_bytes()).hexdigest())
    [row] = [row for row in audit if (row["stage"], row["row"]) == ("record", "5")]
    assert (row["record.charge"], row["record.charge.rule"]) == ("0.08", "family")


def respelt(pattern):
    def respell(match):
        return (
            '"'
            + format(
                datetime.fromisoformat(match[0]),
                pattern if " " in match[0] else pattern.split(" %")[0] if "%b" not in pattern else "%d %b %Y",
            )
            + '"'
        )

    return lambda text: re.sub(r"\d{4}-\d\d-\d\d( [\d:]+)?", respell, text)


def in_chinese(text):
    return text.replace("yes", "是").replace(",no", ",否")


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace(",", ";").replace(".", ","), "utf-8"),
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: text.replace(",", "\t"), "utf-16"),
        (in_chinese, "gb18030"),
        (lambda text: "Relevé de mars\n\n" + text, "cp1252"),
        (lambda text: text.replace("\n", "\n\n,,\n", 2) + " \n", "utf-8"),
        (lambda text: text.upper().replace("BASE_FEE", "Base Fee"), "utf-8"),
        (lambda text: text.replace("yes", "True").replace(",no", ",0"), "utf-8"),
        (lambda text: text.replace(",", " , ").replace("\n", ",\n"), "utf-8"),
        (lambda text: re.sub(r"\b(0555\d+)", r"'\1", text).replace(",0,", ",,"), "utf-8"),
        (lambda text: text.replace("18.50", "1.850E+01"), "utf-8"),
        (respelt("%d/%m/%Y %H:%M"), "utf-8"),
        (respelt("%m/%d/%Y %I:%M:%S %p"), "utf-8"),
        (respelt("%Y年%m月%d日 %H:%M:%S"), "utf-8"),
        (respelt("%d %b %Y %H:%M"), "utf-8"),
    ],
    ids=range(15),
)
def test_however_the_files_were_saved_the_bills_are_the_same(data, change, encoding):
    for path in data.iterdir():
        edit(path, change, encoding)
    assert billed(data) == BILLS


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_file_may_be_ascii_for_megabytes(data, encoding):
    header, *rows = (data / "usage.csv").read_text().splitlines()
    padding = [" " * 1000] * 3000
    (data / "usage.csv").write_bytes("\n".join([header, *padding, *map(in_chinese, rows)]).encode(encoding))
    assert billed(data) == BILLS


def test_binary_data_is_called_so(data):
    (data / "usage.csv").write_bytes(bytes(range(256)) * 20)
    with pytest.raises(rules.DataError, match=r"usage\.csv: this is binary data"):
        billed(data)
    with pytest.raises(rules.RuleError, match=r"usage\.csv: this is binary data"):
        rules.check(data / "usage.csv")


def test_workbooks_and_parquet(data):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    header, *rows = csv.reader((data / "subscribers.csv").read_text().splitlines())
    for row in (
        ["March"],
        [],
        header,
        *([int(n), date.fromisoformat(d), float(f), p == "yes", v] for n, d, f, p, v in rows),
    ):
        sheet.append(row)
    for (cell,) in sheet["A4:A9"]:
        cell.number_format = "00000000"
    book.save(data / "subscribers.xlsx")
    duckdb.read_csv(str(DATA / "usage.csv")).write_parquet(str(data / "usage.parquet"))
    with pytest.raises(rules.DataError, match="has both"):
        billed(data)
    for name in ("subscribers.csv", "usage.csv"):
        (data / name).unlink()
    assert billed(data) == BILLS
    assert rules.why(TARIFF, data, "2026-03", "05556677").totals == {"usage": Decimal("0.60"), "texts": 0}


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("usage", ",61,", ",6l,", 'usage.csv, row 4, column 5 "seconds": "6l" is not a number'),
        ("usage", ",61,", ",61.5,", "is not a whole number"),
        ("usage", ",61,", ",-61,", "is negative"),
        ("usage", ",61,", ",,", 'row 4, column 5 "seconds": the cell is empty'),
        ("usage", ",61,", ",1.000,", "is ambiguous"),
        ("usage", ",61,no", ",61", "row 4: 5 cells, but the header has 6"),
        ("usage", ",61,no", ",61,maybe", "neither yes nor no"),
        ("usage", "long", "lnog", 'did you mean "long"'),
        ("usage", "2026-02-28", "2026-02-30", "row 2, column 2"),
        ("usage", "2026-03-03 08:15:10", "2026-03-03T08:15:10Z", "has a time zone"),
        ("usage", "2026-03-03 08:15:10", "03/04/2026 08:15", 'order = "dmy"'),
        ("usage", "05550114", "05550999", 'row 9, column 1 "number": there is no account "05550999"'),
        ("usage", "05559000", "5.56E+06", "rounded by a spreadsheet"),
        ("usage", "seconds", "secs", 'no column "seconds"; is it "secs"'),
        ("usage", ",05550104,61", ',"05550104,61', "row 4: not valid CSV"),
        ("family", "05556677", "5556677", "leading zeros"),
        ("subscribers", "18.50", "18.505", "is ambiguous|more than 2 decimal places"),
        ("subscribers", "05550109", "05550101", 'row 7, column 1 "number": "05550101" is also in row 2'),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_written(data, name, old, new, words):
    edit(data / f"{name}.csv", lambda text: text.replace(old, new, 1))
    (data / "bills.csv").write_text("old")
    with pytest.raises(rules.DataError, match=words):
        rules.run(TARIFF, data, "2026-03", out=data / "bills.csv")
    assert ((data / "bills.csv").read_text(), len([*data.iterdir()])) == ("old", 4)


@pytest.mark.parametrize(("name", "old"), [("usage", ",05559000,"), ("family", ",05559000")])
def test_a_lookup_that_lost_its_zeros_gets_a_warning(data, name, old):
    edit(data / f"{name}.csv", lambda text: text.replace(old, old.replace(",0", ",")))
    [warning] = rules.run(TARIFF, data, "2026-03").warnings
    assert "in family but for leading zeros" in warning and "05550102" in warning


METER = """version = 1
tables.a = { key = "id", columns = { id = "id" } }
tables.u = { account = "id", date = "at", columns = { id = "id", at = "date", x = { type = "decimal(3)", blank = 0 } } }
totals.used = "sum(x)"
bill.due = "used"
"""


@pytest.mark.parametrize(
    ("usage", "outcome"),
    [
        ("id,at,x\nA,2026-03-02,1.234", "1.234"),
        ("id;at;x\nA;2026-03-02;1.234\nA;2026-03-02;0,5", "1234.500"),
        ("id;at;x\nA;2026-03-02;1.234", "is ambiguous"),
        ('id,at,x,note\nA,2026-03-02,1,"two,\nlines"', "1.000"),
        ('id,at,x,note\nA,2026-03-02,1,"5 inch\nA,2026-03-02,4,c"', "not closed"),
        ([1.234, "2,5", 0.1 + 0.2], "4.034"),
        (["=1+2"], "no saved result"),
    ],
    ids=range(7),
)
def test_an_amount_is_never_misread(tmp_path, usage, outcome):
    (tmp_path / "r.toml").write_text(METER)
    (tmp_path / "a.csv").write_text("id\nA\n")
    if isinstance(usage, str):
        (tmp_path / "u.csv").write_text(usage)
    else:
        book = openpyxl.Workbook()
        for row in (["id", "at", "x"], *(["A", date(2026, 3, 2), amount] for amount in usage)):
            book.active.append(row)
        book.save(tmp_path / "u.xlsx")
    if outcome[0].isdigit():
        assert str(rules.run(tmp_path / "r.toml", tmp_path, "2026-03").total) == outcome
    else:
        with pytest.raises(rules.DataError, match=outcome):
            rules.run(tmp_path / "r.toml", tmp_path, "2026-03")


def test_times_with_a_zone_are_billed_in_the_declared_one(data, tmp_path):
    edit(data / "usage.csv", lambda text: text.replace("2026-03-01 00:00:00", "2026-02-28T16:00:00Z"))
    assert (
        billed(
            data, tariff_with(tmp_path, ('at = "datetime"', 'at = { type = "datetime", zone = "+08:00" }'))
        )
        == BILLS
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            (', overrides = ["local"]', ""),
            r'usage.csv, row 11: the rules "local" and "lucky" of \[record.price\] clash.*\n.*05556677',
        ),
        (("long = { ", "long = { before = 2026-03-15, "), r"row 9: no rule of \[record.price\] applies"),
        (('"base", "cut", "pager"', '"cut"'), 'subscribers.csv, row 4: the rules "pager" and "ends_in_4"'),
        (('"0.10" }', '"ceil(1 / seconds)" }'), 'row 8: the rule "sms" .* divides by zero'),
    ],
)
def test_a_clash_or_a_gap_stops_the_run(data, tmp_path, change, words):
    with pytest.raises(rules.NoWinnerError, match=words):
        rules.run(
            tariff_with(tmp_path, change), data, "2026-03", out=data / "bills.csv", audit=data / "audit.csv"
        )
    assert len([*data.iterdir()]) == 3


def test_users_text_is_neither_sql_nor_a_formula(data, tmp_path):
    hostile = "=1+1'); DROP TABLE t_accounts; --"
    for path in data.iterdir():
        edit(path, lambda text: text.replace("05550101", hostile))
    book = tariff_with(
        tmp_path,
        ("sms = {", '"@x\'; --" = {'),
        ("kind != 'sms' and", "callee != \\\"'; --\\\" and kind != 'sms' and"),
    )
    assert billed(data, book) == BILLS.replace("05550101", "'" + hostile)
    rules.run(book, data, "2026-03", out=data / "b.xlsx", audit=data / "a.csv")
    cell = openpyxl.load_workbook(data / "b.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == (hostile, "s")
    cells = {cell for row in csv.reader((data / "a.csv").read_text().splitlines()) for cell in row}
    assert {cell for cell in cells if "--" in cell} == {"'" + hostile, "'@x'; --"}
    with pytest.raises(InputError, match="would be lost"):
        rules.run(book, data, "2026-03", out=data / "usage.csv")


def test_why_gives_winners_the_overridden_and_the_failed():
    statement = rules.why(TARIFF, DATA, "2026-03", "05550102")
    fee = next(each for each in statement.bill.decisions if each.name == "fee")
    assert (fee.value, fee.rule, fee.overridden) == (
        45,
        "pager",
        {"base": ["cut", "pager"], "cut": ["pager"]},
    )
    assert [(line.row, line.decisions[1].failed.get("family")) for line in statement.records] == [
        (5, None),
        (6, None),
        (7, ["not roaming"]),
        (8, ["kind != 'sms'"]),
    ]
    shown = command("rules", "why", TARIFF, "--data", DATA, "--period", "2026-01", "05550102").stdout
    assert "fee = 50.00 by base" in shown and "cut: failed from 2026-02-01" in shown
    with pytest.raises(InputError, match='did you mean "05550102"'):
        rules.why(TARIFF, DATA, "2026-03", "5550102")


def test_why_refuses_the_data_that_a_run_refuses(data):
    edit(data / "usage.csv", lambda text: text.replace("\n05550102", "\n5550102", 1))
    with pytest.raises(rules.DataError, match="leading zeros"):
        rules.why(TARIFF, data, "2026-03", "05550102")


def test_diff_names_only_the_rules_that_cause_a_change(tmp_path):
    new = tariff_with(tmp_path, ("0.60", "0.55"), (">= 200", ">= 10"))
    changes = {change.account: change for change in rules.diff(TARIFF, new, DATA, "2026-03")}
    assert [*changes] == ["05550102", "05550104", "05550114", "05556677"]
    assert changes["05550102"].causes == [rules.Cause("record", "price", "long", "long", 2, Decimal("-0.30"))]
    assert changes["05550104"].causes == [rules.Cause("bill", "bonus", "none", "heavy_use", 1, 30)]
    done = command("rules", "diff", TARIFF, new, "--data", DATA, "--period", "2026-03", "--json")
    assert json.loads(done.stdout)["changes"][1]["new"] == "-20.00"
    assert rules.diff(TARIFF, TARIFF, DATA, "2026-03") == []


def test_a_stored_rule_file_opens(data):
    assert billed(data, ROOT / "tests/stored/rules-1.toml") == BILLS


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_an_export_pasted_twice_stops_the_run(data, mark):
    edit(data / "usage.csv", lambda text: text + mark + text)
    with pytest.raises(rules.DataError, match=r"it repeats row 2, .* pasted twice"):
        billed(data)


def test_a_second_page_or_doubled_rows_get_a_warning(data):
    header, *rows = (data / "usage.csv").read_text().splitlines(keepends=True)
    (data / "usage.csv").write_text("".join([header, *rows[:3], header, *rows[3:]]))
    assert billed(data) == BILLS
    assert "row 5: the header comes again" in "".join(rules.run(TARIFF, data, "2026-03").warnings)
    (data / "usage.csv").write_text("".join([header, *rows, *rows]))
    assert "every record is there twice" in "".join(rules.run(TARIFF, data, "2026-03").warnings)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text.replace(",80", ",€80").replace(",30", ",$30"), r"both \$ and €"),
        (lambda text: text + "Total,2026-01-01,268.50,no,no\n", "looks like a total"),
        (lambda text: text + "合计,2026-01-01,268.50,no,no\n", "looks like a total"),
    ],
)
def test_mixed_currencies_and_a_total_stop_the_run(data, change, words):
    edit(data / "subscribers.csv", change)
    with pytest.raises(rules.DataError, match=words):
        billed(data)


def test_a_declared_encoding_is_used(data, tmp_path):
    edit(data / "subscribers.csv", lambda text: text.replace("base_fee", "тариф"), "koi8_r")
    header = ('base_fee = "decimal(2)"', 'base_fee = { type = "decimal(2)", header = "тариф" }')
    assert billed(data, tariff_with(tmp_path, header, ("key =", 'encoding = "koi8-r"\nkey ='))) == BILLS
    with pytest.raises(rules.DataError, match="it is not in utf-8, as its table says"):
        billed(data, tariff_with(tmp_path, header, ("key =", 'encoding = "utf-8"\nkey =')))


@pytest.mark.parametrize("cell", ['"10,800"', "10 800", "10800.0"])
def test_a_whole_number_may_have_a_mark_of_thousands(data, cell):
    (data / "usage.csv").write_text(
        f"number,at,kind,callee,seconds,roaming\n05550109,2026-03-02,local,1,{cell},no\n"
    )
    assert billed(data).splitlines()[-1].split(",")[2] == "27.00"


@pytest.mark.parametrize("target", [{"out": "bills.pdf"}, {"out": "bills.xls"}, {"audit": "audit.xlsx"}])
def test_a_format_that_is_not_written_is_refused(tmp_path, target):
    with pytest.raises(InputError, match="can't be written in that format"):
        rules.run(TARIFF, DATA, "2026-03", **{key: tmp_path / name for key, name in target.items()})
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("encoding", "options", "words"),
    [
        ("utf-16", ["--out", "bills.csv"], "the temporary folder"),
        ("utf-8", ["--out", "bills.csv", "--audit", "audit.csv"], "the temporary folder"),
        ("utf-8", ["--out", "bills.xlsx"], "bills.xlsx"),
    ],
)
def test_a_full_disk_gets_one_clear_error(data, tmp_path, encoding, options, words):
    """A limit on the size of files stands in for it."""
    resource = pytest.importorskip("resource")
    write_data(data, subscribers=20, records=500)
    edit(data / "usage.csv", str, encoding)
    done = subprocess.run(
        [
            sys.executable,
            "-Bm",
            "cluegrid",
            "rules",
            "run",
            TARIFF,
            "--data",
            data,
            "--period",
            "2026-03",
            *options,
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3_000, 3_000)),
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1) and words in done.stderr
    assert [*tmp_path.iterdir()] == [data]


def test_the_first_rows_do_not_settle_a_spelling_that_later_ones_deny(data):
    def usage(*days):
        rows = (f"05550109,{day},local,1,60,no\n" for day in days)
        (data / "usage.csv").write_text("".join(["number,at,kind,callee,seconds,roaming\n", *rows]))
        return rules.run(TARIFF, data, "2026-03").records

    assert usage(*["3/3/2026"] * 150, "3/4/2026", "3/13/2026") == 152
    assert usage(*["3/3/2026"] * 150, "3/4/2026", "13/3/2026") == 151
    with pytest.raises(rules.DataError, match="ambiguous"):
        usage(*["3/13/2026"] * 150, "3/4/2026", "13/3/2026")
