"""Says why a value came out null, from the values of its terms in one row."""

from typing import Any

from cluegrid.rules.rulebook import Value
from cluegrid.rules.terms import Term, in_order

FAULTS = {
    "nonzero": "divides by zero",
    "int": "takes int() of text that isn't digits",
}


def fault_in(failed: Term, row: dict[Term, Any]) -> str:
    risky = (each for each in in_order([failed]) if each.op in FAULTS and row[each] is None)
    kinds = (FAULTS[each.op] for each in risky if all(row[arg] is not None for arg in each.args))
    return " or ".join(dict.fromkeys(kinds)) or "can't be computed"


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
