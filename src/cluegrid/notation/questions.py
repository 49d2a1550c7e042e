"""The grammar of an `@ask` line."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from cluegrid.errors import NotationError
from cluegrid.model.category import POSITION, Number, Ref
from cluegrid.model.clues import Clue, Same
from cluegrid.model.forms import Sum, Total
from cluegrid.model.question import Mode, Option, Question, lone_place
from cluegrid.notation.arithmetic import on_scales
from cluegrid.notation.statements import BINDER, StatementParser

_CHOOSING = re.compile(r"(?:(must|could|cannot)(\s+except)?|(determines))\s*(?=\{)", re.IGNORECASE)
_SURVEY = re.compile(rf"(all\s+|count\s*\(\s*)(?={BINDER.pattern}\s*(must|could|cannot)\b)", re.IGNORECASE)
_DETERMINED = re.compile(r"(all\s+|count\s*\(\s*)\w+\s*:\s*determined\s+", re.IGNORECASE)
_SOLUTIONS = re.compile(r"count\s*\(\s*solutions\s*\)", re.IGNORECASE)
_EXTREME = re.compile(r"(max|min)\s+(?![(=!<>≠≤≥+*]|- |(?:not )?in \{)", re.IGNORECASE)
_REPLACES = re.compile(r"replaces\s+(?!\()", re.IGNORECASE)
_OTHERWISE = re.compile(r"otherwise\s*(?=[,}])", re.IGNORECASE)
_NEXT_OPTION = re.compile(r',\s*(?:\w+|"[^"]*")\s*:(?!\d)')
_ID = re.compile(r"[A-Za-z0-9]+")


class QuestionParser(StatementParser):
    def question(self) -> Question:
        start = self.at
        question = self.asked()
        while word := self.take("given", "without"):
            if word == "without":
                question = replace(question, without=question.without + self.ids())
            elif extreme := self.matched(_EXTREME):
                total = on_scales(self.sum().total, False, self.grid, {})
                if not total.terms:
                    raise NotationError("the amount names no value")
                most = total if extreme[1].lower() == "max" else Sum(()).plus(total, -1)
                question = replace(question, most=(*question.most, most))
            elif question.premise is None:
                question = replace(question, premise=self.clue())
            else:
                raise NotationError('a question has one "given": join its premises with "and"')
        formal = self.text[start : self.at].strip()
        text = self.string() if self.take(":") else None
        return replace(question, text=formal if text is None else text)

    def matched(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Unless a longer name stands here."""
        match = pattern.match(self.text, self.at)
        if not match or len(self.longest_known() or "") > len(match[0].rstrip()):
            return None
        self.advance(match.end())
        return match

    def asked(self) -> Question:
        if match := self.matched(_CHOOSING):
            mode = (match[1] or match[3]).lower() + " except" * bool(match[2])
            mode = "could" if mode == "cannot except" else mode
            return Question("", mode=cast(Mode, mode), options=self.options(self.clue))
        if self.matched(_REPLACES):
            replaced = self.ids()
            return Question("", mode="replaces", options=self.options(self.clue), without=replaced)
        if match := self.matched(_DETERMINED):
            return self.determined(match[1].lower().startswith("all"))
        if not self.is_value("solutions") and self.matched(_SOLUTIONS):
            return Question("", mode="count solutions", options=self.options(self.signed_number))
        if match := self.matched(_SURVEY):
            return self.survey(match[1].lower().startswith("all"), match[2].lower())
        if self.sees("all") and not self.sees_long_name():
            raise NotationError('a complete list is asked for as "all x: could x = red", or with "must"')
        extreme = self.matched(_EXTREME)
        start = self.at
        side = self.sum()
        place = side.place
        if not side.total.terms or side.value is not None:
            raise NotationError("expected a question, such as pet(Ann), count(red) or must {A: …, B: …}")
        if not extreme and place and not place.in_ranks and self.text[start : self.at].rstrip().endswith(")"):
            return self.which(place.value, place.scale)
        total = on_scales(side.total, False, self.grid, {})
        mode = extreme[1].lower() if extreme else "count"
        return Question(
            "", mode=cast(Mode, mode), options=self.options(lambda: self.amount(total)), about=total
        )

    def which(self, subject: Ref, category: str) -> Question:
        if not self.sees("{"):
            return Question("", subject, category)
        return Question("", mode="must", options=self.options(lambda: Same(subject, self.value(category))))

    def determined(self, is_list: bool) -> Question:
        category = self.known_name()
        if not (self.take("(") and self.bare_name() and self.take(")") and (is_list or self.take(")"))):
            raise NotationError('what is determined is asked for as "count(x: determined team(x))"')
        options = self.options((lambda: self.values(self.grid.names)) if is_list else self.signed_number)
        return Question("", None, category, "all determined" if is_list else "count determined", options)

    def survey(self, is_list: bool, modality: str) -> Question:
        def claim() -> Clue:
            self.expect(modality)
            return self.clue()

        each = self.each(claim)
        if not is_list:
            self.expect(")")
        over = each.over or self.grid.names
        options = self.options((lambda: self.values(over)) if is_list else self.signed_number)
        mode = cast(Mode, f"{'all' if is_list else 'count'} {modality}")
        return Question("", mode=mode, options=options, about=Sum(((Total(each), 1),)))

    def options(self, content: Callable[[], Option]) -> dict[str, Option]:
        def option() -> tuple[str, Option]:
            letter = None if self.sees('"') else _ID.match(self.text, self.at)
            if letter and self.text.startswith(":", letter.end()):  # in A:2, the colon is no clock's
                self.advance(letter.end())
                label = letter[0]
            else:
                label = self.name("the option's letter")
            self.expect(":")
            return label, None if self.matched(_OTHERWISE) else content()

        listed = self.listed("{", "}", option) if self.sees("{") else []
        return dict(listed)

    def values(self, over: str) -> tuple[Ref, ...]:
        """In brackets of either kind, or bare."""
        for opening, closing in "{}", "()":
            if self.sees(opening):
                return tuple(self.listed(opening, closing, lambda: self.value(over)))
        if not self.sees_long_name() and self.take("none"):
            return ()
        values = [self.value(over)]
        while not _NEXT_OPTION.match(self.text, self.at) and self.take(","):
            values.append(self.value(over))
        return tuple(values)

    def amount(self, total: Sum) -> Number:
        """A number, or the value that has it on the scale that is asked about."""
        place, start = lone_place(total), self.at
        if place is None or place.scale == POSITION:
            return self.signed_number()
        if not self.sees_long_name() and (self.sees("-") or self.number() is not None):
            self.advance(start)
            return self.signed_number()
        name = self.grid.qualified(self.value(place.scale))[1]
        rank = self.grid.own_rank(self.grid.resolve((place.scale, name)), place.scale)
        return self.grid.numbers(place.scale)[rank - 1]

    def ids(self) -> tuple[str, ...]:
        found: list[str] = []
        while not found or self.take(","):
            name = self.string()
            if name is None:
                match = _ID.match(self.text, self.at)
                if not match:
                    raise self.error("a clue's number")
                self.advance(match.end())
                name = match[0]
            found.append(name)
        return tuple(found)
