"""Numbers that depend on the solution, for making clues in Python."""

from collections.abc import Callable

from cluegrid.model.builders import each_of
from cluegrid.model.category import POSITION, Numeric, Ref, exact
from cluegrid.model.clues import Clue, Comparison
from cluegrid.model.expansion import ALWAYS
from cluegrid.model.forms import Linear, Place, Sum, Term, Total, variable


class Amount:
    """Add, subtract and scale amounts; comparing two, or one with a number, gives a clue."""

    __slots__ = ("_sum",)

    def __init__(self, total: Sum) -> None:
        self._sum = total

    def __add__(self, other: "Amount | Numeric") -> "Amount":
        return Amount(self._sum.plus(_as_sum(other)))

    def __sub__(self, other: "Amount | Numeric") -> "Amount":
        return Amount(self._sum.plus(_as_sum(other), -1))

    def __rsub__(self, other: Numeric) -> "Amount":
        return Amount(_as_sum(other).plus(self._sum, -1))

    def __mul__(self, factor: Numeric) -> "Amount":
        return Amount(Sum(()).plus(self._sum, exact(factor)))

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: "Amount | Numeric") -> Clue:  # type: ignore[override]
        return self._compared("in", other)

    def __ne__(self, other: "Amount | Numeric") -> Clue:  # type: ignore[override]
        return ~self._compared("in", other)

    def __lt__(self, other: "Amount | Numeric") -> Clue:
        return self._compared("<", other)

    def __le__(self, other: "Amount | Numeric") -> Clue:
        return self._compared("<=", other)

    def __gt__(self, other: "Amount | Numeric") -> Clue:
        return self._compared(">", other)

    def __ge__(self, other: "Amount | Numeric") -> Clue:
        return self._compared(">=", other)

    __hash__ = None  # type: ignore[assignment]

    def _compared(self, comparison: Comparison, other: "Amount | Numeric") -> Clue:
        if isinstance(other, Amount):
            return Linear(self._sum.plus(other._sum, -1), comparison, (0,))
        return Linear(self._sum, comparison, (exact(other),))


def number_of(test: Callable[[Ref], Clue] | Ref, *, over: str | None = None) -> Amount:
    """How many entities have a shared value or pass a test; with `over`, how many of a category's values."""
    return _alone(Total(each_of(test, over)))


def sum_of(scale: str, test: Callable[[Ref], Clue] | Ref | None = None) -> Amount:
    """The sum on a scale of the entities that have a shared value or pass a test; by default, of all."""
    each = each_of((lambda _: ALWAYS) if test is None else test, None)
    return _alone(Total(each, Place(variable(each.name), scale)))


def place_of(value: Ref, scale: str = POSITION) -> Amount:
    """The position of a value's entity, or its number on a scale."""
    return _alone(Place(value, scale))


def _alone(term: Term) -> Amount:
    return Amount(Sum(((term, 1),)))


def _as_sum(amount: Amount | Numeric) -> Sum:
    return amount._sum if isinstance(amount, Amount) else Sum((), exact(amount))
