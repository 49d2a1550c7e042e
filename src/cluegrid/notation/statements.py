"""The grammar of a formal clue.

The words that version 2 added are keywords only where no name could stand, so version 1 keeps its meaning.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar, cast

from cluegrid.errors import InputError, NotationError, unknown_name
from cluegrid.model.builders import alike, all_of, any_of, exactly, implies
from cluegrid.model.category import POSITION, Ref, is_flag
from cluegrid.model.clues import At, Clue, Comparison, Count, Relation, Same
from cluegrid.model.forms import (
    Each,
    Iff,
    Namesake,
    Place,
    Quantified,
    Quantifier,
    Says,
    Sum,
    Total,
    is_variable,
    variable,
)
from cluegrid.model.limits import check_nesting
from cluegrid.notation.arithmetic import BARE, Side, compare, own_scale
from cluegrid.notation.scanner import KEYWORDS
from cluegrid.notation.vocabulary import VARIABLE, ValueScanner

T = TypeVar("T")
_OPERATORS = {"==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="}
_COMPARISONS = (*_OPERATORS, "!=", "<=", ">=", "=", "<", ">")
BINDER = re.compile(rf"{VARIABLE.pattern}\s*(?::(?!\d\d)|in\s+(?:\"(?:[^\"\\]|\\.)*\"|[^{{}}:()=]+)\s*:)")
_QUANTIFIER = re.compile(
    rf"(every|some|no|exactly|at least|at most)\s+(\d{{1,9}}\s+)?(?={BINDER.pattern})", re.I
)


class StatementParser(ValueScanner):
    depth = 0

    def listed(self, opening: str, closing: str, item: Callable[[], T]) -> list[T]:
        self.expect(opening)
        items: list[T] = []
        while not self.take(closing):
            if items and not self.take(","):
                raise self.error(f'"," or "{closing}"')
            items.append(item())
        return items

    def clue(self) -> Clue:
        check_nesting(self.depth)
        self.depth += 1
        if self.take("if"):
            condition = self.clue()
            self.expect("then")
            clue = implies(condition, self.clue())
        else:
            clue = self.alternatives()
            if self.take("iff"):
                clue = Iff(clue, self.alternatives())
        self.depth -= 1
        return clue

    def alternatives(self) -> Clue:
        parts = [self.conjunction()]
        word = self.take("or", "xor")
        if word is None:
            return parts[0]
        parts.append(self.conjunction())
        while self.take(word):
            parts.append(self.conjunction())
        return Count(1, len(parts) if word == "or" else 1, tuple(parts))

    def conjunction(self) -> Clue:
        parts = [self.negation()]
        while self.take("and"):
            parts.append(self.negation())
        return parts[0] if len(parts) == 1 else exactly(len(parts), *parts)

    def negation(self) -> Clue:
        negations = 0
        while not self.sees_long_name() and self.take("not"):
            negations += 1
        clue = self.simple()
        return ~clue if negations % 2 else clue

    def simple(self) -> Clue:
        if self.take("("):
            clue = self.clue()
            self.expect(")")
            return clue
        if (quantified := self.quantified()) is not None:
            return quantified
        if self.sees_long_name():
            return self.comparison()
        if self.take("relation"):
            return self.relation()
        counted = self.counted()
        return self.comparison() if counted is None else counted

    def quantified(self) -> Clue | None:
        match = _QUANTIFIER.match(self.text, self.at)
        if not match or len(self.longest_known() or "") > len(match[0]):
            return None
        word = match[1].lower()
        if (word in ("every", "some", "no")) != (match[2] is None):
            raise NotationError('write "every x:", "some x:", "no x:", or a number as in "exactly 2 x:"')
        self.advance(match.end())
        return Quantified(cast(Quantifier, word), int(match[2] or 0), self.each(self.clue))

    def each(self, body: Callable[[], Clue]) -> Each:
        """From "x: …" or "t in team: …"."""
        match = VARIABLE.match(self.text, self.at)
        if not match or match[0].lower() in KEYWORDS:
            raise self.error("a variable, such as x")
        self.advance(match.end())
        over = self.known_name() if self.take("in") else None
        if over in self.grid.hidden:
            raise NotationError(f'the hidden scale "{over}" has no values: it can only be compared')
        self.grid.range_of(over)
        self.expect(":")
        return Each(match[0], over, self.within(match[0], over, body))

    def within(self, name: str, over: str | None, part: Callable[[], T]) -> T:
        outer, self.scope = self.scope, self.scope | {name: over}
        found = part()
        self.scope = outer
        return found

    def counted(self) -> Clue | None:
        word = self.take("exactly", "at least", "at most", "between", "all", "any", "none")
        if word is None:
            return None
        number = {"all": 0, "any": 1, "none": 0}.get(word)
        number = upper = self.whole_number() if number is None else number
        if word == "between":
            self.expect("and")
            upper = self.whole_number()
        self.expect("of")
        parts = tuple(self.listed("(", ")", self.clue))
        if word == "all":
            return exactly(len(parts), *parts)
        if word in ("at least", "any"):
            return Count(number, max(number, len(parts)), parts)
        return Count(0 if word == "at most" else number, upper, parts)

    def relation(self) -> Clue:
        label = self.name("the relation's label")
        self.expect("of")
        scale = self.known_name()
        values = self.listed("(", ")", self.value)
        self.expect("in")
        allowed = self.listed("{", "}", lambda: tuple(self.listed("(", ")", self.whole_number)))
        return Relation(label, tuple(values), frozenset(allowed), scale)

    def comparison(self) -> Clue:
        start = self.at
        sides, signs = [self.side()], []
        if self.take("says"):
            return Says(self.as_value(sides[0]), self.clue())
        while sign := self.take(*_COMPARISONS):
            signs.append(_OPERATORS.get(sign, sign))
            sides.append(self.side(_category_of(sides[-1])))
        if not signs:
            return self.membership(sides[0], start)
        label = self.text[start : self.at].strip()
        pairs = zip(pairwise(sides), signs, strict=True)
        parts = [self.compared(left, sign, right, label) for (left, right), sign in pairs]
        return parts[0] if len(parts) == 1 else exactly(len(parts), *parts)

    def compared(self, left: Side, sign: str, right: Side, label: str) -> Clue:
        if sign == "!=":
            return ~self.compared(left, "=", right, label.replace("!=", "="))
        if sign == "=":
            is_turned = left.place is None or (
                left.value is not None and right.place is not None and right.value is None
            )
            same = self.sameness(right, left, False) if is_turned else self.sameness(left, right, True)
            if same is not None:
                return same
        comparison = cast(Comparison, "in" if sign == "=" else sign)
        if right.total.terms:
            return compare(left.plus(right, -1), comparison, [0], self.grid, self.scope, label)
        return compare(left, comparison, [right.total.constant], self.grid, self.scope, label)

    def sameness(self, first: Side, second: Side, in_order: bool) -> Clue | None:
        """An "=" that is about values, not numbers. None if it is arithmetic."""
        place, grid = first.place, self.grid
        if place is None or place.in_ranks or place.scale == POSITION or place.scale in grid.hidden:
            return None
        if place.scale == BARE:
            is_measured = in_order and is_variable(place.value) and own_scale(place.value, grid, self.scope)
            if second.value is None and (second.number is None or is_measured):
                return None
            other = self.as_value(second)
            return Same(place.value, other) if in_order else Same(other, place.value)
        owner = None if second.value is None else self.category_with(second.value)
        if owner == place.scale and (grid.is_shared(owner) or not grid.category(owner).numbers):
            return Same(place.value, self.as_value(second))
        named = _category_of(second)
        if grid.category(place.scale).numbers and not (named and self.has_no_numbers(named)):
            return None
        if second.number is not None:
            return Same(place.value, self.numbered(second.number, place.scale))
        if second.place is None or second.place.in_ranks:
            return None
        if second.place.scale == place.scale:
            return alike(place.value, second.place.value, place.scale)
        if owner is None or is_variable(second.place.value):
            return Namesake(place.value, place.scale, second.place.value, owner or second.place.scale)
        return Same(place.value, grid.resolve((place.scale, grid.qualified(second.place.value)[1])))

    def has_no_numbers(self, name: str) -> bool:
        return self.is_category(name) and not self.grid.category(name).numbers

    def category_with(self, value: Ref) -> str:
        if isinstance(value, tuple) and is_variable(value):
            return self.scope[value[1]] or self.grid.names
        return self.grid.qualified(value)[0]

    def membership(self, left: Side, start: int) -> Clue:
        said = self.text[start : self.at].strip()
        denied = self.take("not")
        if not self.take("in"):
            raise self.no_statement(left, said)
        items = self.listed("{", "}", lambda: self.side(_category_of(left)))
        label = self.text[start : self.at].strip().replace(" not in ", " in ")
        numbers = [item.number for item in items if item.number is not None]
        is_measured = left.value is None or own_scale(left.value, self.grid, self.scope)
        is_plain = all(item.value is not None or item.number is not None for item in items)
        named = _category_of(left)
        if is_plain and (left.value is not None or left.number is not None) and not (is_measured and numbers):
            clue = self.one_of(self.as_value(left), [self.as_value(item) for item in items])
        elif len(numbers) < len(items) or (named and self.has_no_numbers(named)):
            clue = any_of(*(self.compared(left, "=", item, label) for item in items))
        else:
            clue = compare(left, "in", numbers, self.grid, self.scope, label)
        return ~clue if denied else clue

    def no_statement(self, left: Side, said: str) -> NotationError:
        error = self.error("=, !=, <, > or in")
        if left.value is None:
            return error
        flags = [category.name for category in self.grid.shared if is_flag(category)]
        other = flags[0] if flags and left.value not in self.grid.members else "…"
        return NotationError(
            f'{error.message}: "{said}" alone states nothing, but "{said} = {other}" does',
            column=error.column,
        )

    def one_of(self, value: Ref, others: list[Ref]) -> Clue:
        grid = self.grid
        owners = {"" if is_variable(other) else grid.qualified(other)[0] for other in others}
        scale = owners.pop() if len(owners) == 1 else ""
        if scale == POSITION or grid.is_shared(scale) or (scale and grid.category(scale).numbers):
            return At(value, tuple(grid.own_rank(other, scale) for other in others), scale)
        return any_of(*(Same(value, other) for other in others))

    def as_value(self, plain: Side) -> Ref:
        if plain.number is not None:
            return self.numbered(plain.number)
        if plain.value is None:
            raise NotationError("expected one value, not a sum")
        return plain.value

    def side(self, expected: str | None = None) -> Side:
        if not self.take("|"):
            return self.sum(expected)
        total = self.sum()
        self.expect("|")
        return Side(total.total, absolute=True)

    def sum(self, expected: str | None = None) -> Side:
        total = Side(Sum(())).plus(self.product(expected), -1) if self.take("-") else self.product(expected)
        while sign := self.take("+", "-"):
            total = total.plus(self.product(expected), 1 if sign == "+" else -1)
        return total

    def product(self, expected: str | None) -> Side:
        total = self.factor(expected)
        while self.take("*"):
            total = total.times(self.factor(expected))
        return total

    def factor(self, expected: str | None) -> Side:
        if not self.sees_long_name():
            if (number := self.number()) is not None:
                return Side(Sum((), number))
            if self.take("rank"):
                return Side.of(self.rank())
        start = self.at
        name = "" if self.sees_none() else self.known_name()
        if not self.take("("):
            self.advance(start)
            return Side.of(Place(self.value(expected), BARE))
        is_known = name == POSITION or name in self.grid.columns or name in self.grid.layers
        word = name.lower() if self.text[start] != '"' and not (is_known and self.sees_one_entity()) else ""
        if word in ("count", "sum"):
            term: Total | Place = self.count(self.clue) if word == "count" else self.summed()
        elif is_known:
            term = Place(self.value(), name)
        else:
            raise unknown_name(
                "category or scale", name, [*self.grid.columns, *self.grid.layers, "count", "sum"]
            )
        self.expect(")")
        return Side.of(term)

    def sees_one_entity(self) -> bool:
        """Which tells a category that is called "count" or "sum" from the keyword."""
        start = self.at
        try:
            value = self.value()
            is_group = self.grid.is_shared(self.category_with(value))
            return self.sees(")") and not is_group
        except InputError:
            return False
        finally:
            self.advance(start)

    def rank(self) -> Place:
        self.expect("(")
        scale = self.known_name()
        self.expect(",")
        value = self.value()
        self.expect(")")
        return Place(value, scale, True)

    def count(self, body: Callable[[], Clue]) -> Total:
        if BINDER.match(self.text, self.at):
            return Total(self.each(body))
        name = next(
            name for name in ("x", "y", "z", f"x{len(self.scope) + 1}", "x_") if name not in self.scope
        )
        tests: list[Clue] = []
        while not tests or self.take("and"):
            denied = not self.sees_long_name() and self.take("not")
            has = Same(variable(name), self.value())
            tests.append(~has if denied else has)
        if not self.sees(")"):
            raise NotationError(
                "count takes a shared value, as in count(red), or a test, as in count(x: x = red)"
            )
        return Total(Each(name, None, all_of(*tests)))

    def summed(self) -> Total:
        in_ranks = self.take("rank") is not None and self.take("(") is not None
        scale = self.known_name()
        match = self.take("," if in_ranks else "(") and VARIABLE.match(self.text, self.at)
        if not match or not self.text[match.end() :].lstrip().startswith(")"):
            raise NotationError("sum takes a place on a scale and a test, as in sum(price(x): x = red)")
        self.advance(match.end())
        self.expect(")")
        body = self.within(match[0], None, self.clue) if self.take(":") else all_of()
        return Total(Each(match[0], None, body), Place(variable(match[0]), scale, in_ranks))


def _category_of(side: Side) -> str | None:
    return None if side.place is None or side.place.in_ranks else side.place.scale or None
