"""Gives each sentence its meaning, or the reason why it has none."""

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.builders import all_of
from cluegrid.model.deadline import check_deadline
from cluegrid.model.limits import MAX_CLUES, check_limit
from cluegrid.model.question import Question
from cluegrid.reading.grammar.places import with_terms
from cluegrid.reading.grammar.questions import QuestionReader, asking_starts
from cluegrid.reading.grammar.scene import Memory, Scene
from cluegrid.reading.grammar.sentences import read_sentence
from cluegrid.reading.grammar.truth import (
    VERDICTS,
    is_rule,
    read_rule,
    says_all_are_true,
    speech_starts,
    statements_under,
    verdict_on_speaker,
)
from cluegrid.reading.meaning import Entity, NotUnderstoodError, Term
from cluegrid.reading.refusals import refuse_unknown_value
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import CONNECTIVES, RELATIONS, TERMS, Token, find, has, split
from cluegrid.reading.values.implied import sets_the_scene

_NOTHING = all_of()
_PLACING = ("ORD", "MOST", "LEAST", "END", "MIDDLE", "NUM", "CLOCK", "ME", "PRONOUN")


class Interpreter:
    def __init__(self, drafts: list[Draft], scene: Scene) -> None:
        self.drafts = drafts
        self.scene = scene
        self.speakers: dict[Draft, Entity | None] = {}
        self.accusations: list[tuple[Draft, list[Token]]] = []  # statements on another's truth
        self.rules: list[Draft] = []
        self.guessed: list[Draft] = []  # read, but by a guess at what a word refers to
        self.questions: list[Question] = []
        self.unanswerable: list[Draft] = []
        selves = [
            value
            for each in scene.listings.values()
            for value in each.values
            if scene.lexicon.tags.meanings.get((value.lower(),)) == "ME"
        ]
        self.narrator = (
            (Term(scene.grid.resolve(selves[0])),) if len(selves) == 1 and len(scene.listings) > 1 else None
        )
        self.under_a_rule = any(
            is_rule(draft.tokens) for draft in drafts if not draft.passage.override and draft.role != "option"
        )
        lists = [at for at, draft in enumerate(drafts) if draft.role == "list"]
        numbered_later = lists and any(draft.marked and draft.role == "text" for draft in drafts[lists[-1] :])
        self.prologue = set(drafts[: lists[0]]) if numbered_later else set()

    def run(self, deadline: float) -> None:
        previous: Draft | None = None
        read = 0
        for draft in self.drafts:
            check_deadline(deadline)
            if draft.passage.override == "unread":
                draft.problem = say(self.scene.lexicon.code, "unread_marked")
            elif draft.passage.override == "long" and draft.role == "text" and has(draft.tokens, ("VALUE",)):
                self._give_up(draft, NotUnderstoodError("unread_too_long"))
            elif not draft.passage.override and draft.role in ("text", "list", "question"):
                if draft.marked and not (previous and previous.passage.item == draft.passage.item):
                    self.scene.memory = Memory()
                self._guarded(draft, previous)
                read += bool(draft.facts) and not (
                    previous and previous.marked and previous.passage.item == draft.passage.item
                )
                check_limit(read, MAX_CLUES, "clues", draft.passage.line)
            previous = draft
        for draft, tokens in self.accusations:
            try:
                draft.facts = [verdict_on_speaker(tokens, self.speakers, self.scene)]
            except NotUnderstoodError as error:
                self._give_up(draft, error)
        if not self.rules:  # people are seldom quoted unless some are wrong
            self.guessed += [draft for draft in self.speakers if draft.facts]
        for rule in self.rules:
            self._apply(rule)
        for at, draft in enumerate(self.drafts):
            if draft.role == "question":
                self._ask(draft, at)

    def _guarded(self, draft: Draft, previous: Draft | None) -> None:
        self.scene.unsure = self.scene.axes.guessed = False
        try:
            self._interpret(draft, previous)
        except NotUnderstoodError as error:
            refuse_unknown_value(draft, self.scene)
            self._give_up(draft, error)
        except InputError as error:
            raise type(error)(error.message, error.line or draft.passage.line) from None
        if draft.facts and (self.scene.unsure or self.scene.axes.guessed):
            self.guessed.append(draft)

    def _give_up(self, draft: Draft, error: NotUnderstoodError) -> None:
        code = self.scene.lexicon.code
        found = [*dict.fromkeys(token.text for token in draft.tokens if token.kind == "VALUE")][:8]
        reason = say(code, error.reason, word=error.word)
        draft.facts = []
        draft.problem = (
            say(code, "unread_found", values=found, reason=reason)
            if found
            else say(code, "unread_plain", reason=reason)
        )

    def _statement_part(self, draft: Draft) -> list[Token]:
        """The part of a sentence that is neither a list nor a question."""
        tokens = draft.tokens
        if draft.role == "question":
            tokens = tokens[: asking_starts(tokens, self.scene.lexicon)]
            says_little = sum(token.kind == "VALUE" for token in tokens) < 1 + (
                not has(tokens, ("ORD", "MOST", "LEAST"))
            )
            if (has(tokens, ("IF",)) or says_little) and not is_rule(tokens):
                return []
        if draft.listed_until:
            tokens = [token for token in tokens if token.start >= draft.listed_until]
            if not is_rule(tokens):
                tokens = (
                    tokens[find(tokens, lambda token: token.kind in CONNECTIVES) or 0 :]
                    if has(tokens, CONNECTIVES)
                    else []
                )
        return tokens

    def _interpret(self, draft: Draft, previous: Draft | None) -> None:
        scene, tokens = self.scene, self._statement_part(draft)
        start = speech_starts(draft, self.under_a_rule) if draft.role == "text" else None
        if is_rule(tokens) and not (
            start and has(tokens[:start], ("VALUE",)) and not has(tokens, ("EACH", "NUM", "HALF", "ALL"))
        ):
            self.rules.append(draft)
            draft.role = "rule" if draft.role != "question" else draft.role
            return
        if draft.role == "text" and scene.lexicon.says("undoes_clues", draft.passage.folded):
            raise NotUnderstoodError("unread_truth_rule")
        scene.memory.speaker = self.narrator
        if start is not None:
            speaker = tuple(token.term for token in with_terms(tokens[:start], scene) if token.term)
            draft.speaker, tokens = tokens[0], tokens[start:]
            self.speakers[draft] = scene.memory.speaker = speaker or None
        elif (
            previous
            and previous in self.speakers
            and previous.passage.item == draft.passage.item
            and draft.role == "text"
            and '"' not in previous.passage.folded
            and has(tokens, ("VALUE", "ME"))
        ):
            draft.speaker = previous.speaker
            self.speakers[draft] = scene.memory.speaker = self.speakers[previous]
        if start is not None and is_rule(tokens):
            self.accusations.append((draft, tokens))
            return
        values = sum(token.kind == "VALUE" for token in tokens)
        if self._is_story(draft, tokens, values):
            draft.suspect = (values > 1 and draft.role == "text") or (
                draft.marked and draft.role == "text" and not sets_the_scene(draft, scene.lexicon)
            )
            if draft.suspect:
                refuse_unknown_value(draft, scene)
            return
        if not values and not self._relates_scales(tokens):
            draft.suspect = draft.marked
            refuse_unknown_value(draft, scene)
            return
        try:
            reading = read_sentence(tokens, scene)
        except NotUnderstoodError:
            if values > (draft.role == "question") or (
                draft.marked and has(tokens, RELATIONS | {"NOT"}) and self._names_a_number(tokens)
            ):
                raise
            draft.suspect = True
            return
        draft.facts = [fact for fact in reading.facts if fact != _NOTHING]
        scene.unsure |= reading.dropped
        if not draft.facts:
            refuse_unknown_value(draft, scene)
            draft.suspect = values > 0 or draft.marked

    def _relates_scales(self, tokens: list[Token]) -> bool:
        """Without a value, "floor 2 is above floor 1" is story; "the oldest is first" is a clue."""
        if has(tokens, ("ME", "PRONOUN")) and (self.scene.memory.speaker or self.scene.memory.subject):
            return True
        try:
            terms = [token.term for token in with_terms(tokens, self.scene) if token.term]
        except NotUnderstoodError:
            return False
        return len({term.scale for term in terms}) > 1 or any(term.scale is None for term in terms)

    def _names_a_number(self, tokens: list[Token]) -> bool:
        try:
            return has(with_terms(tokens, self.scene), TERMS - {"PRONOUN", "THEY", "ME"})
        except NotUnderstoodError:
            return False

    def _is_story(self, draft: Draft, tokens: list[Token], values: int) -> bool:
        lexicon = self.scene.lexicon
        if not tokens or (draft in self.prologue and not draft.marked):
            return True
        if (
            not draft.marked
            and lexicon.says("instruction", draft.passage.folded[:500])
            and draft.role == "text"
            and not has(tokens, ("NOT",))
        ):
            return True
        if values:
            return False
        return (
            not has(tokens, _PLACING)
            or draft.role != "text"
            or (
                sets_the_scene(draft, lexicon)
                and not (draft.marked and self._names_a_number(tokens) and self.scene.axes.listed)
            )
        )

    def _apply(self, rule: Draft) -> None:
        tokens = self._statement_part(rule)
        if says_all_are_true(tokens, self.scene.lexicon):
            return
        try:
            if any(draft.ruled for draft in self.drafts):
                raise NotUnderstoodError("unread_truth_rule")
            statements = statements_under(rule, self.drafts, self.speakers)
            rule.facts = read_rule(tokens, statements, self.scene)
            for part in split(tokens, {"COMMA", "STOP", "BUT"}):  # …, and Ann did not win
                if has(part, ("VALUE",)) and not has(part, VERDICTS) and rule.role != "list":
                    rule.facts += read_sentence(part, self.scene).facts
            rule.ruled = not rule.facts
        except NotUnderstoodError as error:
            self._give_up(rule, error)

    def _ask(self, draft: Draft, at: int) -> None:
        options = []
        for later in self.drafts[at + 1 : at + 60]:
            if later.role == "option":
                options.append(later)
            elif options or later.role == "question" or len(later.tokens) > 3:
                break
        try:
            self.questions += QuestionReader(draft, options, self.scene).read()
        except (NotUnderstoodError, InputError):
            self.unanswerable.append(draft)
