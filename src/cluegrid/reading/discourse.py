"""Proposes a reading for each sentence of a text, by the grammar: a clue, story, or unread."""

from collections import Counter
from dataclasses import replace
from itertools import dropwhile, pairwise

from cluegrid.errors import InputError, UnknownNameError, closest
from cluegrid.language.messages import say
from cluegrid.model.builders import all_of
from cluegrid.model.clues import At, Clue
from cluegrid.model.deadline import check_deadline
from cluegrid.reading.ambiguity import inner_clues
from cluegrid.reading.derivations import Parse, Parser, Reading, asserted
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.queries import Interview
from cluegrid.reading.semantics import truth
from cluegrid.reading.semantics.connectives import after
from cluegrid.reading.semantics.entities import values_of
from cluegrid.reading.semantics.parts import ME, Claim
from cluegrid.reading.semantics.statements import resolved
from cluegrid.reading.semantics.truth import Speech, TruthRule
from cluegrid.reading.testimony import Testimony
from cluegrid.reading.words import Word


class Discourse:
    """It fills in the proposals that are still plain story. Those that a person wrote stay as they are."""

    def __init__(self, parser: Parser, proposals: list[Proposal], words: list[list[Word]]) -> None:
        self.parser = parser
        self.scene = scene = parser.scene
        self.code = scene.vocabulary.code
        self.proposals = proposals
        self.parses = {
            each: parser.parse(each.passage, own)
            for each, own in zip(proposals, words, strict=True)
            if each.role == "story" and not (each.passage.override or each.passage.is_dictated)
        }
        self.claims: dict[Proposal, Claim] = {}
        self.speeches: dict[Proposal, Speech] = {}
        self.rules: dict[Proposal, TruthRule] = {}
        self.previous: Proposal | None = None
        selves = parser.lexicon.settings["selves"]
        self.narrator = next((ref for (_, value), ref in scene.refs.items() if value.lower() in selves), None)
        self.interview = Interview(parser, proposals, self.parses)
        lists = [at for at, each in enumerate(proposals) if each.passage in scene.inventory.lists]
        later = enumerate(proposals[lists[-1] + 1 :], lists[-1] + 1) if lists else enumerate(proposals)
        numbered = [at for at, each in later if each.is_marked and each.role != "option"]
        self.prologue = set(proposals[: numbered[0]]) if numbered else set()
        asked = [at for at, each in enumerate(proposals) if each.role == "question"]
        self.epilogue = (
            set(proposals[asked[-1] :]) if numbered and asked and asked[-1] > numbered[-1] else set()
        )
        self.before_lists = (
            set(proposals[: lists[0]]) if numbered and lists and self._is_all_listed else set()
        )

    @property
    def _is_all_listed(self) -> bool:
        return all(listing.label and not listing.guessed for listing in self.scene.inventory.listings)

    def run(self) -> None:
        self._find_carried_order()
        for proposal, parse in self.parses.items():
            check_deadline(self.parser.deadline)
            words, grid = parse.sentence.words, self.scene.grid
            proposal.values = [
                (
                    proposal.passage.text[words[m.first].start : words[m.end - 1].end],
                    grid.qualified(m.value)[1],
                )
                for m in parse.sentence.mentions
            ]
            proposal.relates = parse.sentence.has("BEYOND", "MORE", "NEXT", "NEAR", "SIDE", "TOGETHER")
            if proposal.role == "story":
                self._read(proposal, parse)
            elif proposal.role == "question" and self._speaks_of_truth(parse):
                is_taken = self._take_rule(proposal, parse)
                if not is_taken and self.speeches and parse.sentence.has("NUM"):
                    self._give_up(proposal, parse, None)
        self._doubt_later_changes()
        for proposal, rule in self.rules.items():
            self._apply(proposal, rule)
        for proposal in self.speeches:
            if proposal.role == "clue":  # people are seldom quoted unless some are wrong
                proposal.guesses.append(("speech", ""))
            elif proposal.role == "story" and isinstance(self.speeches[proposal].content, truth.Verdict):
                self._give_up(proposal, self.parses[proposal], UnclearError("unread_truth_scope"))
        self.interview.ask()
        self._learn_frames()

    def _doubt_later_changes(self) -> None:
        """ "Those two swapped" names no value, but undoes what the clues before it said."""
        after_a_clue = dropwhile(lambda each: each.clue is None, self.parses)
        for proposal in after_a_clue:
            if proposal.role == "story" and self.parser.lexicon.says(
                "changes", proposal.passage.folded[:2000]
            ):
                proposal.role, proposal.note = "unread", say(self.code, "unread_alters")

    def _find_carried_order(self) -> None:
        """With one list, or a line-up "from tallest to shortest", positions stand for what is compared."""
        axes = self.scene.axes
        if (
            axes.listed
            or self.scene.setting.is_circle
            or not (len(self.scene.listings) == 1 or axes.is_placed)
        ):
            return
        senses = Counter[str]()
        for parse in (each for each in self.parses.values() if each.sentence.has("MORE", "MOST")):
            lattice = parse.sentence.lattice
            senses.update(
                sense.dimension
                for spans in lattice
                for tag in ("MORE", "MOST")
                for _, sense in spans.get(tag, ())
                if parse.sentence.mentions
            )
            for at in range(len(lattice)):
                for _, sense in parse.chart.spans("ordering", at):
                    axes.carry(sense.dimension, -sense.sign)
        if len(self.scene.listings) == 1 and not axes.carried:
            axes.carry_commonest(senses)

    def _read(self, proposal: Proposal, parse: Parse) -> None:
        sentence, is_list = parse.sentence, proposal.passage in self.scene.inventory.lists
        proposal.role = "list" if is_list else "story"
        if self.parser.lexicon.says("alters", sentence.folded[:2000]):
            proposal.role, proposal.note = "unread", say(self.code, "unread_alters")
            return
        if self._speaks_of_truth(parse) and self._take_rule(proposal, parse):
            return
        could_tell = sentence.mentions or (not is_list and sentence.has(*self.parser.lexicon.telling))
        is_setting = proposal in self.before_lists and not proposal.is_marked
        trouble = None
        if (could_tell or self._speaks_of_truth(parse)) and not is_setting:
            try:
                if self._take_claim(proposal, parse):
                    return
            except UnclearError as error:
                trouble = error
        self._refuse_a_slip(proposal, parse, trouble)
        if self._is_story(proposal, parse) or is_setting:
            is_telling = (
                sentence.has(*self.parser.lexicon.telling) and not is_list and self._may_be_a_rule(parse)
            )
            proposal.suspect = not is_setting and (
                is_telling or (proposal.is_marked and not is_list and bool(sentence.mentions))
            )
        else:
            self._give_up(proposal, parse, trouble)

    def _take_claim(self, proposal: Proposal, parse: Parse) -> bool:
        found = parse.whole(
            "speech", "sentence", thorough=bool(parse.sentence.mentions) or proposal.is_marked
        )
        if not found:
            return False
        speech = found[0] if isinstance(found[0], Speech) else self._going_on(proposal)
        if speech is not None:
            contents = [
                each.content
                if isinstance(each, Speech)
                else truth.spoken(self.scene, speech.speaker, each).content
                for each in found
            ]
            found = [each for each in contents if isinstance(each, Claim)]
            self.speeches[proposal] = replace(speech, content=contents[0])
            if not found:
                return True
        reading = self.parser.settled([self._in_context(proposal, claim) for claim in found])
        is_scenery = (
            proposal in self.prologue
            and any(kind == "aside" for kind, _ in reading.guesses)
            and len(parse.sentence.mentions) < 2
        )
        if (
            reading.clue is None
            or is_scenery
            or not (parse.sentence.mentions or proposal.is_marked or self._joins_two_axes(reading.clue))
        ):
            self._refuse_a_slip(proposal, parse, None)
            is_list = proposal.role == "list"
            proposal.suspect = not is_list and (
                proposal.is_marked
                or len(parse.sentence.mentions) > 1
                or bool(reading.guesses and parse.sentence.mentions)
            )
        else:
            proposal.role, proposal.clue, proposal.guesses = "clue", reading.clue, [*reading.guesses]
            proposal.guesses += [("aside", "")] * _leaves_out_a_value(reading.clue, parse, speech)
        self._remember(proposal, reading)
        return True

    def _remember(self, proposal: Proposal, reading: Reading) -> None:
        self.claims[proposal] = reading.claim
        if proposal in self.speeches:
            self.speeches[proposal].content = reading.claim
        if reading.claim.subject is not None or proposal in self.speeches:
            self.previous = proposal

    def _going_on(self, proposal: Proposal) -> Speech | None:
        """The speech that an unquoted sentence continues."""
        previous = self.previous
        is_same_item = previous is not None and previous.passage.item == proposal.passage.item
        return (
            self.speeches.get(previous)
            if previous and is_same_item and '"' not in previous.passage.folded
            else None
        )

    def _in_context(self, proposal: Proposal, claim: Claim) -> Claim:
        if self.narrator is not None:
            claim = resolved(claim, ME, self.narrator)
        previous = self.previous
        if previous is None or (proposal.is_marked and previous.passage.item != proposal.passage.item):
            return claim
        return after(self.claims[previous], claim)

    def _joins_two_axes(self, clue: Clue) -> bool:
        """Without a value, "floor 2 is above floor 1" is story; "the oldest is first" is a clue."""
        return (
            any(not isinstance(value, int) and self.scene.category_of(value) for value in values_of(clue))
            and len(set(values_of(clue))) + _has_a_place(clue) > 1
        )

    def _speaks_of_truth(self, parse: Parse) -> bool:
        """ "Right of" does not."""
        lattice = parse.sentence.lattice
        return any(
            ("VERDICT" in spans or "TELLS" in spans) and not ("SIDE" in spans and "'of'" in following)
            for spans, following in pairwise(lattice)
        )

    def _take_rule(self, proposal: Proposal, parse: Parse) -> bool:
        found = parse.whole("truth_rule", thorough=not self.scene.vocabulary.spaced)
        lengths = {
            id(rule): (end - start, rule.amount is not None)
            for start in range(len(parse.sentence.words) * bool(found))
            for end, rule in parse.chart.spans("truth", start)
        }
        longest = max((lengths[id(rule)] for rule in found), default=None)
        found = [rule for rule in found if lengths[id(rule)] == longest]  # it passes over the least
        is_clear = bool(found) and all(rule.agrees_with(found[0]) for rule in found)
        if is_clear:
            self.rules[proposal] = found[0]
        return is_clear

    def _is_story(self, proposal: Proposal, parse: Parse) -> bool:
        """A sentence that the grammar can't read is story only if it could say nothing about who has what."""
        sentence, lexicon = parse.sentence, self.parser.lexicon
        roles = {
            self.scene.vocabulary.functions.get(str(word))
            for spans in sentence.lattice
            for tag in ("FUNCTION",)
            for _, word in spans.get(tag, ())
        }
        roles |= {self.scene.vocabulary.functions.get(word.key) for word in sentence.words}
        is_instruction = lexicon.says("instruction", sentence.folded[:500])
        is_of_statements = self.speeches or lexicon.says("about_statements", sentence.folded)
        if is_of_statements and sentence.has("VERDICT", "TELLS") and not is_instruction:
            return False
        if (
            "truth" in roles
            and not is_instruction
            and (self.speeches or proposal.is_marked or lexicon.says("about_statements", sentence.folded))
        ):
            return False
        offers = [match.span() for match in lexicon.patterns["offer"].finditer(sentence.folded[:2000])]
        mentions = [
            each
            for each in sentence.mentions
            if proposal.is_marked or not any(a <= sentence.words[each.first].start < b for a, b in offers)
        ]
        categories = {mention.listing for mention in mentions}
        is_telling = sentence.has_beside_values(*lexicon.telling)
        if not categories:
            is_pronoun = (
                sentence.has("PRONOUN", "OWN") and self.previous is not None and proposal not in self.prologue
            )
            is_numbered = proposal.is_marked and proposal.role != "list" and self._speaks_of_the_grid(parse)
            return not (
                is_telling and (is_numbered or (is_pronoun and self.scene.axes.listed)) and not is_instruction
            )
        if sentence.folded.count("___") > 1 or (proposal in self.epilogue and len(mentions) < 2):
            return True
        if proposal in self.prologue or proposal.role == "list" or is_instruction:
            is_relation = (
                is_telling
                and len(mentions) == 2
                and proposal.role != "list"
                and not mentions[0].listing.scale
            )
            return (len(categories) == 1 and not is_relation) or (is_instruction and not proposal.is_marked)
        return len(sentence.mentions) == 1 and not is_telling and not sentence.has("PRONOUN", "OWN", "NOT")

    def _speaks_of_the_grid(self, parse: Parse) -> bool:
        """With no value named: of people, of places or of a listed scale."""
        sentence, axes = parse.sentence, self.scene.axes
        is_scaled = bool(axes.listed) and sentence.has("MOST", "MORE", "UNIT", "FIGURE")
        is_setting = not self._may_be_a_rule(parse)
        return not is_setting and (is_scaled or sentence.has("PERSON", "PLACE", "PRONOUN", "OWN"))

    def _may_be_a_rule(self, parse: Parse) -> bool:
        return not self.parser.lexicon.says("plain_setting", parse.sentence.folded[:500])

    def _refuse_a_slip(self, proposal: Proposal, parse: Parse, trouble: UnclearError | None) -> None:
        """With every value listed, a numbered clue's unknown name or place is a mistake in the text."""
        if not (proposal.is_marked and self._is_all_listed and proposal.role != "list"):
            return
        trouble, line = trouble or parse.chart.trouble, proposal.passage.line
        if (
            trouble
            and trouble.reason == "position_out_of_range"
            and parse.sentence.mentions
            and parse.chart.troubled >= len(parse.sentence.words) - 1
        ):
            raise InputError(
                say(self.code, trouble.reason, position=trouble.word, size=self.scene.size), line
            )
        sentence = parse.sentence
        first = sentence.words[0] if sentence.words else None
        is_bare = (
            first is not None
            and first.capital
            and sentence.is_open[0]
            and not sentence.lattice[1].keys().isdisjoint(("BE", "HAVE"))
        )
        if (
            is_bare
            and first
            and not first.key.endswith("s")
            and (sentence.mentions or sentence.has(*self.parser.lexicon.telling))
            and self.parser.weaver.has_capitals
        ):
            word = proposal.passage.text[first.start : first.end]
            if self.scene.vocabulary.joined([first.stem]) not in self.scene.vocabulary.members:
                guess = closest(word, (value for _, value in self.scene.refs))
                raise UnknownNameError(
                    say(
                        self.code, "unknown_value_guess" if guess else "unknown_value", word=word, guess=guess
                    ),
                    line,
                )

    def _give_up(self, proposal: Proposal, parse: Parse, trouble: UnclearError | None) -> None:
        proposal.role, proposal.clue, proposal.note = "unread", None, parse.why_not(trouble)

    def _apply(self, proposal: Proposal, rule: TruthRule) -> None:
        if rule.scope == "statements" and rule.is_true and rule.amount is None and rule.also is None:
            self.speeches.clear()  # that all are true is what clues are for
            return
        testimony = Testimony(self.scene, self.proposals, self.claims, self.speeches)
        try:
            if any(each.role == "rule" for each in self.proposals):
                raise UnclearError("unread_truth_rule")
            statements = testimony.statements_under(proposal)
            clue = truth.applied(self.scene, rule, [*statements.values()])
            fact = asserted(rule.also) if rule.also else None
        except UnclearError as error:
            self._give_up(proposal, self.parses[proposal], error)
            return
        proposal.clue = clue if fact is None else all_of(clue, fact)
        proposal.role = "rule" if proposal.role != "question" else proposal.role
        for each in testimony.covered:
            each.role, proposal.guesses = "statement", proposal.guesses + each.guesses

    def _learn_frames(self) -> None:
        """A verb that the story uses, or that two clues use with one category, is one of its frames."""
        uses = Counter(guess for each in self.proposals for guess in set(each.guesses) if each.role != "rule")
        told = {
            word.stem
            for each, parse in self.parses.items()
            if each.clue is None and not each.is_marked
            for word in parse.sentence.words
        }
        text = "".join(
            each.passage.folded for each in self.parses if each.clue is None and not each.is_marked
        )

        def is_frame(detail: str) -> bool:
            verb, bar, _ = detail.partition("|")
            return bool(bar) and (
                uses["verb", detail] > 1
                or verb in told
                or (not self.scene.vocabulary.spaced and verb in text)
            )

        for proposal in self.proposals:
            proposal.guesses = [
                (kind, _as_written(detail, self.parses.get(proposal)) if kind == "verb" else detail)
                for kind, detail in proposal.guesses
                if kind != "verb" or not is_frame(detail)
            ]


def _leaves_out_a_value(clue: Clue, parse: Parse, speech: Speech | None) -> bool:
    used, mentions = {*values_of(clue), *(speech.speaker.values if speech else ())}, parse.sentence.mentions
    placed = {mention.first for mention in mentions if mention.value in used or mention.listing.scale}
    return any(mention.first not in placed for mention in mentions)


def _as_written(detail: str, parse: Parse | None) -> str:
    stem, bar, category = detail.partition("|")
    words = parse.sentence.words if parse else []
    return next((word.key for word in words if word.stem == stem), stem) + bar + category


def _has_a_place(clue: Clue) -> bool:
    return isinstance(clue, At) or any(map(_has_a_place, inner_clues(clue)))
