"""Terms as Z3 formulas, over any data that the declared types allow."""

import operator
from datetime import date
from typing import Any

from cluegrid.errors import need
from cluegrid.rules.language import periods
from cluegrid.rules.language.cells import ENDLESS
from cluegrid.rules.language.rulebook import Rulebook
from cluegrid.rules.language.terms import DAY, NO_END, YEARS, Term, Typed, days, in_order, term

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
        self.inputs: dict[Term, Typed] = {each.term: each for each in periods.NAMES.values()}
        self.totals = {total.typed.term: total for total in book.totals.values()}
        self.inputs |= {each: total.typed for each, total in self.totals.items()}
        self.endless = {
            c.value.term for t in book.tables.values() for c in t.columns.values() if c.blank == ENDLESS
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
            case "nonzero" | "unfailing":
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
                return z3.Function(f"in {each.data[0]}", *(arg.sort() for arg in args), z3.BoolSort())(*args)
            case "row":  # a run stops where there are two, so its rules never see that
                found = z3.Function(f"row {hash(each.data)}", *(arg.sort() for arg in args), z3.IntSort())(
                    *args
                )
                self.facts[each].append(found >= 0)
                return found
            case "cell":
                sort = self._sort(self.inputs[each.data])
                found = z3.Function(".".join(each.data.data), z3.IntSort(), sort)(args[0])
                self.facts[each] += self._facts_of(each.data, found)
                return found
            case "before":
                found = z3.Int(f"before {id(each)}")
                self.facts[each] += [found >= 0] * self._is_never_negative(each.args[0])
                return found
            case "add_months":
                return self._months_later(args[0], args[1], each)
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

    def _sort(self, typed: Typed) -> Any:
        return {"text": self.z3.StringSort, "bool": self.z3.BoolSort}.get(typed.kind, self.z3.IntSort)()

    def _is_never_negative(self, each: Term) -> bool:
        return self.example(term("<", each, 0)) is False

    def _input(self, source: Term) -> Any:
        variable, facts = (
            self.z3.Const(".".join(source.data), self._sort(self.inputs[source])),
            self.facts[source],
        )
        facts += self._facts_of(source, variable)
        if source is periods.LAST:
            facts += [variable >= self.formula(periods.FIRST), *self.facts[periods.FIRST]]
        if self.book.version == 1 and source is periods.FIRST:  # it was written for calendar months
            facts.append(self._calendar(variable, facts)[1] == 1)
        total = self.totals.get(source)
        if total and total.typed.kind == "number":
            parts = [] if total.how == "count_distinct" else [total.each.term, total.default]
            facts += [variable >= 0] * all(map(self._is_never_negative, parts))
        return variable

    def _facts_of(self, source: Term, variable: Any) -> list[Any]:
        """What its type says of it."""
        z3, typed, facts = self.z3, self.inputs[source], []
        if source in self.never_blank and typed.kind == "text":
            facts.append(z3.Length(variable) > 0)
        if typed.choices:
            facts.append(z3.Or([variable == self._constant(choice) for choice in typed.choices]))
        if typed.kind in ("date", "datetime"):
            unit = DAY if typed.kind == "datetime" else 1
            facts += [
                variable >= unit * days(date(YEARS.start, 1, 1)),
                variable < unit * days(NO_END) + (source in self.endless),
            ]
        if self.types.get(source) == "count":
            facts.append(variable >= 0)
        return facts

    def _months_later(self, day: Any, months: Any, each: Term) -> Any:
        """The same day of that month, or its last."""
        z3, facts = self.z3, self.facts[each]
        later = z3.Int(f"later {id(each)}")
        (month, of_month), (new_month, new_of_month) = (
            self._calendar(day, facts),
            self._calendar(later, facts),
        )
        is_last = self._calendar(later + 1, facts)[1] == 1
        facts += [
            new_month == month + months,
            z3.Or(new_of_month == of_month, z3.And(new_of_month < of_month, is_last)),
        ]
        return later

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
        facts += [z3.Or(months), year > 0]
        return 12 * year + month, of_month
