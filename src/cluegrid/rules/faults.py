"""What can go wrong in billing."""

from cluegrid.errors import CluegridError, InputError


class RuleError(InputError):
    """A fault in a rule file, found before any data is read."""


class DataError(InputError):
    """Faults in a table, each with its file, row and column. `line` and `column` are the first one's."""

    def __str__(self) -> str:
        return self.message


class NoWinnerError(CluegridError):
    """For some record or bill, rules clash, none applies, or the winner can't be computed."""


MOST_FAULTS = 10


def raise_all(faults: list[DataError]) -> None:
    if faults:
        lines = [fault.message for fault in faults[:MOST_FAULTS]] + ["and more"] * (len(faults) > MOST_FAULTS)
        raise DataError("\n".join(lines), faults[0].line, faults[0].column)
