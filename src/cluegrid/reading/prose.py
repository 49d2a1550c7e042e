"""Reads a text's sentences under each proposal of its categories, and hands the best to the gate."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION, Shared
from cluegrid.model.clues import At, Clue
from cluegrid.model.grid import Arrangement, Grid
from cluegrid.model.question import Question, unread_question
from cluegrid.model.source import LeftOf
from cluegrid.notation.declarations import Declarations
from cluegrid.notation.parser import Notation
from cluegrid.reading.derivations import Parser, grammar_of
from cluegrid.reading.discourse import Discourse
from cluegrid.reading.formal import AtLine, Faults, looks_formal, narrow
from cluegrid.reading.gate import Frame, Gate
from cluegrid.reading.overlay import dictated, heeded
from cluegrid.reading.proposal import Gated, Proposal
from cluegrid.reading.refusals import refuse_many_to_one, refuse_two_puzzles
from cluegrid.reading.scopes import scales_of
from cluegrid.reading.semantics.axes import Axis
from cluegrid.reading.semantics.scene import Scene, Setting
from cluegrid.reading.stock.given import taught
from cluegrid.reading.stock.inventory import Inventory
from cluegrid.reading.stock.names import usual_sex
from cluegrid.reading.stock.stocktake import take_stock
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import words_of


@dataclass
class _Attempt:
    scene: Scene
    proposals: list[Proposal]
    discourse: Discourse

    @property
    def merit(self) -> int:
        return sum((each.clue is not None) - (each.role == "unread") for each in self.proposals)


class Prose:
    def __init__(
        self, passages: list[Passage], declarations: Declarations, vocabulary: Vocabulary, deadline: float
    ) -> None:
        self.passages = passages
        self.declared = declarations
        self.vocabulary = vocabulary
        self.code = vocabulary.code
        self.deadline = deadline
        self.lexicon = grammar_of(vocabulary)[0]
        self.words = [
            [] if each.override else words_of(each.text, each.folded, vocabulary) for each in passages
        ]
        self.told = "\n".join(each.folded for each in passages if not each.override)
        self.faults = Faults()

    def gated(self, left_of: LeftOf | None) -> Gated:
        proposals, frame = self.proposed()
        questions = self._declared_questions(frame.grid)
        self.faults.report()
        return Gated(Gate(heeded(proposals), questions, frame, self.deadline).puzzle(left_of), proposals)

    def proposed(self) -> tuple[list[Proposal], Frame]:
        if not self.declared.formal:
            told = [each for each in self.passages if not each.override]
            refuse_two_puzzles(told, self.lexicon)
            if not self.declared.categories:
                refuse_many_to_one(told, self.lexicon)
        inventories = self._inventories()
        if not inventories:
            raise InputError(say(self.code, "no_categories"))
        attempts = sorted(map(self._attempt, inventories), key=lambda attempt: -attempt.merit)
        best = attempts[0]
        frame = self._frame(best)
        if (
            len(attempts) > 1
            and attempts[1].merit == best.merit
            and attempts[1].scene.size != best.scene.size
        ):
            frame.doubts.append(say(self.code, "doubt_rivals", guess=self._listed(best.scene.inventory)))
        return best.proposals, frame

    def _inventories(self) -> list[Inventory]:
        declared = self.declared
        listable = [] if declared.formal else self.passages  # a formal text has only clues
        guesses = not (declared.formal or declared.are_lists_closed)
        inventories = take_stock(listable, declared.categories, self.vocabulary, guesses)
        if declared.are_lists_closed and not declared.formal and inventories:
            with suppress(InputError):  # the user's lists may be there to replace faulty ones
                if found := take_stock(listable, [], self.vocabulary, True):
                    return [taught(inventories[0], found[0])]
        return inventories

    def _setting(self) -> Setting:
        def says(pattern: str) -> bool:
            return self.lexicon.says(pattern, self.told[:30_000])

        arrangement = self.declared.arrangement
        story = "\n".join(each.folded for each in self.passages if not (each.override or each.marker))[
            :30_000
        ]
        is_circle = arrangement == "circle" if arrangement else says("circle")
        is_row = arrangement == "row" if arrangement else self.lexicon.says("row", story or self.told[:300])
        is_upright = says("upright") and not says("top_first")
        is_ranking = not is_upright and (says("ranking") or says("top_first"))
        return Setting(
            is_row and not is_circle,
            is_circle,
            is_upright,
            is_ranking,
            is_circle and says("facing_out"),
            is_circle and says("anticlockwise"),
            is_row or is_circle or is_upright or says("placed"),
        )

    def _attempt(self, inventory: Inventory) -> _Attempt:
        if inventory.first_position is None and self.lexicon.says("ground_floor", self.told):
            inventory.first_position = 0
        scene = Scene(inventory, self._setting(), self.vocabulary, self.declared.shared)
        for name in self.declared.hidden:
            dimensions = set(self.vocabulary.dimensions.get(self.vocabulary.stem(name.lower()), ()))
            scene.axes.hidden[name] = Axis(name, [], dimensions)
        scene.axes.declared = set(self.declared.hidden)
        self._add_aliases(scene)
        scene.axes.position.words |= self._numbered_nouns(scene)
        scene.axes.spoken_of = {
            dimension
            for word, dimensions in self.vocabulary.dimensions.items()
            if not self.vocabulary.spaced and len(word) > 1 and word in self.told
            for dimension in dimensions
        }
        scene.outsiders = self._outsiders()
        proposals = [self._by_a_person(passage, scene) for passage in self.passages]
        story = self._story_stems(inventory) - {
            self.vocabulary.stem(value.lower()) for _, value in scene.refs
        }
        has_capitals = any(word.capital for own in self.words for word in own) and not all(
            each.text.isupper() or not each.text.isascii() for each in self.passages
        )
        discourse = Discourse(Parser(scene, story, has_capitals, self.deadline), proposals, self.words)
        discourse.run()
        return _Attempt(scene, proposals, discourse)

    def _outsiders(self) -> set[str]:
        """A numbered clue can't open with "she" unless she is the story's own subject."""
        openings = {
            each.item: own[0].key
            for each, own in zip(self.passages[::-1], self.words[::-1], strict=True)
            if each.marker and own
        }
        sexes = {str(sex) for key in openings.values() for sex in self.lexicon.meanings(key, "PRONOUN")}
        return sexes & {"man", "woman"}

    def _story_stems(self, inventory: Inventory) -> set[str]:
        """The words round the lists and before the first numbered clue."""
        first = next((at for at, each in enumerate(self.passages) if each.marker), 0)
        return {
            word.stem
            for at, (each, own) in enumerate(zip(self.passages, self.words, strict=True))
            if at < first or each in inventory.lists
            for word in own
            if not any(start <= word.start < end for start, end in inventory.lists.get(each, ()))
        }

    def _numbered_nouns(self, scene: Scene) -> set[str]:
        """A noun that goes before several of the numbers 1 to N names the places: "wagon 1", "wagon 4"."""
        numbers = {str(number) for number in range(1, scene.size + 1)}
        pairs = {
            (noun.stem, number.key)
            for own in self.words
            for lead, noun, number in zip(own, own[1:], own[2:], strict=False)
            if number.key in numbers and noun.key.isalpha() and noun.key not in self.lexicon.closed
            if lead.key in self.lexicon.closed
        }
        taken = scene.stems("having").union(*(axis.words for axis in scene.axes.listed))
        counts = Counter(stem for stem, _ in pairs if stem not in taken)
        told = {
            self.vocabulary.stem(noun)
            for noun in self.lexicon.patterns["place_noun"].findall(self.told[:3000])
        }
        return {
            stem for stem, count in counts.items() if (count > 1 or stem in told) and self.vocabulary.spaced
        }

    def _add_aliases(self, scene: Scene) -> None:
        for alias, value in self._notation(scene.grid).vocabulary.aliases.items():
            category, name = scene.grid.qualified(value)
            if category in scene.listings:
                scene.listings[category].aliases.setdefault(name, []).append(alias)

    def _notation(self, grid: Grid) -> Notation:
        aliases = {}
        for line, alias, text in self.declared.aliases:
            with AtLine(line):
                aliases[alias] = Notation(grid).value(text)
        return Notation(grid, aliases)

    def _by_a_person(self, passage: Passage, scene: Scene) -> Proposal:
        """A marked sentence, a dictated one or a formal line; anything else is left to the grammar."""
        if passage.is_dictated:
            grid = scene.grid_with(self._arrangement(scene, is_placed=True), self.declared.hidden)
            return dictated(passage, grid, self.code)
        if passage.override == "unread":
            return Proposal(passage, "unread", note=say(self.code, "unread_marked"), reader="person")
        if passage.override:
            return Proposal(passage, reader="person" if passage.override == "story" else "grammar")
        is_an_order = (
            not self.declared.formal
            and passage.marker
            and passage.marker.lettered
            and len(re.findall("[<>＜＞]", passage.text)) > 1
        )
        if looks_formal(passage.text) and passage not in scene.inventory.lists and not is_an_order:
            proposal = Proposal(passage, "clue", reader="person")
            with self.faults.at(passage.line):
                proposal.clue = self._formal_clue(passage, scene)
                return proposal if proposal.clue is not None else Proposal(passage)
            return proposal
        for name in (name for each in self.declared.shared for name in (each.name, *each.named)):
            if name.lower() in (
                passage.folded.replace(".", " ").split() if self.vocabulary.spaced else passage.folded
            ):
                if self.lexicon.says("question", passage.folded) and not passage.marker:
                    return Proposal(
                        passage, "question", questions=[unread_question(passage.text)], suspect=True
                    )
                return Proposal(passage, "unread", note=say(self.code, "unread_shared", word=name))
        return Proposal(passage)

    def _formal_clue(self, passage: Passage, scene: Scene) -> Clue | None:
        """None if the line is prose after all, such as "(1 = the leftmost house)"."""
        failure = None
        for arrangement in dict.fromkeys(self._arrangement(scene, placed) for placed in (False, True)):
            if arrangement not in scene.notations:
                scene.notations[arrangement] = self._notation(
                    scene.grid_with(arrangement, self.declared.hidden)
                )
            try:
                return scene.notations[arrangement].clue(narrow(passage.text))
            except LimitError:
                raise
            except InputError as error:
                failure = error
        assert failure is not None
        is_prose = self.lexicon.says("prose", passage.text)
        names_a_value = any(value.lower() in passage.folded for _, value in scene.refs)
        if self.declared.formal or (not is_prose and (names_a_value or passage.marker)):
            raise failure
        return None

    def _arrangement(self, scene: Scene, is_placed: bool) -> Arrangement:
        declared, listings = self.declared, scene.inventory.listings
        if declared.arrangement or scene.setting.is_circle:
            return declared.arrangement or "circle"
        is_unanchored = all(len(listing.values) < scene.size - 1 for listing in listings)
        is_alone = len(listings) == 1 and not (declared.shared or (declared.hidden and declared.version > 1))
        is_told_otherwise = scene.axes.hidden and any(each.guessed for each in listings)
        is_set_out = scene.setting.is_row and not (scene.axes.listed or is_told_otherwise)
        return "row" if is_placed or is_unanchored or is_alone or is_set_out else "none"

    def _frame(self, attempt: _Attempt) -> Frame:
        scene, inventory = attempt.scene, attempt.scene.inventory
        clues = [each.clue for each in attempt.proposals if each.clue is not None]
        questions = [question for each in attempt.proposals for question in each.questions]
        asked = [
            part for q in questions for part in (*q.options.values(), q.premise) if isinstance(part, Clue)
        ]
        used = {scale for clue in clues + asked for scale in scales_of(clue)}
        used |= {
            q.category
            for each in attempt.proposals
            if each.passage.is_dictated
            for q in each.questions
            if q.category
        }
        hidden = [name for name in scene.axes.hidden if name in used or name in self.declared.hidden]
        grid = scene.grid_with(self._arrangement(scene, POSITION in used), hidden)
        is_prose = not self.declared.formal or any(
            each.reader == "grammar" and each.role != "story" for each in attempt.proposals
        )
        frame = Frame(
            grid,
            self.code,
            " " * self.vocabulary.spaced,
            is_prose,
            [*self.declared.doubts, *inventory.doubts],
        )
        is_guessed = any(each.guessed or len(each.values) < scene.size - 1 for each in inventory.listings)
        if is_guessed and not (
            self.declared.formal or self.declared.are_lists_closed or _bears_out_its_lists(attempt)
        ):
            frame.if_unsettled.append(say(self.code, "doubt_lists", guess=self._listed(inventory)))
        is_labelled = all(listing.label and not listing.guessed for listing in inventory.listings)
        ignored = {each.passage.item for each in attempt.proposals if each.suspect and each.is_marked}
        ignored -= {each.passage.item for each in attempt.proposals if each.clue is not None}
        is_amiss = len(ignored) > 1 or _passes_a_name_over(attempt)
        if is_amiss and not (is_labelled or self.declared.categories):
            frame.doubts.append(say(self.code, "doubt_missing_list", guess=self._listed(inventory)))
        story = "\n".join(
            each.passage.folded
            for each in attempt.proposals
            if each.clue is None and each.role in ("story", "list") and not each.passage.override
        )
        if (
            not (is_labelled and len(inventory.listings) > 1)
            and not self.declared.categories
            and self.lexicon.says("sharing", story)
        ):
            has_options = any(each.role == "option" for each in attempt.proposals)
            (frame.doubts if has_options else frame.if_unsettled).append(say(self.code, "doubt_sharing"))
        if any(each.reader == "model" for each in attempt.proposals):
            frame.if_unsettled += [say(self.code, "model_unsettled")] * (not self.declared.is_confirmed)
        is_quoting = any(kind == "speech" for each in attempt.proposals for kind, _ in each.guesses)
        if is_quoting and self.lexicon.says("liars", self.told[:30_000]):
            frame.doubts.append(say(self.code, "doubt_liars"))
        frame.contrasted = {
            kind
            for kind in ("directly", "directly between")
            if self.lexicon.says(kind.replace(" ", "_"), self.told)
        }
        if scene.sex in used and grid.lead >= 0 and scene.sex not in (*grid.columns, *grid.layers):
            self._add_sexes(frame, scene)
        return frame

    def _add_sexes(self, frame: Frame, scene: Scene) -> None:
        frame.sex = Shared(scene.sex, say(self.code, "sexes").split(), hidden=True)
        for (name, value), ref in scene.refs.items():
            listing = scene.listings[name]
            told = listing.sexes.get(value)
            is_first_name = listing.people == "name" and not listing.is_surname and not scene.has_partners
            if sex := told or (usual_sex(value, self.vocabulary) if is_first_name else None):
                (frame.sexes if told else frame.usual_sexes).append(
                    At(ref, (1 if sex == "man" else 2,), scene.sex)
                )

    def _declared_questions(self, grid: Grid) -> list[Question]:
        questions = []
        notation = self._notation(grid) if self.declared.questions else None
        for line, text in self.declared.questions:
            with self.faults.at(line):
                assert notation is not None
                questions.append(notation.question(text))
        return questions

    def _listed(self, inventory: Inventory) -> str:
        separator = say(self.code, "list_separator")
        return "; ".join(
            f"{listing.name}: {separator.join(listing.values)}" for listing in inventory.listings
        )


def _bears_out_its_lists(attempt: _Attempt) -> bool:
    """Whether numbered clues, all read, fill several lists exactly, as in the Einstein riddle."""
    listings, proposals = attempt.scene.inventory.listings, attempt.proposals
    are_full = len(listings) > 3 and all(len(each.values) == attempt.scene.size for each in listings)
    return are_full and all(each.is_marked for each in proposals if each.clue is not None or each.suspect)


def _passes_a_name_over(attempt: _Attempt) -> bool:
    """Whether a list is short while a clue has a capitalised word that is in none."""
    scene = attempt.scene
    is_short = any(len(each.values) < scene.size for each in scene.inventory.listings)
    return (
        is_short
        and scene.vocabulary.spaced
        and any(
            word.capital and is_open and word.stem not in scene.axes.position.words
            for proposal, parse in attempt.discourse.parses.items()
            if proposal.clue is not None
            for word, is_open in zip(parse.sentence.words[1:], parse.sentence.is_open[1:], strict=True)
        )
    )
