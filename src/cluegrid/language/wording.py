"""Facts, steps and simple clues as sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cluegrid.language.messages import say
from cluegrid.model.category import POSITION, is_flag
from cluegrid.model.clues import At, Clue, Gap, Same
from cluegrid.model.grid import Grid
from cluegrid.model.step import Fact, Step

Value = tuple[str, str]
_QUOTAS = {"group full": "step_group_full", "only these left": "step_only_these"}


class Wording:
    def __init__(self, grid: Grid, language: str) -> None:
        self.grid = grid
        self.language = language
        self.place = "seat" if grid.arrangement == "circle" else "position"

    def say(self, key: str, **fields: object) -> str:
        return say(self.language, key, **fields)

    def listed(self, items: Sequence[str], last: str, separator: str = "list_separator") -> str:
        if len(items) < 2:
            return "".join(items)
        return self.say(separator).join(items[:-1]) + self.say(last) + items[-1]

    def name(self, value: Value) -> str:
        """With its category, if the name alone is a bare number or is in two categories."""
        if value[0] == POSITION:
            return self.say(f"the_{self.place}", number=value[1])
        is_known = value[1] in self.grid.cells or value[1] in self.grid.members
        is_clear = is_known and not value[1].replace(",", "").replace(".", "").isdigit()
        return value[1] if is_clear else self.say("qualified", category=value[0], value=value[1])

    def facts(self, facts: Iterable[Fact]) -> str:
        """Crosses that share a value are told together."""
        rest, told = list(facts), []
        while rest:
            first = rest[0]
            crosses = [fact for fact in rest if not (fact.same or first.same)]
            of_a = [fact for fact in crosses if _against(fact, first.a, first.b[0])]
            of_b = [fact for fact in crosses if first.b in (fact.a, fact.b)]
            if self.grid.is_shared(first.b[0]):
                group = [fact for fact in rest if (fact.b, fact.same) == (first.b, first.same)]
                group = of_a if len(of_a) > len(group) else group
                told.append(self._about_shared(group))
                rest = [fact for fact in rest if fact not in group]
                continue
            of_b = [fact for fact in of_b if not self.grid.is_shared(fact.b[0])]
            subject, group = (first.b, of_b) if len(of_b) > len(of_a) else (first.a, of_a or [first])
            told.append(self._about(subject, [f.b if f.a == subject else f.a for f in group], first.same))
            rest = [fact for fact in rest if fact not in group]
        is_long = len(told) > 2 or any(self.say("or") in part or self.say("and") in part for part in told)
        return self.listed(told, "and_last_clause" if is_long else "and_clause", "clause_separator")

    def _about(self, subject: Value, others: list[Value], same: bool) -> str:
        verb = "is" if same else "is_not"
        if subject[0] == POSITION:
            names = self.listed([self.name(other) for other in others], "and")
            return self.say("are_not_at", subject=names, place=self.name(subject))
        if re.fullmatch(self.say("plural"), subject[1]):
            verb = verb.replace("is", "are")
        places = sorted((other[1] for other in others if other[0] == POSITION), key=int)
        if len(places) == len(others):
            place = self.say(f"the_{self.place}", number=self.listed(places, "or"))
            return self.say(f"{verb}_at", subject=self.name(subject), place=place)
        names = self.listed([self.name(other) for other in others], "or")
        if all(self._is_a_role(value) for value in (subject, *others)):
            return self.say(f"{verb.replace('are', 'is')}_one_with", subject=self.name(subject), others=names)
        return self.say(f"{verb}_with", subject=self.name(subject), others=names)

    def _about_shared(self, facts: list[Fact]) -> str:
        """Several entities with one shared value, or one that has none of several."""
        category, same = self.grid.category(facts[0].b[0]), facts[0].same
        subjects = [*dict.fromkeys(self.name(fact.a) for fact in facts)]
        values = [*dict.fromkeys(fact.b[1] for fact in facts)]
        kind = "flag" if is_flag(category) and values == [category.name] else "value"
        key = f"{'have' if len(subjects) > 1 else 'has'}{'' if same else '_not'}_{kind}"
        return self.say(
            key, subject=self.listed(subjects, "and"), category=category.name, value=self.listed(values, "or")
        )

    def _is_a_role(self, value: Value) -> bool:
        """Whether a value stands for a person, so that "is" can join it to another such."""
        return re.fullmatch(self.say("people"), value[0].lower()) is not None

    def clues(self, ids: Sequence[str]) -> str:
        return self.say("one_clue" if len(ids) == 1 else "some_clues", ids=self.listed(ids, "and"))

    def step(self, step: Step) -> Step:
        """The step with its text, and that of each step in its chain."""
        first, *carried = step._parts or (step,)
        text = self._sentence(first)
        known = set(first.found)
        for at, part in enumerate(carried):
            given = [fact for fact in part.given if fact not in known]
            text += self.say(
                ("step_then", "step_then_again")[at % 2] if given else "step_then_alone",
                given=self.facts(given),
                found=self.facts(part.found),
            )
            known |= set(part.found)
        if step.contradicts:
            text += self.say("step_but", fact=self.facts([step.contradicts]))
        return replace(step, text=text, steps=tuple(map(self.step, step.steps)))

    def _sentence(self, step: Step) -> str:
        fields = {
            "clues": self.clues(step.clues),
            "given": self.facts(step.given),
            "found": self.facts(step.found),
        }
        if step.suppose:
            return self.say("step_supposition", suppose=self.facts([step.suppose]), found=fields["found"])
        if not step.found:
            return self.say("step_impossible", **fields)
        if len(step.clues) > 1 and len(step.found) == 1 and not step.contradicts:
            key = "step_together_and_facts" if step.given else "step_together"
            return self.say(key, opposite=self.facts([~step.found[0]]), **fields)
        if step.technique in _QUOTAS and step.given:
            return self.say(_QUOTAS[step.technique], **fields)
        if step.clues:
            return self.say("step_clue_and_facts" if step.given else "step_clue", **fields)
        if step.technique == "symmetry" and self.grid.is_shared(step.found[0].b[0]):
            return self.say("step_naming_groups", **fields)
        if step.technique == "symmetry":
            is_first = step.found[0].same and step.found[0].b == (POSITION, "1")
            return self.say("step_turning" if is_first else "step_symmetry", **fields)
        if not step.given:
            return self.say("step_plainly", **fields)
        special = {
            "last cell": "last_cell",
            "nothing in common": "apart",
            "pair": "subset",
            "triple": "subset",
        }
        key = special.get(step.technique, "facts") if not step.contradicts else "facts"
        if key == "last_cell" and all(fact.same for fact in step.given) and len(step.given) > 2:
            key = "only_one_left"
        fields |= {"a": self.name(step.found[0].a), "b": self.name(step.found[0].b)}
        if key == "subset":
            held = self._holders(step)
            key, fields["values"] = key if held else "facts", self.listed(held, "and")
        return self.say(f"step_{key}", **fields)

    def _holders(self, step: Step) -> list[str]:
        """The values of a pair or triple: the given crosses are theirs, and the found ones are not."""
        crosses = [fact for fact in step.given if not fact.same]
        struck = {end for fact in step.found for end in (fact.a, fact.b)}
        for side in ({fact.a for fact in crosses}, {fact.b for fact in crosses}):
            if len(side) == (2 if step.technique == "pair" else 3) and side.isdisjoint(struck):
                return [*map(self.name, sorted(side))]
        return []

    def nudge(self, step: Step) -> str:
        if step.suppose:
            return self.say("nudge_suppose", fact=self.facts([step.suppose]))
        if step.clues:
            return self.say("nudge_clue", clues=self.clues(step.clues))
        fact = step.found[0]
        if step.technique == "symmetry":
            return self.say(
                "nudge_groups" if self.grid.is_shared(fact.b[0]) else "nudge_symmetry",
                value=self.name(fact.a),
            )
        other = self.say(self.place + "s") if fact.b[0] == POSITION else fact.b[0]
        return self.say("nudge_grid", value=self.name(fact.a), category=other)

    def clue(self, clue: Clue) -> str | None:
        """A suggested clue in words, where there are plain ones for it."""
        match clue:
            case Same(str(a), str(b)):
                return self.say("suggest_same", a=a, b=b)
            case At(str(value), (rank,)) if clue.scale == POSITION:
                return self.say(f"suggest_{self.place}", value=value, number=rank)
            case Gap(str(a), str(b), "in", (seats,)) if self.place == "seat":
                return self.say("suggest_next" if seats == 1 else "suggest_clockwise", a=a, b=b, seats=seats)
        return None


def _against(fact: Fact, subject: Value, category: str) -> bool:
    return (fact.a == subject and fact.b[0] == category) or (fact.b == subject and fact.a[0] == category)
