"""Reads one column's cells, however a person or a spreadsheet spelt them, into the integers of `terms`."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property

from cluegrid.errors import closest
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language.schema import Column
from cluegrid.rules.language.terms import DAY, EPOCH, NO_END, YEARS, days

ENDLESS = "no end"
LARGEST = 10**18 - 1
YES = ("true", "1", "yes", "y", "t", "1.0", "是", "真", "有", "✓", "√")
NO = ("false", "0", "no", "n", "f", "0.0", "否", "假", "无", "不是")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:end]: n for n, name in enumerate(_MONTHS.split(), 1) for end in (3, 4, None)}
_MOMENT = re.compile(
    r"(?P<day>.+?)(?:(?:[ t,]+|(?<=日))(?P<zh>上午|下午)? ?"
    r"(?P<h>\d\d?)[:时](?P<m>\d\d)分?(?::?(?P<s>\d\d)秒?(?:[.,](?P<f>\d{1,9}))?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|[+-]\d\d(?::?\d\d)?)?)?"
)
_ISO = re.compile(r"(?:19|2\d)\d\d-\d\d-\d\d[ t](?:[01]\d|2[0-3]):\d\d:\d\d")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d\b)")
_NAMED = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th)?[ -]([a-z]+)\.?|([a-z]+)\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](\d{4})"
)
_NUMBERS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?"),
}


class BadCellError(Exception):
    """Its message follows the cell's own text."""


class CellReader:
    """`everything` gives the whole column, for when one cell alone is ambiguous."""

    def __init__(
        self, column: Column, everything: Callable[[], Iterable[str]], expects_points: bool = True
    ) -> None:
        self.expects_points = expects_points
        self.column = column
        self.everything = everything
        self.choices = {_folded(choice): choice for choice in column.value.choices or ()}

    def check_blank(self) -> None:
        try:
            if self.column.blank is not None:
                self.read(self.column.blank)
        except BadCellError as error:
            raise RuleError(f'"blank" in column {self.column.name} {error}') from None

    def read(self, cell: str) -> int | str:
        kind = self.column.type
        if "\0" in cell:
            raise BadCellError("has a null character")
        if kind in ("text", "id"):
            return unicodedata.normalize("NFC", cell) if kind == "text" else _identifier(cell)
        text = _folded(cell)
        if text == self.column.blank == ENDLESS and kind not in ("choice", "bool"):
            return {"date": days(NO_END), "datetime": days(NO_END) * DAY}.get(kind, LARGEST)
        if kind == "choice":
            if cell not in self.choices.values() and text not in self.choices:
                guess = closest(text, self.choices.values())
                raise BadCellError(
                    f"is not one of {', '.join(self.choices.values())}"
                    + (f'; did you mean "{guess}"?' if guess else "")
                )
            return cell if cell in self.choices.values() else self.choices[text]
        if kind == "bool":
            if text not in YES + NO:
                raise BadCellError("is neither yes nor no")
            return int(text in YES)
        if kind in ("date", "datetime"):
            moment = self._moment(text)
            return days(moment) if kind == "date" else (moment - EPOCH) // timedelta(microseconds=1)
        return self._number(text)

    def _number(self, text: str) -> int:
        if re.fullmatch(r"-?\d(\.\d{1,20})?e[-+]?\d\d?", text):
            text = format(Decimal(text), ".40f")  # so many places that the point is not in doubt
        sign, digits = _signed(text)
        readings = _readings(digits)
        if len({*readings.values()}) > 1:
            point = self.column.point or self._point or self._point_by_places(digits)
            if point is None:
                raise BadCellError(
                    'is ambiguous, as the mark may set off thousands: give the column point = "." or ","'
                )
            readings = {point: readings[point]}
        if not readings:
            raise BadCellError("is not a number")
        (units, fraction), places = next(iter(readings.values())), self.column.value.places
        if len(fraction) > places:
            raise BadCellError(
                f"has more than {places} decimal places" if places else "is not a whole number"
            )
        if len(units) + places > 18:
            raise BadCellError("is too large")
        number = sign * int(units + fraction.ljust(places, "0") or 0)
        if number < 0 and self.column.type == "count":
            raise BadCellError("is negative")
        return number

    @cached_property
    def _marks(self) -> tuple[set[str], bool]:
        """The decimal marks that the column shows beyond doubt, and whether it has any comma."""
        cells = [*self.everything()]
        readings = (_readings(_signed(_folded(cell))[1]) for cell in cells)
        return {mark for each in readings if len(each) == 1 for mark in each}, any(
            "," in cell for cell in cells
        )

    @property
    def _point(self) -> str | None:
        """The decimal mark that the other cells show; with no comma at all, a full stop if that fits."""
        marks, has_comma = self._marks
        if marks == {"."} or (marks == {","} and not self.expects_points):
            return next(iter(marks))
        return "." if self.expects_points and not has_comma and self.column.value.places > 2 else None

    def _point_by_places(self, digits: str) -> str | None:
        """ "10,800" has three places too many to be 10.8, in a file whose decimal mark is no comma."""
        usual, other = (".", ",") if self.expects_points else (",", ".")
        is_grouped = other in digits and self.column.value.places < 3 and other not in self._marks[0]
        return usual if is_grouped else None

    def _moment(self, text: str) -> datetime:
        if _ISO.fullmatch(text):  # the usual case, and several times faster
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        match = _MOMENT.fullmatch(text[:80])
        if match is None:
            raise BadCellError("is not a date")
        hour, half = int(match["h"] or 0), match["half"] or match["zh"]
        hour = hour % 12 + 12 * (half in ("pm", "下午")) if half and hour <= 12 else hour
        clock = (hour, int(match["m"] or 0), int(match["s"] or 0), int((match["f"] or "").ljust(6, "0")[:6]))
        try:
            year, month, day = self._day(match["day"])
            moment = datetime(year, month, day, *clock)
            if year not in YEARS:
                raise BadCellError(f"is not in the years {YEARS[0]} to {YEARS[-1]}")
            if not match["zone"]:
                return moment
            if self.column.zone is None:
                raise BadCellError(
                    'has a time zone: give the column the one to bill in, as in zone = "+08:00"'
                )
            offset = "+00" if match["zone"] in ("z", "utc") else match["zone"]
            return (
                datetime.fromisoformat(moment.isoformat() + offset)
                .astimezone(self.column.zone)
                .replace(tzinfo=None)
            )
        except ValueError:
            raise BadCellError("is not a real date or time") from None

    def _day(self, text: str) -> tuple[int, int, int]:
        if match := _YEAR_FIRST.fullmatch(text):
            return int(match[1]), int(match[2] or match[4]), int(match[3] or match[5])
        if (match := _NAMED.fullmatch(text)) and (month := _MONTH_NUMBERS.get(match[2] or match[3])):
            return int(match[5]), month, int(match[1] or match[4])
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            raise BadCellError("looks like a spreadsheet's day number: format the column as dates")
        if not (match := _YEAR_LAST.fullmatch(text)):
            raise BadCellError("is not a date with its year in full, such as 2026-03-01")
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if len(match[4]) == 2:
            if not self.column.order:
                raise BadCellError('has a short year: give the column order = "dmy" or "mdy"')
            year += 1900 if year >= 69 else 2000
        order = self.column.order or ("dmy" if match[2] == "." or first == second else self._order)
        if order is None:
            raise BadCellError(
                'is ambiguous: give the column order = "dmy" or "mdy", or write the year first'
            )
        return (year, second, first) if order == "dmy" else (year, first, second)

    @cached_property
    def _order(self) -> str | None:
        """Day or month first, if the column shows one and not the other."""
        dates = (match for cell in self.everything() if (match := _YEAR_LAST.match(_folded(cell))))
        orders = {order for m in dates for order, part in (("dmy", m[1]), ("mdy", m[3])) if int(part) > 12}
        return orders.pop() if len(orders) == 1 else None


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().strip()


def _identifier(cell: str) -> str:
    """Without the quote or the .0 that a spreadsheet adds."""
    if cell.isascii() and cell.isalnum():
        return cell
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", cell):
        raise BadCellError("has been rounded by a spreadsheet: save the column as text")
    return re.sub(r'^\'|^="(.*)"$|^(\d+)\.0$', r"\1\2", unicodedata.normalize("NFKC", cell))


def currency_of(cell: str) -> str | None:
    sign = re.search("[$¥€£元]", _folded(cell))
    return sign and sign[0].replace("元", "¥")


def _signed(text: str) -> tuple[int, str]:
    bare = re.sub(r"^([-+−]?) ?[$¥€£] ?| ?[€元]$", r"\1", text)
    return -1 if bare.startswith(("-", "−")) else 1, re.sub("^[-+−]", "", bare)


def _readings(digits: str) -> dict[str, tuple[str, str]]:
    """The units and the fraction, for each decimal mark under which it is a number."""
    matches = {mark: pattern.fullmatch(digits[:60]) for mark, pattern in _NUMBERS.items()}
    return {
        mark: (re.sub(r"\D", "", match[1]).lstrip("0"), (match[2] or "").rstrip("0"))
        for mark, match in matches.items()
        if match and (match[1] or match[2]) and len(digits) <= 60
    }
