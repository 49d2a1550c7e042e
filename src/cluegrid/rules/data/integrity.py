"""Checks that look at a table's rows together: keys, owners, and rows that are no data."""

from cluegrid.rules.data.loader import Loader
from cluegrid.rules.data.sql import column_name, text_literal
from cluegrid.rules.faults import MOST_FAULTS, DataError, raise_all
from cluegrid.rules.language.schema import Column
from cluegrid.rules.language.terms import shown

_TOTALS = ("total", "totals", "grand total", "subtotal", "sub-total", "sum", "合计", "总计", "小计", "共计")


def check_unique(loader: Loader, rows: str, numbered: str, columns: tuple[Column, ...]) -> None:
    """`rows` and `numbered` are the same, but only the second need know its lines."""
    names = ", ".join(column_name(column.value.term) for column in columns)
    database = loader.database
    if not database.rows(
        f"SELECT 1 FROM {rows} GROUP BY {names} HAVING count(*) > 1 LIMIT 1", "checking keys"
    ):
        return
    repeats = (
        f"SELECT line, min(line) OVER (PARTITION BY {names}) AS first, {names} FROM {numbered} "
        "QUALIFY line > first"
    )
    faults = []
    for line, first, *cells in database.rows(f"{repeats} ORDER BY line LIMIT {MOST_FAULTS + 1}"):
        key = ", ".join(shown(column.value.plain(cell)) for column, cell in zip(columns, cells, strict=True))
        faults.append(loader.fault(line, columns[0], f'"{key}" is also in row {first}'))
    raise_all(faults)


def strangers(loader: Loader, rows: str, accounts: Loader) -> list[tuple[DataError, bool]]:
    """Rows whose account is unknown, and whether it seems to have lost its zeros: those come first."""
    assert loader.table.account is not None and accounts.table.account is not None
    owner, key = (
        column_name(each.table.account.value.term) for each in (loader, accounts) if each.table.account
    )
    keys = f"(SELECT {key} FROM {accounts.stored})"
    lost = " OR ".join(f"'{'0' * zeros}' || {owner} IN {keys}" for zeros in (1, 2, 3))
    unknown = f"SELECT line, {owner}, {lost} AS lost FROM (FROM {rows} WHERE {owner} NOT IN {keys})"
    return [
        (
            loader.fault(
                line,
                loader.table.account,
                f'there is no account "{name}"' + ": its leading zeros seem lost" * is_lost,
            ),
            is_lost,
        )
        for line, name, is_lost in loader.database.rows(
            f"{unknown} ORDER BY lost DESC, line LIMIT {MOST_FAULTS + 1}"
        )
    ]


def total_rows(accounts: Loader) -> list[str]:
    """A last row called "Total" stops the run. Anywhere else it may be a name, and gets a warning."""
    words, warnings = ", ".join(map(text_literal, _TOTALS)), []
    for column in accounts.columns:
        if column.type in ("id", "text"):
            name, table = column_name(column.value.term), accounts.stored
            found = (
                f"SELECT line, {name}, line = (SELECT max(line) FROM {table}) FROM {table} "
                f"WHERE rtrim(lower({name}), ':：') IN ({words})"
            )
            for line, cell, is_last in accounts.database.rows(f"{found} ORDER BY line DESC LIMIT 3"):
                fault = accounts.fault(line, column, f'"{cell}" looks like a total, and no account')
                if is_last and column is accounts.table.account:
                    raise DataError(f"{fault.message}: delete the row", line, fault.column)
                warnings.append(f"{fault.message}, but it gets a bill")
    return warnings
