"""Any piece of a clue as a clause, in the frames of the story."""

from cluegrid.language.messages import data_file
from cluegrid.language.plain import PlainWords, Words, in_plain_words
from cluegrid.model.binder import bind
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Sugar, Weighted, leaves
from cluegrid.model.forms import Says
from cluegrid.narration.facts import Voice
from cluegrid.reasoning.arguments import Claim
from cluegrid.reasoning.comparisons import comparison_of, opened
from cluegrid.reasoning.inferences import allowed_counts
from cluegrid.reasoning.verdicts import marks_of

_LONGEST_CORE = 16  # simple clues, past which a quantifier is told as it was written


class _Comparison(PlainWords):
    def __init__(self, voice: Voice, scale: str) -> None:
        super().__init__(voice.grid, voice.language)
        self.voice = voice
        self.scale = scale

    @property
    def _templates(self) -> dict[str, str]:
        own, text = self.voice.templates, self.voice.text
        tables = ["gaps", *["sides"] * text.says("sides"), *["times"] * text.is_time(self.scale)]
        return data_file(self.language, "plain") | {
            key: each for table in tables for key, each in own[table].items()
        }

    def _value(self, value: Ref) -> Words:
        voice, cell = self.voice, self.voice.cells.of(value)
        return [
            (voice.thing(cell, voice.cells.matching - 1) if self.scale == POSITION else voice.who(cell), True)
        ]


class Claims:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.cells = voice.cells

    def all_told(self, claims: list[Claim]) -> str:
        """Plain marks are gathered, as in "Ann and Bob are chosen"."""
        marks = [self._marks(claim) for claim in claims]
        plain = self.voice.clauses(mark for each in marks for mark in each)
        return self.voice.joined(
            [*plain, *(self.told(c) for c, own in zip(claims, marks, strict=True) if not own)]
        )

    def _marks(self, claim: Claim) -> list[int]:
        clue, holds = claim = opened(claim)
        is_a_choice = isinstance(clue, At) and holds and len(clue.ranks) > 1
        return [] if is_a_choice else marks_of(claim, self.cells) or []

    def told(self, claim: Claim) -> str:
        voice, (clue, holds) = self.voice, claim
        if isinstance(clue, Not):
            return self.told(Claim(clue.clue, not holds))
        if isinstance(clue, Sugar) and isinstance(clue.form, Says) and holds:
            said = self.told(Claim(bind(clue.form.claim, voice.grid), True))
            return voice.word("says", who=voice.who(self.cells.of(clue.form.speaker)), claim=said)
        if isinstance(clue, Sugar):
            core = opened(claim).clue
            if core is clue and (alone := self._of_one_value(claim)):
                return alone
            if core is not clue and len(leaves(clue)) <= _LONGEST_CORE and not _has_weights(core):
                return self.told(Claim(clue.core, holds))
            return in_plain_words(clue if holds else ~clue, voice.grid, voice.language)
        if marks := self._marks(claim):
            return voice.facts(marks)
        if isinstance(clue, At) and holds and clue.ranks:
            return voice.among(
                self.cells.of(clue.value), [self.cells.ranked(clue.scale, rank) for rank in clue.ranks]
            )
        if isinstance(clue, Count | Weighted):
            return self._counted(clue, holds)
        if isinstance(clue, Gap) and clue.scale in voice.flags:
            flagged = [Claim(At(end, (1,), clue.scale), True) for end in (clue.a, clue.b)]
            return voice.word(
                "iff" if holds else "one_or_other", a=self.told(flagged[0]), b=self.told(flagged[1])
            )
        words = _Comparison(voice, getattr(clue, "scale", "")).of(clue, not holds)
        if isinstance(clue, Gap) and clue.scale != POSITION and clue.scale not in voice.grid.hidden:
            category = voice.grid.category(clue.scale)
            label = voice.frames[clue.scale].label * (not voice.frames[clue.scale].verbs)
            label = label or voice.text.label_of(category).lower() or "/".join(category.named)
            words = [
                (label if text == clue.scale and not is_value else text, is_value) for text, is_value in words
            ]
        text = "".join(text for text, _ in words)
        return text.replace("(s)", "" if isinstance(clue, Gap) and {*map(abs, clue.amounts)} == {1} else "s")

    def _of_one_value(self, claim: Claim) -> str:
        """Arithmetic on one value's place is told by the places that fit."""
        comparison = comparison_of(claim.clue, self.cells)
        if comparison is None or len(comparison.rows) > 1:
            return ""
        [(cell, column)] = comparison.rows
        places = [place for place in self.cells.column(column) if comparison.fits((place,)) == claim.holds]
        return self.voice.among(cell, places) if places and cell not in self.cells.column(column) else ""

    def _counted(self, count: Count | Weighted, holds: bool) -> str:
        voice, pieces = self.voice, [Claim(part, True) for part in count.clues]
        if isinstance(count, Weighted):
            return voice.word("sum_holds" if holds else "sum_fails")
        allowed, total = allowed_counts(count, holds), len(pieces)
        if len(allowed) in (0, total + 1):
            return voice.word("always" if allowed else "never")
        if allowed in ([0], [total]):
            return self.all_told([~piece for piece in pieces] if allowed == [0] else pieces)
        if total == 2 and allowed == [0, 2]:
            return voice.word("iff", a=self._inner(pieces[0]), b=self._inner(pieces[1]))
        amount = self._amount(allowed, total)
        if total > 2 and (alike := self._alike(pieces, is_plural=1 not in (allowed[0], allowed[-1]))):
            return voice.word("so_many_do", amount=amount, who=alike[0], does=alike[1])
        if total == 2 and allowed == [1, 2] and isinstance(count.clues[0], Not):
            return voice.word("if_then", a=self._inner(~pieces[0]), b=self._inner(pieces[1]))
        if allowed in ([*range(1, total + 1)], [*range(total)]):
            sides = [self._inner(piece if allowed[0] else ~piece) for piece in pieces]
            return voice.word("either", claims=voice.listed(sides, "or_clause", "clause_separator"))
        sides = [*map(self._inner, pieces)]
        if total == 2:
            return voice.word("one_or_other", a=sides[0], b=sides[1])
        return voice.word("so_many_hold", amount=amount, claims=voice.say("part_separator").join(sides))

    def _inner(self, claim: Claim) -> str:
        text = self.told(claim)
        return self.voice.word("bracketed", text=text) if isinstance(opened(claim).clue, Count) else text

    def _amount(self, allowed: list[int], total: int) -> str:
        voice = self.voice
        if len(allowed) == 1 or allowed != [*range(allowed[0], allowed[-1] + 1)]:
            return voice.word("exactly", number=voice.listed([*map(str, allowed)], "or"))
        key = "at_most" if allowed[0] == 0 else "at_least" if allowed[-1] == total else "from_to"
        return voice.word(key, low=allowed[0], high=allowed[-1])

    def _alike(self, pieces: list[Claim], is_plural: bool) -> tuple[str, str] | None:
        """The subjects and the predicate, if each piece says the same of another entity."""
        voice, marks = self.voice, [self._marks(piece) for piece in pieces]
        if any(len(each) != 1 for each in marks):
            return None
        subjects = [voice.who(voice.subject_first(*self.cells.ends(mark))[0]) for (mark,) in marks]
        clauses = [voice.facts(each) for each in marks]
        said = {clause.removeprefix(who) for clause, who in zip(clauses, subjects, strict=True)}
        who, together = voice.listed(subjects, "and"), voice.facts(mark for (mark,) in marks)
        is_plural = is_plural and bool(voice.word("space")) and together.startswith(who)
        return (
            (who, (together.removeprefix(who) if is_plural else said.pop()).strip())
            if len(said) == 1
            else None
        )


def _has_weights(clue: Clue) -> bool:
    if isinstance(clue, Not):
        return _has_weights(clue.clue)
    return isinstance(clue, Weighted) or (isinstance(clue, Count) and any(map(_has_weights, clue.clues)))
