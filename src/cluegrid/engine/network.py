"""Variables as bit masks, the constraints between them, and propagation to a fixed point.

Variables 0 to `cells` - 1 are the grid's cells; bit s says that the value may be in slot s. Those
up to `shown` hold each entity's value in the shared categories, and complete a solution. Later variables
are helpers: hidden levels, ranks, and flags, which say whether a clue holds.

A constraint is a pair of arcs (the common binary ones) or a rule (all the rest).
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

FALSE: Final = 1  # a flag's mask when its clue fails
TRUE: Final = 2
EITHER: Final = 3

# An arc is four numbers in `arcs`: target, kind, amount, and the source's next arc or -1.
SHIFTED: Final = 0  # target = source + amount
APART: Final = 1  # |target - source| = amount
ABOVE: Final = 2  # target >= source + amount
BELOW: Final = 3  # target <= source - amount
OTHER: Final = 4  # target != source
WAKE: Final = 5  # no target: run the rule that starts at `amount`

# A rule is a run of numbers in `rules`: kind, flag, arity, that many variables, then its data.
MEMBER: Final = 0  # one variable; a mask
PAIRS: Final = 1  # two variables; for each bit of the first, the mask allowed to the second
TUPLES: Final = 2  # any variables; a count, then that many tuples of single-bit masks
TALLY: Final = (
    3  # any variables; the least and the most that may count; for each, a mask and its weight within it
)
ELEMENT: Final = 4  # index, result, then an array: array[index] = result. Its flag is true.
HEADER: Final = 3


def bit_count(mask: i64) -> i64:
    mask -= (mask >> 1) & 0x555555555555555
    mask = (mask & 0x333333333333333) + ((mask >> 2) & 0x333333333333333)
    mask = (mask + (mask >> 4)) & 0xF0F0F0F0F0F0F0F
    mask += mask >> 8
    mask += mask >> 16
    return (mask + (mask >> 32)) & 0x7F


def bit_index(bit: i64) -> i64:
    return bit_count(bit - 1)


def is_single(mask: i64) -> bool:
    return mask & (mask - 1) == 0


def filled_down(mask: i64) -> i64:
    """The highest bit and every bit below it."""
    mask |= mask >> 1
    mask |= mask >> 2
    mask |= mask >> 4
    mask |= mask >> 8
    mask |= mask >> 16
    return mask | (mask >> 32)


def support(kind: i64, amount: i64, mask: i64, full: i64) -> i64:
    """The places that an arc leaves its target, given its source's mask."""
    if kind == SHIFTED:
        return (mask & (full >> amount)) << amount if amount >= 0 else mask >> -amount
    if kind == APART:
        return ((mask & (full >> amount)) << amount) | (mask >> amount)
    if kind == ABOVE:
        return (-(mask & -mask) & (full >> amount)) << amount
    if kind == BELOW:
        return filled_down(mask) >> amount
    return full & ~mask if is_single(mask) else full


class Network:
    def __init__(self, size: i64, members: vec[i64], width: i64) -> None:
        self.size: i64 = size
        self.width: i64 = width  # the most bits that any variable has
        self.full: i64 = (i64(1) << width) - 1
        self.members = members  # of each category: how many of its cells take part
        self.cells: i64 = size * len(members)
        self.shown: i64 = self.cells
        self.masks = vec[i64]([(i64(1) << size) - 1] * self.cells)
        self.first_arc = vec[i64]([-1] * self.cells)
        self.weights = vec[i64]([1] * self.cells)  # constraints and failures, to guide branching
        self.queued = vec[i64]([0] * self.cells)
        self.arcs = vec[i64](capacity=8 * self.cells)
        self.rules = vec[i64]()
        self.rule_starts = vec[i64]()
        self.queue = vec[i64]([0] * self.cells)  # a stack of variables whose change is not spread
        self.waiting: i64 = 0
        self.changed_categories: i64 = 0  # a bit for each one to look for hidden singles in
        self.trail = vec[i64]([0] * (8 * self.cells))  # pairs: a variable, its mask before
        self.trail_size: i64 = 0
        self.least: i64 = 0  # what the last tally that was weighed may come to
        self.most: i64 = 0
        self.contradictory = False  # known without any search
        for category in range(i64(len(members))):
            for cell in range(category * size + members[category], (category + 1) * size):
                self.masks[cell] = 1

    def add_variable(self, mask: i64) -> i64:
        self.masks = append(self.masks, mask)
        self.first_arc = append(self.first_arc, -1)
        self.weights = append(self.weights, 1)
        self.queued = append(self.queued, 0)
        self.queue = append(self.queue, 0)
        return len(self.masks) - 1

    def add_arc(self, source: i64, target: i64, kind: i64, amount: i64) -> None:
        start: i64 = len(self.arcs)
        arcs = append(append(append(self.arcs, target), kind), amount)
        self.arcs = append(arcs, self.first_arc[source])
        self.first_arc[source] = start
        self.weights[source] += 1
        self.enqueue(source)

    def add_rule(self, kind: i64, flag: i64, variables: vec[i64], data: vec[i64]) -> None:
        start: i64 = len(self.rules)
        self.rule_starts = append(self.rule_starts, start)
        self.rules = append(append(append(self.rules, kind), flag), len(variables))
        self.add_arc(flag, -1, WAKE, start)
        for variable in variables:
            self.rules = append(self.rules, variable)
            self.add_arc(variable, -1, WAKE, start)
        for number in data:
            self.rules = append(self.rules, number)

    def require(self, variable: i64, allowed: i64) -> None:
        if not self.narrow(variable, allowed):
            self.contradictory = True

    def enqueue(self, variable: i64) -> None:
        if self.queued[variable] == 0:
            self.queued[variable] = 1
            self.queue[self.waiting] = variable
            self.waiting += 1

    def narrow(self, variable: i64, allowed: i64) -> bool:
        """Keep only the allowed bits. False if none would be left, and then nothing changes."""
        old = self.masks[variable]
        new = old & allowed
        if new == old:
            return True
        if new == 0:
            self.weights[variable] += 1
            return False
        top = self.trail_size
        if top == len(self.trail):
            self.trail = append(append(self.trail, 0), 0)
        self.trail[top] = variable
        self.trail[top + 1] = old
        self.trail_size = top + 2
        self.masks[variable] = new
        self.enqueue(variable)
        return True

    def undo(self, trail_size: i64) -> None:
        """Go back to an earlier fixed point, and forget whatever was still to be spread."""
        while self.waiting > 0:
            self.waiting -= 1
            self.queued[self.queue[self.waiting]] = 0
        self.changed_categories = 0
        top = self.trail_size
        while top > trail_size:
            top -= 2
            self.masks[self.trail[top]] = self.trail[top + 1]
        self.trail_size = top

    def propagate(self) -> bool:
        """Spread every change. After False, `undo` must come before anything else."""
        while True:
            while self.waiting > 0:
                self.waiting -= 1
                variable = self.queue[self.waiting]
                self.queued[variable] = 0
                if not self.spread(variable):
                    self.weights[variable] += 1
                    return False
            changed = self.changed_categories
            if changed == 0:
                return True
            self.changed_categories = changed & (changed - 1)
            if not self.place_hidden_singles(bit_index(changed & -changed)):
                return False

    def spread(self, variable: i64) -> bool:
        mask = self.masks[variable]
        if variable < self.cells:
            category = variable // self.size
            self.changed_categories |= i64(1) << category
            if is_single(mask):
                start = category * self.size
                for cell in range(start, start + self.members[category]):
                    clashes = self.masks[cell] & mask != 0 and cell != variable
                    if clashes and not self.narrow(cell, ~mask):
                        return False
        arc = self.first_arc[variable]
        while arc >= 0:
            kind, amount = self.arcs[arc + 1], self.arcs[arc + 2]
            if kind == WAKE:
                if not self.run_rule(amount):
                    return False
            elif not self.narrow(self.arcs[arc], support(kind, amount, mask, self.full)):
                return False
            arc = self.arcs[arc + 3]
        return True

    def place_hidden_singles(self, category: i64) -> bool:
        """Where the values need every slot they can reach, a slot with one taker goes to it."""
        start = category * self.size
        end = start + self.members[category]
        once: i64 = 0
        twice: i64 = 0
        placed: i64 = 0
        for cell in range(start, end):
            mask = self.masks[cell]
            twice |= once & mask
            once |= mask
            if is_single(mask):
                placed |= mask
        spare = bit_count(once) - (end - start)
        lone = once & ~twice & ~placed
        if spare != 0 or lone == 0:
            return spare >= 0
        for cell in range(start, end):
            own = self.masks[cell] & lone
            if own != 0 and not (is_single(own) and self.narrow(cell, own)):
                self.weights[cell] += 1
                return False
        return True

    def run_rule(self, rule: i64) -> bool:
        kind = self.rules[rule]
        if kind == ELEMENT:
            return self.run_element(rule)
        flag = self.rules[rule + 1]
        if not self.narrow(flag, self.outcomes(rule)):
            return False
        if self.masks[flag] == EITHER:
            return True
        wanted = self.masks[flag] == TRUE
        if kind == MEMBER:
            allowed = self.rules[rule + HEADER + 1]
            return self.narrow(self.rules[rule + HEADER], allowed if wanted else ~allowed)
        if kind == PAIRS:
            return self.enforce_pairs(rule, wanted)
        if kind == TALLY:
            return self.enforce_tally(rule, wanted)
        return self.enforce_tuples(rule) if wanted else self.forbid_tuples(rule)

    def outcomes(self, rule: i64) -> i64:
        """Whether a rule can still be TRUE, FALSE or EITHER, whatever its flag says."""
        kind, arity = self.rules[rule], self.rules[rule + 2]
        first = rule + HEADER
        data = first + arity
        passing: i64 = 0
        failing: i64 = 0
        if kind == MEMBER:
            mask = self.masks[self.rules[first]]
            passing, failing = mask & self.rules[data], mask & ~self.rules[data]
        elif kind == PAIRS:
            left, right = self.masks[self.rules[first]], self.masks[self.rules[first + 1]]
            for index in range(self.width):
                if left >> index & 1 != 0:
                    passing |= right & self.rules[data + index]
                    failing |= right & ~self.rules[data + index]
        elif kind == TALLY:
            self.weigh(rule)
            least, most = self.least, self.most
            low, high = self.rules[data], self.rules[data + 1]
            passing = 1 if most >= low and least <= high else 0
            failing = 1 if least < low or most > high else 0
        else:
            for index in range(self.rules[data]):
                if self.tuple_fits(rule, data + 1 + index * arity):
                    passing += 1
            combinations: i64 = 1
            for at in range(first, data):
                if combinations <= passing:
                    combinations *= bit_count(self.masks[self.rules[at]])
            failing = combinations - passing
        return (TRUE if passing != 0 else 0) | (FALSE if failing != 0 else 0)

    def weigh(self, rule: i64) -> None:
        rules, arity = self.rules, self.rules[rule + 2]
        pairs = rule + HEADER + arity + 2
        least: i64 = 0
        most: i64 = 0
        for at in range(arity):
            mask, counted = self.masks[rules[rule + HEADER + at]], rules[pairs + 2 * at]
            if mask & counted != 0:
                most += rules[pairs + 2 * at + 1]
                if mask & ~counted == 0:
                    least += rules[pairs + 2 * at + 1]
        self.least, self.most = least, most

    def tuple_fits(self, rule: i64, start: i64) -> bool:
        for index in range(self.rules[rule + 2]):
            if self.masks[self.rules[rule + HEADER + index]] & self.rules[start + index] == 0:
                return False
        return True

    def enforce_pairs(self, rule: i64, wanted: bool) -> bool:
        left, right = self.rules[rule + HEADER], self.rules[rule + HEADER + 1]
        left_kept: i64 = 0
        right_kept: i64 = 0
        for index in range(self.width):
            if self.masks[left] >> index & 1 != 0:
                row = self.rules[rule + HEADER + 2 + index]
                partners = self.masks[right] & (row if wanted else ~row)
                if partners != 0:
                    left_kept |= i64(1) << index
                    right_kept |= partners
        return self.narrow(left, left_kept) and self.narrow(right, right_kept)

    def enforce_tally(self, rule: i64, wanted: bool) -> bool:
        """The rule has just been weighed. To fail, it must end on the one side that is still open."""
        arity = self.rules[rule + 2]
        data = rule + HEADER + arity
        low, high, least, most = self.rules[data], self.rules[data + 1], self.least, self.most
        if not wanted:
            if least < low and most > high:
                return True
            low, high = (high + 1, most) if least >= low else (least, low - 1)
        if least >= low and most <= high:
            return True
        for at in range(arity):
            variable = self.rules[rule + HEADER + at]
            counted, weight = self.rules[data + 2 + 2 * at], self.rules[data + 3 + 2 * at]
            mask = self.masks[variable]
            if mask & counted != 0 and mask & ~counted != 0:
                allowed = (counted if least + weight <= high else 0) | (
                    ~counted if most - weight >= low else 0
                )
                if not self.narrow(variable, allowed):
                    return False
        return True

    def enforce_tuples(self, rule: i64) -> bool:
        arity = self.rules[rule + 2]
        data = rule + HEADER + arity
        kept = vec[i64]([0] * arity)
        for index in range(self.rules[data]):
            start = data + 1 + index * arity
            if self.tuple_fits(rule, start):
                for column in range(arity):
                    kept[column] |= self.rules[start + column]
        return all(self.narrow(self.rules[rule + HEADER + column], kept[column]) for column in range(arity))

    def forbid_tuples(self, rule: i64) -> bool:
        """Waits until one variable is left open."""
        arity = self.rules[rule + 2]
        data = rule + HEADER + arity
        last: i64 = -1
        for column in range(arity):
            if not is_single(self.masks[self.rules[rule + HEADER + column]]):
                if last >= 0:
                    return True
                last = column
        if last < 0:
            return True
        banned: i64 = 0
        for index in range(self.rules[data]):
            start = data + 1 + index * arity
            if self.tuple_fits(rule, start):
                banned |= self.rules[start + last]
        return self.narrow(self.rules[rule + HEADER + last], ~banned)

    def run_element(self, rule: i64) -> bool:
        index, result = self.rules[rule + HEADER], self.rules[rule + HEADER + 1]
        array = rule + HEADER + 2
        indices: i64 = 0
        results: i64 = 0
        for at in range(self.size):
            shared = self.masks[self.rules[array + at]] & self.masks[result]
            if self.masks[index] >> at & 1 != 0 and shared != 0:
                indices |= i64(1) << at
                results |= shared
        if not (self.narrow(index, indices) and self.narrow(result, results)):
            return False
        return not is_single(indices) or self.narrow(self.rules[array + bit_index(indices)], results)
