"""A workbook's sheets as rows."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from cluegrid.errors import need
from cluegrid.rules.faults import DataError

_PADDING = re.compile(rb'formatCode="00+"')
_UNSAVED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_SAMPLED = 100  # rows that show a column's format


class Workbook:
    """calamine reads the values. Formats and formulas, which seldom matter, are looked for apart."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.calamine = need("python_calamine", "rules")
        try:
            with self.calamine.CalamineWorkbook.from_path(path) as book:
                kinds = self.calamine.SheetTypeEnum
                titles = [each.name for each in book.sheets_metadata if each.typ == kinds.WorkSheet]
                self.sheets = {
                    title: book.get_sheet_by_name(title, load_merged_cells=False) for title in titles
                }
        except (self.calamine.CalamineError, OSError) as error:
            raise DataError(f"{path} is not a workbook that can be read: {error}") from None

    def rows(self, title: str) -> Iterator[list[Any]]:
        """From the first row, and the first column that has anything."""
        sheet = self.sheets[title]
        return iter(sheet.iter_rows() if sheet.height else ())

    def first_column(self, title: str) -> int:
        return int((self.sheets[title].start or (0, 0))[1])

    def paddings(self, title: str) -> dict[int, int]:
        """For each column with a format such as 00000, the width to which that fills numbers with zeros."""
        with zipfile.ZipFile(self.path) as parts:
            if not any(
                _PADDING.search(parts.read(name)) for name in parts.namelist() if name.endswith("styles.xml")
            ):
                return {}
        cells = (
            cell
            for row in islice(self._cells(title, results=True), _SAMPLED)
            for cell in row
            if cell.data_type == "n"
        )
        return {
            cell.column - 1: len(cell.number_format)
            for cell in cells
            if re.fullmatch("00+", cell.number_format or "")
        }

    def check_formulas(self, title: str, columns: list[int]) -> None:
        """One with no saved result would pass for an empty cell."""
        with zipfile.ZipFile(self.path) as parts:
            if not any(_has_unsaved(parts, name) for name in parts.namelist() if "worksheets/" in name):
                return
        for results, formulas in zip(
            self._cells(title, results=True), self._cells(title, results=False), strict=False
        ):
            for at, (cell, formula) in enumerate(zip(results, formulas, strict=False)):
                if (
                    at in columns
                    and formula.data_type == "f"
                    and cell.value is None
                    and cell.data_type == "n"
                ):
                    where = f"{self.path}, row {formula.row}, column {at + 1}"
                    raise DataError(
                        f"{where}: the formula has no saved result: open and save the workbook", formula.row
                    )

    def _cells(self, title: str, results: bool) -> Iterator[Any]:
        with warnings.catch_warnings(action="ignore"):
            book = need("openpyxl", "rules").load_workbook(self.path, read_only=True, data_only=results)
        with closing(book):
            book[title].reset_dimensions()  # some programs write them wrongly, and rows would be lost
            yield from book[title].iter_rows()


def _has_unsaved(parts: zipfile.ZipFile, name: str) -> bool:
    with parts.open(name) as stream:
        tail = b""
        while block := stream.read(1 << 20):
            if _UNSAVED.search(tail + block):
                return True
            tail = block[-32:]
    return False
