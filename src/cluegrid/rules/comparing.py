"""Who pays more or less under new rules, and by which rule."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from cluegrid.errors import InputError
from cluegrid.rules.billing import amount_of
from cluegrid.rules.database import Progress, opened
from cluegrid.rules.ledger import Ledger
from cluegrid.rules.rulebook import PathLike, Rulebook, Value
from cluegrid.rules.sql import column_name
from cluegrid.rules.terms import Typed, decimal_of


@dataclass(frozen=True, slots=True)
class Cause:
    """A value that changed because another rule won, or the same rule has a new formula.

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
    old: PathLike, new: PathLike, data: PathLike, period: str, *, progress: Progress | None = None
) -> list[Change]:
    """The accounts whose sum to pay differs, in the accounts' order."""
    books = Rulebook(old), Rulebook(new)
    if len({(book.accounts.name, book.accounts.account, book.records.name) for book in books}) > 1:
        raise InputError("the two rule files must bill the same accounts from the same records")
    with opened(progress) as database:
        before, after = (Ledger(book, data, period, database, f"t{at}") for at, book in enumerate(books))
        amounts = _amounts(before), _amounts(after)
        causes = defaultdict(list)
        for account, cause in (
            *_causes(before, after, "record"),
            *_totals(before, after),
            *_causes(before, after, "bill"),
        ):
            causes[account].append(cause)
    changed = (account for account in amounts[0] if amounts[0][account] != amounts[1].get(account))
    return [Change(account, amounts[0][account], amounts[1][account], causes[account]) for account in changed]


def _amounts(ledger: Ledger) -> dict[str, Decimal]:
    ledger.settle(numbered=True)
    book = ledger.book
    amount = book.output[book.amount]
    return {
        account: amount_of(book, amount, stored) for account, stored in _by_account(ledger, amount).items()
    }


def _by_account(ledger: Ledger, number: Typed) -> dict[str, int]:
    key = ledger.book.key.term
    return {row[key]: row[number.term] for _, row in ledger.fetch(ledger.bills(), [key, number.term], "true")}


def _causes(before: Ledger, after: Ledger, stage: str) -> Iterator[tuple[str, Cause]]:
    """A value that only follows another's change is no cause."""
    for name, old in before.book.values[stage].items():
        new = after.book.values[stage].get(name)
        if new is None or old.typed.term is new.typed.term or old.typed.kind != new.typed.kind:
            continue
        places, is_number = max(old.typed.places, new.typed.places), old.typed.kind == "number"
        sides = [_decided(ledger, value, places) for ledger, value in ((before, old), (after, new))]
        rows = before.database.rows(
            "SELECT a.owner, a.winner, b.winner, count(*), "
            f"{'sum(b.result - a.result)' if is_number else 'NULL'} FROM {sides[0]} a JOIN {sides[1]} b "
            "USING (line) WHERE a.result != b.result GROUP BY ALL ORDER BY ALL",
            f"comparing {name}",
        )
        for account, was, now, times, change in rows:
            first, second = old.rules[was], new.rules[now]
            if (first.name, first.formula) != (second.name, second.formula):
                size = decimal_of(change, places) if is_number else None
                yield account, Cause(stage, name, first.name, second.name, times, size)


def _decided(ledger: Ledger, value: Value, places: int) -> str:
    query = ledger.records([]) if value.stage == "record" else ledger.bills()
    result, winner = query.add([value.typed.term, value.winner])
    if value.typed.kind == "number":
        result = f"CAST({result} AS HUGEINT) * {10 ** (places - value.typed.places)}"
    where, owner = ledger.in_period if value.stage == "record" else "true", column_name(ledger.book.key.term)
    columns = f"line, {owner} AS owner, {winner} AS winner, {result} AS result"
    return f"(SELECT {columns} FROM {query.sql} WHERE {where})"


def _totals(before: Ledger, after: Ledger) -> Iterator[tuple[str, Cause]]:
    for name, old in before.book.totals.items():
        new = after.book.totals.get(name)
        if new is None or new.formula == old.formula:
            continue
        was, now = _by_account(before, old.typed), _by_account(after, new.typed)
        for account, stored in was.items():
            if change := decimal_of(now[account], new.typed.places) - decimal_of(stored, old.typed.places):
                yield account, Cause("totals", name, old.formula, new.formula, 1, change)
