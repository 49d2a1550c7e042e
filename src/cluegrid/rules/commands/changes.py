"""Who pays more or less under new rules, and by which rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from cluegrid.errors import InputError
from cluegrid.rules.commands.bills import amount_of
from cluegrid.rules.data.database import Progress, opened
from cluegrid.rules.data.ledger import Ledger
from cluegrid.rules.language.expressions import alike
from cluegrid.rules.language.rulebook import PathLike, Rulebook
from cluegrid.rules.language.terms import decimal_of, term


@dataclass(frozen=True, slots=True)
class Cause:
    """A value that changed because another rule won, or the same rule has a new formula or constant.

    It did so `times` times; `change` is by how much in all, if it is a number.
    """

    stage: str
    value: str
    old_rule: str
    new_rule: str
    times: int
    change: Decimal | None


@dataclass(frozen=True, slots=True)
class Change:
    account: str
    old: Decimal
    new: Decimal
    causes: list[Cause]


def diff(
    old: PathLike,
    new: PathLike,
    data: PathLike,
    period: str,
    *,
    progress: Progress | None = None,
    tables: Mapping[str, PathLike] | None = None,
) -> list[Change]:
    """The accounts whose sum to pay differs, in the accounts' order."""
    before, after = books = [Rulebook(old), Rulebook(new)]
    shared = before.tables.keys() & after.tables.keys()
    roles = [
        {
            name: (book.tables[name].role, (owner := book.tables[name].account) and owner.name)
            for name in shared
        }
        for book in books
    ]
    if roles[0] != roles[1] or len({(book.accounts.name, book.records.name) for book in books}) > 1:
        raise InputError("the two rule files must bill the same accounts from the same records")
    with opened(progress) as database:
        ledger = Ledger(books, data, period, database, tables)
        ledger.settle()
        amounts = [book.output[book.amount] for book in books]
        rows = ledger.cells(ledger.bills(), [before.key.value.term, *(each.term for each in amounts)])
        found = [each for stage in before.stages if stage in after.stages for each in _causes(ledger, stage)]
        causes = defaultdict(list)
        for account, cause in (*found, *_totals(ledger), *_causes(ledger, "bill")):
            causes[account].append(cause)
    changes = (
        Change(key, amount_of(before, amounts[0], was), amount_of(after, amounts[1], now), causes[line])
        for line, key, was, now in rows
    )
    return [change for change in changes if change.old != change.new]


def _wording(book: Rulebook, formula: str) -> object:
    return formula, book.constants_in(formula)


def _causes(ledger: Ledger, stage: str) -> Iterator[tuple[int, Cause]]:
    """One pass serves all the values. A value that only follows another's change is no cause."""
    before, after = ledger.books
    pairs = [
        (old, new)
        for name, old in before.values[stage].items()
        if (new := after.values[stage].get(name))
        and old.typed.term is not new.typed.term
        and old.typed.kind == new.typed.kind
    ]
    if not pairs:
        return
    sides = [alike([old.typed, new.typed]) for old, new in pairs]
    wanted = [
        each
        for (old, new), (results, _) in zip(pairs, sides, strict=True)
        for each in (old.winner, new.winner, *results)
    ]
    if stage == "bill":
        query, where = ledger.rows_of(before, stage, wanted)
    else:
        counts = term("and", before.stages[stage].counts, after.stages[stage].counts)
        query = ledger.records(before.stages[stage].table.name, [counts, *wanted])
        where = query.known[counts]
    columns = [[query.known[each] for each in wanted[4 * at : 4 * at + 4]] for at in range(len(pairs))]
    differs = " OR ".join(f"{was} != {now}" for _, _, was, now in columns)
    parts = (
        f"{first}, {second}, count_if({was} != {now}), "
        + (f"sum(CAST({now} AS HUGEINT) - {was})" if pattern.kind == "number" else "0")
        for (first, second, was, now), (_, pattern) in zip(columns, sides, strict=True)
    )
    with ledger.overflowing():
        rows = ledger.database.rows(
            f"SELECT account, {', '.join(parts)} FROM {query.sql} WHERE {where} AND ({differs}) GROUP BY ALL",
            "comparing",
        )
    for at, ((old, new), (_, pattern)) in enumerate(zip(pairs, sides, strict=True)):
        edited = {
            (was, now)
            for (was, first), (now, second) in product(enumerate(old.rules), enumerate(new.rules))
            if (first.name, _wording(before, first.formula)) != (second.name, _wording(after, second.formula))
        }
        times, changes = Counter[tuple[int, int, int]](), Counter[tuple[int, int, int]]()
        for row in rows:
            was, now, count, change = row[1 + 4 * at : 5 + 4 * at]
            if count and (was, now) in edited:
                times[row[0], was, now] += count
                changes[row[0], was, now] += change
        for (account, was, now), count in sorted(times.items()):
            size = (
                decimal_of(changes[account, was, now], pattern.places) if pattern.kind == "number" else None
            )
            yield account, Cause(stage, old.name, old.rules[was].name, new.rules[now].name, count, size)


def _totals(ledger: Ledger) -> Iterator[tuple[int, Cause]]:
    before, after = ledger.books
    for name, old in before.totals.items():
        new = after.totals.get(name)
        if (
            new is None
            or _wording(before, old.formula) == _wording(after, new.formula)
            or old.typed.kind != new.typed.kind
        ):
            continue
        terms, pattern = alike([old.typed, new.typed])
        for account, was, now in ledger.cells(ledger.bills(), terms):
            size = decimal_of(now - was, pattern.places) if pattern.kind == "number" else None
            if was != now:
                yield account, Cause("totals", name, old.formula, new.formula, 1, size)
