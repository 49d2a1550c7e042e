"""Explanations, checks and marks for a person at a terminal."""

from collections.abc import Sequence

from cluegrid.language.wording import Wording
from cluegrid.model.matches import Matches
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read
from cluegrid.model.step import Step
from cluegrid.model.symmetry import circle_pins
from cluegrid.narration.explanations import Explanation, Hint
from cluegrid.reasoning.report import Amount, Report
from cluegrid.rendering.numbered import numbered_steps
from cluegrid.rendering.terminal import Screen, plain


class ReportScreen(Screen):
    def __init__(self, puzzle: Puzzle, file_name: str) -> None:
        super().__init__(puzzle, file_name)
        self.wording = Wording(grid_of(puzzle), self.language)

    def steps(self, steps: Sequence[Step]) -> None:
        for line, depth in numbered_steps(steps):
            self.console.print(plain("    " * depth + line))

    def quote(self, ids: Sequence[str]) -> None:
        for name in ids:
            self.console.print(plain(f"  {name}. {self.texts[name]}", "dim"))

    def explanation(self, explanation: Explanation) -> None:
        self.steps(explanation.steps)
        for answer in explanation.answers:
            *argument, conclusion = answer.text.split("\n")
            self.console.print(
                plain(
                    "\n" * bool(explanation.steps or answer is not explanation.answers[0]) + answer.question,
                    "bold",
                )
            )
            for line in argument:
                self.console.print(plain(line))
            self.console.print(plain(conclusion, "bold"))
        self.console.print()
        if explanation._table:
            self.table(explanation._table)
        if explanation.grade:
            self.say("grade", "bold", grade=self.wording.say(f"grade_{explanation.grade}"))
        elif any(each.answer is not None for each in explanation.answers):
            self.say("explained_answers")
        else:
            endings = {"multiple": "explained_multiple", "incomplete": "steps_provisional"}
            self.say(endings.get(explanation.status, "status_none"), "yellow")

    def hint(self, hint: Hint, reveal: bool) -> None:
        self.console.print(plain(hint.nudge, "bold"))
        if hint.step and not (hint.step.suppose or reveal):
            self.quote([name for name in self.puzzle.ids if name in hint.step.clues])
        if reveal and hint.text != hint.nudge:
            self.console.print(plain(hint.text))
            self.steps(hint.step.steps if hint.step else ())
        elif hint.text != hint.nudge:
            self.say("hint_more", "dim")
        if hint.status == "incomplete":
            self.say("steps_provisional", "yellow")

    def amount(self, amount: Amount) -> str:
        return (
            f"{amount.solutions:,}" if amount.exact else self.wording.say("at_least", count=amount.solutions)
        )

    def report(self, report: Report, is_aimed: bool) -> None:
        clues = self.wording.clues
        if report.status in ("unique", "none"):
            self.say(f"status_{report.status}", "bold")
        else:
            self.count(report.count)
        if report.broken:
            self.say("check_broken", "red", clues=clues(report.broken))
            self.quote(report.broken)
        if len(report.conflicts) > 1:
            self.say("check_conflicts", count=len(report.conflicts))
        for conflict in report.conflicts:
            self.say(
                "check_conflict" if len(conflict.clues) > 1 else "check_impossible",
                "bold",
                clues=clues(conflict.clues),
            )
            self.quote(conflict.clues)
            self.say("check_why")
            self.steps(conflict.why)
        if report.conflicts:
            self.say(
                ("check_no_mend", "check_one_mend", "check_mends")[min(len(report.mends), 2)],
                clues=clues(report.mends),
            )
        elif report.without:
            key = ("check_all_needed", "check_one_redundant", "check_redundant")[
                min(len(report.redundant), 2)
            ]
            self.say(key, clues=clues(report.redundant))
        self._effects(report)
        if circle_pins(grid_of(self.puzzle), self.puzzle.clues):
            self.say("check_turned", "dim")
        if report.solutions:
            self.say("check_two")
            self._side_by_side(report)
            self._choices(report)
            if not is_aimed:
                self.say("check_other", "dim")
        for each in report.ambiguities:
            counts = {"wider": self.amount(each.wider), "narrower": self.amount(each.narrower)}
            wording = self.wording.say(f"assumed_{each.narrowing}")
            self.say("check_ambiguous", "yellow", clues=clues(each.clues), wording=wording, **counts)

    def _choices(self, report: Report) -> None:
        self.say("check_suggestions")
        for choice in report.choices:
            kind, grade = (
                self.wording.say(f"kind_{choice.kind}"),
                self.wording.say(f"grade_{choice.grade or 'unknown'}"),
            )
            self.say("check_choice", "bold", kind=kind, grade=grade)
            for clue in choice.clues:
                self.console.print(plain(f"    {clue}"))

    def _effects(self, report: Report) -> None:
        shown = {name: amount for name, amount in report.without.items() if amount.solutions}
        if shown:
            self.console.print()
            headers = [self.wording.say("check_clue"), self.wording.say("check_without"), ""]
            self.print_tables(
                (headers, [[name, self.amount(n), self.texts[name]] for name, n in shown.items()])
            )

    def _side_by_side(self, report: Report) -> None:
        first, second = (solution._table for solution in report.solutions)
        starred = [
            [f"{cell} *" if cell != old and cell else cell for cell, old in zip(row, old_row, strict=True)]
            for row, old_row in zip(second, first, strict=True)
        ]
        self.print_tables(self.headed(first), self.headed(starred))

    def marks(self, matches: Matches) -> None:
        if matches.satisfied:
            self.say("score_satisfied", clues=self.wording.clues(matches.satisfied))
        self.broken(matches.broken)
        self.say("score_total", "bold", satisfied=int(matches), total=matches.total)
        if not is_fully_read(self.puzzle):
            self.say("count_provisional", "yellow")
