"""Exact arithmetic on terms. A quotient stays a fraction until a rule rounds it."""

from decimal import Decimal

from cluegrid.rules.language.terms import Term, Typed, constant, term

ROUNDINGS = ("floor", "ceil", "round_half_up", "round_half_even")
MOST_PLACES = 18


def number(value: Decimal) -> Typed:
    sign, digits, exponent = value.as_tuple()
    assert isinstance(exponent, int)
    whole = int("".join(map(str, digits))) * 10 ** max(0, exponent)
    return Typed("number", constant(-whole if sign else whole), max(0, -exponent))


def whole(value: Term) -> Typed:
    return Typed("number", value)


def aligned(*numbers: Typed) -> tuple[list[Term], int, Term | None]:
    """The numerators over common places and a common divisor, and those two."""
    places = max(each.places for each in numbers)
    divisors = [*dict.fromkeys(each.divisor for each in numbers if each.divisor)]
    tops = [
        _product(
            [
                each.term,
                constant(10 ** (places - each.places)),
                *(d for d in divisors if d is not each.divisor),
            ]
        )
        for each in numbers
    ]
    return tops, places, _product(divisors) if divisors else None


def add(op: str, a: Typed, b: Typed) -> Typed:
    tops, places, divisor = aligned(a, b)
    return Typed("number", term(op, *tops), places, divisor)


def multiply(a: Typed, b: Typed) -> Typed:
    divisors = [each.divisor for each in (a, b) if each.divisor]
    return Typed(
        "number", term("*", a.term, b.term), a.places + b.places, _product(divisors) if divisors else None
    )


def divide(a: Typed, b: Typed) -> Typed:
    top = _product([a.term, constant(10**b.places), b.divisor or constant(1)])
    if b.term.op != "constant":
        top, bottom = term("if", term("<", b.term, 0), term("-", 0, top), top), term("nonzero", _size(b.term))
    else:
        top, bottom = term("*", top, -1 if b.term.data < 0 else 1), constant(abs(b.term.data))
        for more in range(7):  # by 2, 8 or 100 the quotient is a decimal, and needs no rounding
            if 10**more % bottom.data == 0:
                return Typed("number", term("*", top, 10**more // bottom.data), a.places + more, a.divisor)
    return Typed("number", top, a.places, term("*", a.divisor or constant(1), bottom))


def rounded(how: str, value: Typed, places: int = 0) -> Typed:
    """Half up is away from zero, as in `decimal`."""
    top = term("*", value.term, 10 ** max(0, places - value.places))
    bottom = term("*", value.divisor or constant(1), 10 ** max(0, value.places - places))
    if how == "floor":
        result = floor_of(top, bottom)
    elif how == "ceil":
        result = floor_of(term("+", top, term("-", bottom, 1)), bottom)
    else:
        doubled, twice = term("+", term("*", _size(top), 2), bottom), term("*", bottom, 2)
        size = term("quotient", doubled, twice)
        if how == "round_half_even":
            is_tie = term("==", term("*", size, twice), doubled)
            size = term("if", is_tie, term("*", term("quotient", size, 2), 2), size)
        result = term("if", term("<", top, 0), term("-", 0, size), size)
    return Typed("number", result, places)


def floor_of(top: Term, bottom: Term) -> Term:
    """SQL and Z3 divide negative numbers differently, so "quotient" is only used where neither is."""
    if bottom is constant(1):
        return top
    below = term("-", 0, term("quotient", term("-", term("-", bottom, 1), top), bottom))
    return term("if", term("<", top, 0), below, term("quotient", top, bottom))


def remainder(top: Term, bottom: int) -> Term:
    return term("-", top, term("*", floor_of(top, constant(bottom)), bottom))


def absolute(value: Typed) -> Typed:
    return Typed("number", _size(value.term), value.places, value.divisor)


def _size(value: Term) -> Term:
    return term("if", term("<", value, 0), term("-", 0, value), value)


def _product(factors: list[Term]) -> Term:
    return factors[0] if len(factors) == 1 else term("*", _product(factors[:-1]), factors[-1])
