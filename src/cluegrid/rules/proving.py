"""Terms as Z3 formulas, over any data that the declared types allow."""

import operator
from datetime import date
from typing import Any

from cluegrid.errors import need
from cluegrid.rules.rulebook import PERIOD, Rulebook
from cluegrid.rules.terms import DAY, YEARS, Term, Typed, days, in_order, term

EFFORT = 20_000_000  # Z3's own steps for one question, so that answers don't depend on load
_LAST_RESORT_MS = 20_000  # some of its work is not counted in steps
_BINARY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "quotient": operator.truediv,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Prover:
    """`facts` has what is always true of a term, such as the range of an input."""

    def __init__(self, book: Rulebook) -> None:
        self.z3 = need("z3", "rules")
        self.book = book
        self.formulas: dict[Term, Any] = {}
        self.facts: dict[Term, list[Any]] = {}
        self.inputs: dict[Term, Typed] = {PERIOD.term: PERIOD} | {
            t.typed.term: t.typed for t in book.totals.values()
        }
        self.never_blank = {
            c.value.term for t in book.tables.values() for c in t.columns.values() if c.blank != ""
        }
        self.types = {c.value.term: c.type for table in book.tables.values() for c in table.columns.values()}
        self.inputs |= {
            c.value.term: c.value for table in book.tables.values() for c in table.columns.values()
        }

    def example(self, claim: Term, wishes: list[Any] | None = None) -> Any:
        """A model in which the claim holds; False if there is none; None if Z3 can't tell."""
        solver = self.z3.Solver()
        solver.set(rlimit=EFFORT, timeout=_LAST_RESORT_MS)
        solver.add(self.formula(claim), *(fact for each in in_order([claim]) for fact in self.facts[each]))
        outcome = solver.check()
        if outcome != self.z3.sat:
            return False if outcome == self.z3.unsat else None
        model = solver.model()
        solver.set(rlimit=EFFORT // 20, timeout=_LAST_RESORT_MS // 10)
        for wish in wishes or ():  # only to make the example look natural
            solver.push()
            solver.add(wish)
            if solver.check() == self.z3.sat:
                model = solver.model()
            else:
                solver.pop()
        return model

    def stored(self, model: Any, each: Term) -> Any:
        found = model.eval(self.formula(each), model_completion=True)
        if self.z3.is_bool(found):
            return self.z3.is_true(found)
        if self.z3.is_int(found):
            return found.as_long()
        codes = (
            model.eval(self.z3.StrToCode(found.at(at))).as_long()
            for at in range(model.eval(self.z3.Length(found)).as_long())
        )
        return "".join(map(chr, codes))

    def formula(self, root: Term) -> Any:
        for each in in_order([root], self.formulas):
            self.facts[each] = []
            self.formulas[each] = self._translated(each, [self.formulas[arg] for arg in each.args])
        return self.formulas[root]

    def _translated(self, each: Term, args: list[Any]) -> Any:
        z3 = self.z3
        if each.op in _BINARY:
            return _BINARY[each.op](*args)
        simple = {
            "and": z3.And,
            "or": z3.Or,
            "not": z3.Not,
            "if": z3.If,
            "len": z3.Length,
            "int": z3.StrToInt,
        }
        match each.op:
            case "constant":
                return self._constant(each.data)
            case "input":
                return self._input(each)
            case "nonzero":
                return args[0]
            case "month" | "day":
                return self._calendar(args[0], self.facts[each])[each.op == "day"]
            case "isdigit":
                return z3.StrToInt(args[0]) >= 0
            case "startswith" | "endswith":
                return (z3.PrefixOf if each.op == "startswith" else z3.SuffixOf)(args[1], args[0])
            case "slice":
                size = z3.Length(args[0])
                start, stop = (
                    default
                    if end is None
                    else z3.IntVal(end)
                    if end >= 0
                    else z3.If(size < -end, 0, size + end)
                    for end, default in zip(each.data, (z3.IntVal(0), size), strict=True)
                )
                return z3.SubString(args[0], start, stop - start)
            case "listed":
                return z3.Function(f"in {each.data}", *(arg.sort() for arg in args), z3.BoolSort())(*args)
            case "sole":  # where a value has no single winner the run stops, so its users never see that
                self.facts[each].append(z3.Sum([z3.If(arg, 1, 0) for arg in args]) == 1)
                return z3.Sum([z3.If(arg, at, 0) for at, arg in enumerate(args)])
            case "pick":
                chosen = args[-1]
                for at, option in enumerate(args[1:-1]):
                    chosen = z3.If(args[0] == at, option, chosen)
                return chosen
        return simple[each.op](*args)

    def _constant(self, value: int | str) -> Any:
        if isinstance(value, str):
            return self.z3.StringVal("".join(f"\\u{{{ord(character):x}}}" for character in value))
        return self.z3.BoolVal(value) if isinstance(value, bool) else self.z3.IntVal(value)

    def _input(self, source: Term) -> Any:
        z3, typed, facts = self.z3, self.inputs[source], self.facts[source]
        variable = {"text": z3.String, "bool": z3.Bool}.get(typed.kind, z3.Int)(".".join(source.data))
        if source in self.never_blank and typed.kind == "text":
            facts.append(z3.Length(variable) > 0)
        if typed.choices:
            facts.append(z3.Or([variable == self._constant(choice) for choice in typed.choices]))
        if typed.kind in ("date", "datetime"):
            unit = DAY if typed.kind == "datetime" else 1
            facts += [
                variable >= unit * days(date(YEARS.start, 1, 1)),
                variable < unit * days(date(YEARS.stop, 1, 1)),
            ]
        if source is PERIOD.term:
            facts.append(self._calendar(variable, facts)[1] == 1)
        total = self.book.totals[source.data[1]] if source.data[0] == "total" else None
        if self.types.get(source) == "count" or (
            total and self.example(term("<", total.each.term, 0)) is False
        ):
            facts.append(variable >= 0)
        return variable

    def _calendar(self, day: Any, facts: list[Any]) -> tuple[Any, Any]:
        """The months since the year 0 and the day of the month, which `facts` tie to a count of days."""
        z3 = self.z3
        year, month, of_month = (z3.Int(f"{part} of {day.get_id()}") for part in ("year", "month", "day"))
        is_leap = z3.And(year % 4 == 0, z3.Or(year % 100 != 0, year % 400 == 0))
        past = year - 1
        new_year = 365 * past + past / 4 - past / 100 + past / 400 + days(date(1, 1, 1))
        starts = [days(date(2001 + n // 12, n % 12 + 1, 1)) - days(date(2001, 1, 1)) for n in range(13)]
        first = [start + z3.If(is_leap, 1, 0) * (n > 1) for n, start in enumerate(starts)]
        within = day - new_year
        months = [
            z3.And(month == n, first[n] <= within, within < first[n + 1], of_month == within - first[n] + 1)
            for n in range(12)
        ]
        facts += [z3.Or(months), year >= YEARS.start, year < YEARS.stop]
        return 12 * year + month, of_month
