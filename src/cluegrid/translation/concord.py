"""Holds a translation to the grammar, wherever that reads a sentence with no guess."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.binder import bind
from cluegrid.model.builders import all_of
from cluegrid.model.category import POSITION, Category, Shared
from cluegrid.model.clues import Clue, Gap, conjuncts
from cluegrid.model.grid import Grid
from cluegrid.notation.parser import Notation
from cluegrid.notation.printer import show_clue
from cluegrid.reading.ambiguity import decided, narrowings
from cluegrid.reading.games.reader import proposed_game
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.prose import Prose
from cluegrid.reading.reader import LaidOut
from cluegrid.reading.semantics.entities import SEX
from cluegrid.reading.semantics.parts import Ambiguous
from cluegrid.translation.logic import Logic
from cluegrid.translation.reply import Translation


class Concord:
    """The grammar reads again with the model's lists, so it has its say even where it had found none."""

    def __init__(self, text: LaidOut, logic: Logic) -> None:
        self.text, self.logic = text, logic
        self.contrasted: set[str] = set()
        self.opinions = {each.passage.text: each for each in (*self._as_game(), *self._as_grid())}

    def _as_grid(self) -> list[Proposal]:
        text, grid = self.text, self.logic.grid
        declared = replace(
            text.declared,
            arrangement=grid.arrangement,
            categories=[(0, each) for each in grid.categories],
            shared=[each for each in grid.shared if not each.hidden],
            hidden=[*grid.hidden],
            questions=[],
        )
        try:
            proposals, frame = Prose(text.passages, declared, text.vocabulary, self.logic.deadline).proposed()
        except InputError:
            return []
        self.contrasted = frame.contrasted
        return [each for each in proposals if _is_sure(each) and self._has_a_point(each)]

    def _has_a_point(self, opinion: Proposal) -> bool:
        """One that always holds, or never, shows that the grammar can't speak of such lists."""
        meanings, implies = self._meanings(opinion)[:1], self.logic.implies
        return any(opinion.reader == "person" or not (implies([], m) or implies([], ~m)) for m in meanings)

    def _as_game(self) -> Iterator[Proposal]:
        """Its rules find their own lists, so they are heard only where those are the model's."""
        grid, game = self.logic.grid, None
        with suppress(InputError):
            game = proposed_game(self.text.passages, self.text.vocabulary, self.logic.deadline)
        if game is None or game[1].grid.arrangement != grid.arrangement:
            return
        proposals, own = game[0], game[1].grid
        if not {*map(_shape, own.declared)} <= {*map(_shape, grid.declared)}:
            return
        for each in filter(_is_sure, proposals):
            if each.clue is not None and not narrowings(each.clue):
                with suppress(InputError):
                    yield replace(each, clue=Notation(grid).clue(show_clue(bind(each.clue, own), own)))

    def _meanings(self, opinion: Proposal) -> list[Clue]:
        """Each way to take its wording. None, if it speaks of something that the model's grid lacks."""
        assert opinion.clue is not None
        kinds = {*narrowings(opinion.clue)}
        choices = (chosen for size in range(len(kinds) + 1) for chosen in combinations(kinds, size))
        try:
            return [
                bind(decided(opinion.clue, chosen), self.logic.grid) for chosen in choices if SEX not in kinds
            ]
        except InputError:
            return []

    def heed(self, translation: Translation) -> None:
        """The grammar's reading stands where the two agree, and the sentence is unread where they don't."""
        everything, earlier = [*translation.clues.values()], list[Clue]()
        for index, proposal in enumerate(translation.proposals):
            passage, opinion = proposal.passage, self.opinions.get(proposal.passage.text)
            if passage.override == "story":
                translation.proposals[index] = Proposal(passage, reader="person")
            elif opinion is None or proposal.role in ("question", "option"):
                self._allow_for_bare_sides(proposal)
            elif opinion.reader == "person":
                translation.proposals[index] = replace(opinion)
            elif proposal.role != "unread" and (opinion.role == "clue" or proposal.role == "statement"):
                self._weigh(proposal, opinion, earlier, everything)
            if proposal.role == "clue" and proposal.clue is not None:
                earlier.append(proposal.clue)

    def _weigh(
        self, proposal: Proposal, opinion: Proposal, earlier: list[Clue], everything: list[Clue]
    ) -> None:
        logic, own, meanings = self.logic, proposal.clue, self._meanings(opinion)
        if own is None:
            fits = logic.implies(earlier, meanings[0])
        else:  # the model may leave out what the other clues make needless, such as that two people are two
            fits = any(
                all(logic.implies([*earlier, meaning], part) for part in self._outright(own))
                and logic.implies([*(everything if proposal.role == "clue" else earlier), own], meaning)
                for meaning in meanings
            )
        if not fits:
            theirs = say(logic.language, "no_condition") if own is None else logic.words(own)
            note = say(
                logic.language, "model_against_grammar", model=theirs, grammar=logic.words(meanings[0])
            )
            proposal.role, proposal.clue, proposal.note = "unread", None, note
        elif (
            proposal.role == "clue"
            and own is not None
            and any(logic.implies([each], own) for each in meanings)
        ):
            proposal.clue, proposal.reader = opinion.clue, "grammar"

    def _outright(self, clue: Clue) -> Iterator[Clue]:
        """Without what it only hints at, such as who is married, of which the grammar has no notion."""
        grid = self.logic.grid
        shown = Grid(grid.listed, grid.arrangement, grid.hidden)
        for part in conjuncts(clue):
            with suppress(InputError):
                bind(self.logic.bound(part), shown)
                yield part

    def _allow_for_bare_sides(self, proposal: Proposal) -> None:
        """So that the gate settles "left of" for the model's sentences as it does for the grammar's."""
        says = self.text.vocabulary.says
        folded = proposal.passage.folded
        if (
            proposal.role == "clue"
            and proposal.clue is not None
            and says("side", folded)
            and not says("anywhere", folded)
        ):
            parts = [*map(_sided, conjuncts(proposal.clue))]
            proposal.clue = parts[0] if len(parts) == 1 else all_of(*parts)


def _is_sure(proposal: Proposal) -> bool:
    """Of "did not lose to Ann" the grammar may know only that it speaks of two people."""
    if proposal.role not in ("clue", "statement") or proposal.clue is None:
        return False
    return not (proposal.guesses or "two people" in narrowings(proposal.clue))


def _shape(category: Category | Shared) -> object:
    values = category.values if category.numbers else frozenset(category.values)
    return isinstance(category, Shared), values, category.numbers


def _sided(clue: Clue) -> Clue:
    if isinstance(clue, Gap) and clue.scale == POSITION and clue.comparison in "<>" and clue.amounts == (0,):
        return Ambiguous("directly", clue, Gap(clue.a, clue.b, "in", (-1 if clue.comparison == "<" else 1,)))
    return clue


def same_declarations(a: Grid, b: Grid) -> bool:
    def described(grid: Grid) -> object:
        hidden = {each.name for each in grid.shared if each.hidden}
        return grid.arrangement, {*grid.hidden}, hidden, {(each.name, _shape(each)) for each in grid.declared}

    return described(a) == described(b)
