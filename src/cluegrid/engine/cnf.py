"""A network, at a fixed point, as clauses for a SAT solver."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from cluegrid.engine.network import (
    ABOVE,
    BELOW,
    HEADER,
    MEMBER,
    OTHER,
    PAIRS,
    TALLY,
    TRUE,
    TUPLES,
    WAKE,
    Network,
    bit_index,
    is_single,
    support,
)
from cluegrid.model.deadline import check_deadline

ALWAYS: Final = 1  # a literal that is true; its negation stands for an impossible place
PAIRWISE_UP_TO: Final = 16  # literals; above that, at-most-one takes a ladder


class Cnf:
    """One literal for each place that a variable may still take."""

    def __init__(self, network: Network, deadline: float) -> None:
        self.network = network
        self.deadline = deadline
        self.width: i64 = max(network.width, i64(2))
        self.masks = network.masks[:]
        self.clauses: list[list[int]] = [[ALWAYS]]
        self.last_literal: int = ALWAYS
        self.literals: list[int] = []
        for mask in self.masks:
            for index in range(self.width):
                if mask >> index & 1 == 0:
                    self.literals.append(-ALWAYS)
                else:
                    self.literals.append(ALWAYS if is_single(mask) else self.fresh())
        self.ladders: dict[int, list[int]] = {}
        for variable in range(i64(len(self.masks))):
            self.add_arcs(variable)
        for variable in range(i64(len(self.masks))):
            self.add(self.within(variable, -1))
            if variable not in self.ladders:
                self.add_at_most_one(self.within(variable, -1))
        for category in range(i64(len(network.members))):
            self.add_one_to_one(category)
        for rule in network.rule_starts:
            self.add_rule(rule)

    def fresh(self) -> int:
        self.last_literal += 1
        return self.last_literal

    def literal(self, variable: i64, bit: i64) -> int:
        return self.literals[variable * self.width + bit_index(bit)]

    def at(self, variable: i64, index: i64) -> int:
        return self.literals[variable * self.width + index]

    def within(self, variable: i64, mask: i64) -> list[int]:
        mask &= self.masks[variable]
        return [self.at(variable, index) for index in range(self.width) if mask >> index & 1 != 0]

    def among(self, variable: i64, mask: i64) -> int:
        """A literal for "the variable takes a bit of the mask"."""
        found = -ALWAYS
        for literal in self.within(variable, mask):
            found = literal if found == -ALWAYS else self.either(found, literal)
        return found

    def add(self, clause: list[int]) -> None:
        kept: list[int] = []
        for literal in clause:
            if literal == ALWAYS:
                return
            if literal != -ALWAYS:
                kept.append(literal)
        self.clauses.append(kept or [-ALWAYS])
        if len(self.clauses) % 20_000 == 0:
            check_deadline(self.deadline)

    def decode(self, model: list[int]) -> vec[i64]:
        masks = self.masks[:]
        for variable in range(i64(len(masks))):
            for index in range(self.width):
                literal = self.at(variable, index)
                if literal > ALWAYS and model[literal - 1] > 0:
                    masks[variable] = i64(1) << index
        return masks

    def add_at_most_one(self, literals: list[int]) -> None:
        if len(literals) > PAIRWISE_UP_TO:
            self.add_ladder(literals)
            return
        for index, first in enumerate(literals):
            for other in range(index):
                self.add([-first, -literals[other]])

    def add_ladder(self, literals: list[int]) -> list[int]:
        """At most one is true. Rung i is true when that one is at index i or later."""
        rungs = [-ALWAYS] * (len(literals) + 1)
        for index in range(len(literals) - 1, -1, -1):
            here, later = literals[index], rungs[index + 1]
            if here == -ALWAYS or later == -ALWAYS:
                rungs[index] = later if here == -ALWAYS else here
                continue
            rungs[index] = self.either(here, later)
            self.add([-here, -later])
        return rungs

    def either(self, first: int, second: int) -> int:
        result = self.fresh()
        self.add([-first, result])
        self.add([-second, result])
        self.add([-result, first, second])
        return result

    def ladder(self, variable: i64) -> list[int]:
        if variable not in self.ladders:
            start = variable * self.width
            self.ladders[variable] = self.add_ladder(self.literals[start : start + self.width])
        return self.ladders[variable]

    def add_one_to_one(self, category: i64) -> None:
        size, members = self.network.size, self.network.members[category]
        for slot in range(size):
            takers = [self.at(category * size + member, slot) for member in range(members)]
            self.add_at_most_one([taker for taker in takers if taker != -ALWAYS])
            if members == size:
                self.add(takers)

    def add_arcs(self, source: i64) -> None:
        network = self.network
        arc = network.first_arc[source]
        while arc >= 0:
            target, kind, amount = network.arcs[arc], network.arcs[arc + 1], network.arcs[arc + 2]
            arc = network.arcs[arc + 3]
            if kind == WAKE or kind == BELOW or is_single(self.masks[source]):
                continue
            for index in range(network.width):
                here = self.at(source, index)
                if kind == ABOVE:
                    reached = min(index + amount, self.width)
                    self.add([-self.ladder(source)[index], self.ladder(target)[reached]])
                elif kind == OTHER:
                    self.add([-here, -self.at(target, index)])
                else:
                    allowed = support(kind, amount, i64(1) << index, network.full)
                    self.add([-here, *self.within(target, allowed)])

    def add_rule(self, rule: i64) -> None:
        rules = self.network.rules
        kind, flag = rules[rule], self.literal(rules[rule + 1], TRUE)
        data = rule + HEADER + rules[rule + 2]
        variables = rules[rule + HEADER : data]
        if kind == MEMBER:
            self.add([-flag, *self.within(variables[0], rules[data])])
            self.add([flag, *self.within(variables[0], ~rules[data])])
        elif kind == PAIRS:
            self.add_pairs(flag, variables[0], variables[1], data)
        elif kind == TUPLES:
            self.add_tuples(flag, variables, data)
        elif kind == TALLY:
            parts = [self.among(variables[at], rules[data + 2 + 2 * at]) for at in range(i64(len(variables)))]
            weights = [int(rules[data + 3 + 2 * at]) for at in range(i64(len(variables)))]
            low, high = int(rules[data]), int(rules[data + 1]) + 1
            if sum(weights) == len(weights):
                enough, too_many = self.thresholds(parts, low, high)
            else:
                digits = self.binary_sum(parts, weights)
                enough, too_many = self.reaches(digits, low), self.reaches(digits, high)
            self.add([-flag, enough])
            self.add([-flag, -too_many])
            self.add([flag, -enough, too_many])
        else:
            self.add_element(variables)

    def add_pairs(self, flag: int, left: i64, right: i64, table: i64) -> None:
        rules, size = self.network.rules, self.network.width
        for index in range(size):
            column: i64 = 0
            for other in range(size):
                column |= (rules[table + other] >> index & 1) << other
            self.add_row(flag, self.at(left, index), right, rules[table + index])
            self.add_row(flag, self.at(right, index), left, column)

    def add_row(self, flag: int, here: int, other: i64, allowed: i64) -> None:
        self.add([-flag, -here, *self.within(other, allowed)])
        self.add([flag, -here, *self.within(other, ~allowed)])

    def add_tuples(self, flag: int, variables: vec[i64], data: i64) -> None:
        rules = self.network.rules
        arity: i64 = len(variables)
        some_tuple = [-flag]
        for index in range(rules[data]):
            start = data + 1 + index * arity
            places = [self.literal(variables[at], rules[start + at]) for at in range(arity)]
            if -ALWAYS not in places:
                chosen = self.fresh()
                some_tuple.append(chosen)
                for place in places:
                    self.add([-chosen, place])
                self.add([flag, *[-place for place in places]])
        self.add(some_tuple)

    def thresholds(self, parts: list[int], low: int, high: int) -> tuple[int, int]:
        """Literals for "at least `low` of the parts are true", and the same for `high`."""
        total = len(parts)
        if 2 * low > total + 1:  # counting the false ones takes fewer steps
            few, fewer = self.thresholds([-part for part in parts], total - high + 1, total - low + 1)
            return -fewer, -few
        top = high if high <= total else low
        reached = [ALWAYS] + [-ALWAYS] * max(top, 0)
        for seen, part in enumerate(parts, 1):
            for count in range(min(top, seen), 0, -1):
                before, one_short, now = reached[count], reached[count - 1], self.fresh()
                self.add([-before, now])
                self.add([-one_short, -part, now])
                self.add([-now, before, part])
                self.add([-now, one_short])
                reached[count] = now
        return reached[max(low, 0)], reached[max(high, 0)] if high <= total else -ALWAYS

    def binary_sum(self, parts: list[int], weights: list[int]) -> list[int]:
        """The binary digits, lowest first, of what the true parts weigh."""
        digits: list[int] = []
        column: list[int] = []
        for place in range(sum(weights).bit_length()):
            column += [part for at, part in enumerate(parts) if weights[at] >> place & 1]
            carries: list[int] = []
            while len(column) > 1:
                a, b, c = column.pop(0), column.pop(0), column.pop(0) if column else -ALWAYS
                odd = self.differ(a, b)
                column.append(self.differ(odd, c))
                carries.append(self.either(-self.either(-a, -b), -self.either(-odd, -c)))
            digits.append(column[0] if column else -ALWAYS)
            column = carries
        return digits

    def differ(self, first: int, second: int) -> int:
        return -self.either(-self.either(first, second), -self.either(-first, -second))

    def reaches(self, digits: list[int], number: int) -> int:
        """A literal for "these binary digits make at least the number"."""
        reached = -ALWAYS if number >> len(digits) else ALWAYS
        for place, digit in enumerate(digits if reached == ALWAYS else []):
            reached = -self.either(-digit, -reached) if number >> place & 1 else self.either(digit, reached)
        return reached

    def add_element(self, variables: vec[i64]) -> None:
        index, result = variables[0], variables[1]
        for at in range(self.network.size):
            chosen = self.at(index, at)
            for place in range(self.network.width):
                entry, outcome = self.at(variables[2 + at], place), self.at(result, place)
                self.add([-chosen, -entry, outcome])
                self.add([-chosen, -outcome, entry])
