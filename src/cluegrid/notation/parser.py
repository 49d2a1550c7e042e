"""Parses one formal clue or question."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar, cast

from cluegrid.errors import InputError, NotationError
from cluegrid.model.binding import bind
from cluegrid.model.builders import exactly, implies
from cluegrid.model.category import POSITION, Number, Ref
from cluegrid.model.clues import At, Clue, Comparison, Count, Relation, Same, any_of
from cluegrid.model.grid import Grid
from cluegrid.model.limits import check_nesting
from cluegrid.model.question import Mode, Question, bind_question
from cluegrid.notation.arithmetic import Sum, compare
from cluegrid.notation.scanner import KEYWORDS, NUMBER, Scanner

T = TypeVar("T")
_OPERATORS = {"==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="}
_COMPARISONS = (*_OPERATORS, "!=", "<=", ">=", "=", "<", ">")


class Notation:
    """Parses formal lines about one grid. Names match in any letter case where that is clear."""

    def __init__(self, grid: Grid, aliases: dict[str, Ref] | None = None) -> None:
        self.grid = grid
        self.aliases = {name.casefold(): value for name, value in (aliases or {}).items()}
        self.spellings: dict[str, set[str]] = {}
        values = [value for category in grid.categories for value in category.named]
        for name in (*values, *grid.columns, *grid.hidden, POSITION):
            self.spellings.setdefault(name.casefold(), set()).add(name)
        self.lengths = sorted({len(name) for name in (*self.spellings, *self.aliases)})[::-1]

    def clue(self, text: str) -> Clue:
        parser = _Parser(text, self)
        clue = parser.clue()
        parser.finish()
        return bind(clue, self.grid)

    def question(self, text: str) -> Question:
        parser = _Parser(text, self)
        question = parser.question()
        parser.finish()
        return bind_question(question, self.grid)

    def value(self, text: str) -> Ref:
        parser = _Parser(text, self)
        value = parser.value()
        parser.finish()
        return value


class _Parser(Scanner):
    def __init__(self, text: str, notation: Notation) -> None:
        super().__init__(text)
        self.notation = notation
        self.grid = notation.grid
        self.depth = 0

    def question(self) -> Question:
        start = self.at
        mode = self.take("must", "could", "cannot")
        subject, category, options = None, None, {}
        if mode and self.sees("{"):
            options = dict(self.listed("{", "}", self.option))
        else:
            self.advance(start)
            mode, category = "which", self.known_name()
            self.expect("(")
            subject = self.value()
            self.expect(")")
        premise = self.clue() if self.take("given") else None
        formal = self.text[start : self.at].strip()
        text = self.string() if self.take(":") else None
        text = formal if text is None else text
        return Question(text, subject, category, cast(Mode, mode), options, premise)

    def option(self) -> tuple[str, Clue]:
        label = self.name("the option's letter")
        self.expect(":")
        return label, self.clue()

    def listed(self, opening: str, closing: str, item: Callable[[], T]) -> list[T]:
        self.expect(opening)
        items: list[T] = []
        while not self.take(closing):
            if items:
                self.expect(",")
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
        if self.sees_long_name():
            return self.comparison()
        if self.take("relation"):
            return self.relation()
        counted = self.counted()
        return self.comparison() if counted is None else counted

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
        while sign := self.take(*_COMPARISONS):
            signs.append(_OPERATORS.get(sign, sign))
            sides.append(self.side())
        if not signs:
            return self.membership(sides[0], start)
        label = self.text[start : self.at].strip()
        pairs = zip(pairwise(sides), signs, strict=True)
        parts = [self.compared(left, sign, right, label) for (left, right), sign in pairs]
        return parts[0] if len(parts) == 1 else exactly(len(parts), *parts)

    def compared(self, left: Sum, sign: str, right: Sum, label: str) -> Clue:
        if sign == "!=":
            return ~self.compared(left, "=", right, label.replace("!=", "="))
        if sign == "=" and _is_plain(left) and _is_plain(right) and (left.terms or right.terms):
            return Same(self.as_value(left), self.as_value(right))
        comparison = cast(Comparison, "in" if sign == "=" else sign)
        if right.terms:
            return compare(left.plus(right, -1), comparison, [0], self.grid, label)
        return compare(left, comparison, [right.constant], self.grid, label)

    def membership(self, left: Sum, start: int) -> Clue:
        denied = self.take("not")
        if not self.take("in"):
            raise self.error("=, !=, <, > or in")
        items = self.listed("{", "}", self.side)
        if _is_plain(left) and left.terms and all(map(_is_plain, items)):
            clue = self.one_of(left.terms[0][0], [self.as_value(item) for item in items])
        elif any(item.terms for item in items):
            raise NotationError("a sum can only be in a set of numbers")
        else:
            label = self.text[start : self.at].strip().replace(" not in ", " in ")
            clue = compare(left, "in", [item.constant for item in items], self.grid, label)
        return ~clue if denied else clue

    def one_of(self, value: Ref, others: list[Ref]) -> Clue:
        owners = {self.grid.qualified(other)[0] for other in others}
        scale = owners.pop() if len(owners) == 1 else ""
        if scale == POSITION or (scale and self.grid.category(scale).numbers):
            places = self.grid.refs(scale)
            return At(value, tuple(places.index(other) + 1 for other in others), scale)
        return any_of(*(Same(value, other) for other in others))

    def side(self) -> Sum:
        if not self.take("|"):
            return self.sum()
        total = self.sum()
        self.expect("|")
        total.absolute = True
        return total

    def sum(self) -> Sum:
        total = Sum().plus(self.product(), -1) if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            total = total.plus(self.product(), 1 if sign == "+" else -1)
        return total

    def product(self) -> Sum:
        total = self.factor()
        while self.take("*"):
            total = total.times(self.factor())
        return total

    def factor(self) -> Sum:
        if not self.sees_long_name():
            if (number := self.number()) is not None:
                return Sum(constant=number)
            if self.take("rank"):
                return self.rank()
        start = self.at
        name = self.known_name()
        if not self.take("("):
            self.advance(start)
            return Sum([(self.value(), 1)])
        self.grid.numbers(name)
        value = self.value()
        self.expect(")")
        return Sum([(value, 1)], measures={(name, False)})

    def rank(self) -> Sum:
        self.expect("(")
        scale = self.known_name()
        self.expect(",")
        value = self.value()
        self.expect(")")
        return Sum([(value, 1)], measures={(scale, True)})

    def value(self) -> Ref:
        if not self.sees_long_name() and (number := self.number()) is not None:
            return self.numbered(number)
        name = self.known_name()
        if name in self.grid.columns and self.text[self.at : self.at + 2].rstrip() != "." and self.take("."):
            return self.grid.resolve((name, self.known_name()))
        alias = None if name in self.grid.cells else self.notation.aliases.get(name.casefold())
        return alias or self.grid.resolve(name)

    def as_value(self, plain: Sum) -> Ref:
        return plain.terms[0][0] if plain.terms else self.numbered(plain.constant)

    def numbered(self, number: Number) -> Ref:
        """A bare number is a position if it can be one, else the value that has that number."""
        grid = self.grid
        if grid.arrangement != "none" and isinstance(number, int) and 1 <= number <= grid.size:
            return number
        scales = [c for c in grid.categories if c.numbers and number in c.numbers]
        if len(scales) == 1 and scales[0].numbers:
            return grid.refs(scales[0].name)[scales[0].numbers.index(number)]
        if scales:
            raise InputError(f"{number} is on more than one scale: write {scales[0].name}(…) = {number}")
        placed = isinstance(number, int) and grid.arrangement != "none"
        return grid.resolve(int(number) if placed else str(number))

    def longest_known(self) -> str | None:
        for length in self.notation.lengths:
            name = self.text[self.at : self.at + length]
            folded, after = name.casefold(), self.text[self.at + length : self.at + length + 1]
            known = folded in self.notation.spellings or folded in self.notation.aliases
            if known and len(name) == length and not (name[-1].isalnum() and after.isalnum()):
                return name
        return None

    def sees_long_name(self) -> bool:
        """Whether a name such as "5 minutes" or "Not Today" starts here."""
        name = self.longest_known()
        if name is None or name.casefold() in KEYWORDS or NUMBER.fullmatch(name):
            return False
        return not name.islower() or name.split()[0] not in KEYWORDS

    def known_name(self) -> str:
        start = self.at
        name = self.string()
        if name is None:
            known, name = self.longest_known(), self.bare_name()
            if known and len(known) >= len(name or "") and known.casefold() not in KEYWORDS:
                self.advance(start + len(known))
                name = known
        if name is None:
            raise self.error("a value")
        spellings = self.notation.spellings.get(name.casefold(), set())
        return next(iter(spellings)) if len(spellings) == 1 else name


def _is_plain(total: Sum) -> bool:
    """One bare value or one bare number."""
    one_value = [times for _, times in total.terms] == [1] and total.constant == 0
    return (one_value or not total.terms) and not total.measures and not total.absolute
