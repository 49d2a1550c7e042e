"""Says why a value came out null, from the values of its terms in one row."""

from typing import Any

from cluegrid.rules.data.lookups import rows_in
from cluegrid.rules.language.terms import Term, shown
from cluegrid.rules.language.values import Value

FAULTS = {
    "nonzero": "divides by zero",
    "int": "takes int() of text that isn't digits",
}


def fault_in(failed: Term, row: dict[Term, Any]) -> str:
    """It follows the null down, along the branches that were taken."""
    while True:
        args = failed.args
        if failed.op in ("if", "pick") and row[args[0]] is not None:
            args = (args[1 + (row[args[0]] if failed.op == "pick" else not row[args[0]])],)
        inner = next((arg for arg in args if row[arg] is None), None)
        if inner is None:
            break
        failed = inner
    if failed.op != "cell":
        return FAULTS.get(failed.op, "can't be computed")
    found, table = row[failed.args[0]], failed.args[0].data.table
    rows = "two rows, {} and {},".format(*rows_in(found)) if found else "no row"
    return f"finds {rows} in {table} for {keys_of(failed.args[0], row) or 'no keys'}"


def keys_of(lookup: Term, row: dict[Term, Any]) -> str:
    pairs = zip(lookup.data.keys, lookup.args, strict=True)
    return ", ".join(f"{key.column.data[1]} = {shown(key.shown.plain(row[arg]))}" for key, arg in pairs)


def why_not(value: Value, row: dict[Term, Any]) -> str:
    place = f"[{value.stage}.{value.name}]"
    winners = [f'"{rule.name}"' for rule in value.rules if row[rule.wins]]
    if len(winners) > 1:
        return f"the rules {' and '.join(winners)} of {place} clash: each applies, and none overrides another"
    undecided = [rule for rule in value.rules if row[rule.wins] is None]
    if undecided:
        culprit = min(undecided, key=lambda rule: len(rule.overridden_by))
        return f'the rule "{culprit.name}" of {place} {fault_in(culprit.wins, row)}'
    if winners:
        return f"the rule {winners[0]} of {place} {fault_in(value.typed.term, row)}"
    return f"no rule of {place} applies (its rules are {', '.join(rule.name for rule in value.rules)})"
