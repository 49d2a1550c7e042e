"""The days that are billed."""

import re
from calendar import monthrange
from datetime import date

from cluegrid.errors import InputError
from cluegrid.rules.language.terms import YEARS, Term, Typed, days, given, term

FIRST, LAST = given("period", "period"), given("period", "period_end")
NAMES = {
    "period": Typed("date", FIRST),
    "period_end": Typed("date", LAST),
    "period_days": Typed("number", term("+", term("-", LAST, FIRST), 1)),
}


def within(day: Term) -> Term:
    return term("and", term(">=", day, FIRST), term("<=", day, LAST))


def days_of(period: str) -> range:
    try:
        first, last = _ends(str(period).strip())
    except ValueError:
        raise InputError(
            f'the period "{period}" should be as in 2026-03, 2026-Q1, 2026 or 2026-03-15..2026-04-14'
        ) from None
    if first > last:
        raise InputError(f'the period "{period}" ends before it starts')
    return range(days(first), days(last) + 1)


def _ends(period: str) -> tuple[date, date]:
    """Each end of a span may itself be a day, a month, a quarter or a year."""
    start, dots, end = period.partition("..")
    return _span(start.strip())[0], _span(end.strip() if dots else start)[1]


def _span(text: str) -> tuple[date, date]:
    match = re.fullmatch(
        r"(\d{4})(?:年|[-/.年]? ?[qQ]([1-4])|[-/.年]?(\d\d?)月?|[-/.年](\d\d?)[-/.月](\d\d?)日?)?", text
    )
    if not match or int(match[1]) not in YEARS:
        raise ValueError(text)
    year, quarter, month = int(match[1]), match[2], match[3]
    if match[5]:
        return (date(year, int(match[4]), int(match[5])),) * 2
    first, last = (
        (3 * int(quarter) - 2, 3 * int(quarter)) if quarter else (int(month),) * 2 if month else (1, 12)
    )
    return date(year, first, 1), date(year, last, monthrange(year, last)[1])


def is_a_month(period: range) -> bool:
    first = NAMES["period"].plain(period.start)
    return period == days_of(f"{first:%Y-%m}")
