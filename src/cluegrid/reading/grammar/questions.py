"""What the puzzle asks: a value, a position, or one of some options."""

from dataclasses import replace
from itertools import groupby

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.builders import all_of
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue
from cluegrid.model.question import Mode, Question
from cluegrid.reading.grammar.places import with_terms
from cluegrid.reading.grammar.scene import Memory, Scene
from cluegrid.reading.grammar.sentences import read_sentence
from cluegrid.reading.meaning import NotUnderstoodError, Term, decided
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import (
    CONNECTIVES,
    NOUNS,
    RELATIONS,
    TERMS,
    VERBS,
    Token,
    find,
    has,
    kind_at,
    split,
)

_NAMING = ("VALUE", "ORD", "NUM", "CLOCK", "MOST", "LEAST", "MIDDLE")


def mark_questions(drafts: list[Draft], lexicon: Lexicon) -> None:
    for draft in drafts:
        folded = draft.passage.folded
        asks = folded.rstrip("\"') ").endswith("?") or (
            lexicon.head_final
            and has(draft.tokens, ("WHO",))
            and not draft.marked
            and not has(draft.tokens, ("NOT", "ALL", "SAY"))
        )
        requests = lexicon.says("request", folded) and not has(
            draft.tokens, ("COLON",) if lexicon.spaced else ()
        )
        requests &= sum(token.kind == "AND" for token in draft.tokens) < 2 or draft not in drafts[:2]
        if (
            (asks or requests)
            and not draft.passage.override
            and not (draft.passage.marker and draft.passage.marker.style == "formal")
        ):
            draft.role = "question"
    stem = None
    for lettered, group in groupby(drafts, lambda d: bool(d.passage.marker and d.passage.marker.lettered)):
        run = list(group)
        if lettered and stem and _introduces_options(stem, run, lexicon):
            stem.role = "question"
            for draft in run:
                draft.role = "option"
        is_heading = lexicon.says("options_heading", run[-1].passage.folded)
        stem = run[-2] if is_heading and len(run) > 1 and run[-2].role == "question" else run[-1]


def _introduces_options(stem: Draft, run: list[Draft], lexicon: Lexicon) -> bool:
    if any(lexicon.says(cue, stem.passage.folded) for cue in ("choice", "options_heading")):
        return True
    marker = run[0].passage.marker
    short = all(len(draft.tokens) < 5 for draft in run)
    return stem.role == "question" and bool(marker and marker.label and (marker.label.isupper() or short))


def asking_starts(tokens: list[Token], lexicon: Lexicon) -> int:
    """Where the question proper begins, after any statement or premise that leads up to it."""
    starts = [
        0,
        *(at + 1 for at, token in enumerate(tokens) if token.kind in ("COMMA", "COLON", "THEN", "STOP")),
    ]
    ends = [*starts[1:], len(tokens)]
    for start, end in zip(starts, ends, strict=True):
        part = tokens[start:end]
        if (
            has(part, ("WHO",))
            if lexicon.head_final
            else _asking_word(part, lexicon) is not None and not has(tokens[end:], ("THEN",))
        ):
            return start
    return starts[-1] if starts[-1] < len(tokens) else starts[max(0, len(starts) - 2)]


def _asking_word(tokens: list[Token], lexicon: Lexicon) -> int | None:
    at = find(tokens, lambda token: token.kind == "WHO" and token.detail)
    if at is None or lexicon.head_final:
        return at
    return at if not has(tokens[:at], TERMS | {"HEAD", "DET"}) or at >= len(tokens) - 3 else None


class QuestionReader:
    def __init__(self, draft: Draft, options: list[Draft], scene: Scene) -> None:
        self.draft = draft
        self.options = options
        self.scene = scene

    def read(self) -> list[Question]:
        """Nothing, if it only asks for the whole table."""
        tokens = [token for token in self.draft.tokens if token.start >= self.draft.listed_until]
        start = asking_starts(tokens, self.scene.lexicon)
        lead, asked = tokens[:start], tokens[start:]
        premise = None
        if (condition := find(asked, lambda token: token.kind == "IF")) is not None:
            lead, asked = asked[condition:], asked[:condition]
        if has(lead, ("IF",)):
            premise = self._clue([token for token in lead if token.kind not in ("IF", "THEN")])
        if self.options:
            return [self._choice(asked, premise)]
        parts = [[*part] for part in split(asked, {"COMMA", "AND", "STOP", "BUT"})]
        if not all(has(part, ("WHO",)) for part in parts):
            parts = split(asked, {"STOP"})
        questions = (self._which(part, premise, len(parts) > 1) for part in parts)
        return [question for question in questions if question]

    def _clue(self, tokens: list[Token]) -> Clue:
        self.scene.memory = Memory()
        return decided(read_sentence(tokens, self.scene).whole(), ())

    def _which(self, tokens: list[Token], premise: Clue | None, is_part: bool) -> Question | None:
        scene, passage = self.scene, self.draft.passage
        word = _asking_word(tokens, scene.lexicon)
        about_all = (
            has(tokens, ("EACH", "SPAN", "RESPECTIVELY", "THEY", "ALL"))
            or sum(
                t.kind == "WHO"
                and t.detail in ("which", "place")
                and not (
                    kind_at(tokens, tokens.index(t) - 1) in NOUNS
                    and scene.lexicon.spaced
                    and kind_at(tokens, tokens.index(t) + 1) == "DET"
                )
                for t in tokens[(word or 0) + 1 :]
            )
            > 0
        )
        if word is None or about_all or not has(tokens, _NAMING):
            return None
        end = self._end_of_asking(tokens, word)
        rest = with_terms(tokens[:word] + tokens[end:], scene)
        terms = [token.term for token in rest if token.term]
        if not terms or (has(rest, ("JOIN", "AND")) and not has(rest, RELATIONS)):
            return None
        text = (
            passage.text[tokens[0].start : tokens[-1].end]
            if is_part
            else passage.text[tokens[0].start if premise is None else 0 :]
        )
        plain = not has(rest, RELATIONS | {"NOT", "LOGIC", "SOCIAL"})
        category = self._category(tokens, word, end, terms if plain else [])
        counts = tokens[word].detail == "amount" and has(rest, RELATIONS)
        if counts or (category == POSITION and any(term.scale == POSITION for term in terms)):
            raise NotUnderstoodError()  # how many are between them; which house from the right
        if plain and len(terms) == 1 and terms[0].value is not None:
            return Question(text, terms[0].value, category, premise=premise)
        values = scene.grid.refs(category)
        options = {
            scene.grid.qualified(value)[1]: clue
            for value in values
            if (clue := self._filled(tokens, word, end, value)) is not None
        }
        if not options:
            raise NotUnderstoodError()
        return Question(text, mode="must", options=options, premise=premise)

    def _filled(self, tokens: list[Token], word: int, end: int, value: Ref) -> Clue | None:
        """The question as a claim about one value; None where that value is the one it names."""
        answer = Token("VALUE", 0, 0, "", "", term=Term(value))
        try:
            return self._clue([*tokens[:word], answer, *tokens[end:]])
        except NotUnderstoodError as error:
            if error.reason != "unread_relation":
                raise
            return None

    def _end_of_asking(self, tokens: list[Token], word: int) -> int:
        end = word + 1
        while (
            kind_at(tokens, end) in NOUNS | {"PREP"}
            and end - word < 4
            and (
                tokens[word].detail == "which"
                or tokens[word].detail == "amount"
                or not self.scene.lexicon.spaced
            )
            and (tokens[end].kind != "PREP" or tokens[end].detail == "of")
        ):
            end += 1
        return end

    def _category(self, tokens: list[Token], word: int, end: int, terms: list[Term]) -> str:
        scene, detail = self.scene, tokens[word].detail
        given = {scene.grid.qualified(term.value)[0] for term in terms if term.value is not None}
        named = {stem for token in tokens[word + 1 : end] for stem in token.stem.split()}
        context = {
            stem for token in tokens if token.kind in NOUNS | VERBS | {"PREP"} for stem in token.stem.split()
        }
        if tokens[word].detail == "which" and word + 1 < len(tokens) and tokens[word + 1].kind == "VERB":
            named.add(tokens[word + 1].stem)
        scores: dict[str, float] = {}
        for name, listing in scene.listings.items():
            words = (
                listing.words
                | set(scene.lexicon.stems_of(name.lower()))
                | {name}
                | (listing.kind.cues if listing.kind else set())
            )
            frames = listing.kind.frames if listing.kind else frozenset()
            axis = next((axis for axis in scene.axes.listed if axis.listing is listing), None)
            score = 4.0 * bool(words & named) + 1.5 * bool((words | frames) & context) * (
                detail not in ("person", "whose")
            )
            if axis and detail != "person":
                wanted = scene.axes.cues(named | context) | {"order" if detail == "place" else detail}
                score += (
                    3 * bool(axis.dimensions & wanted) + (detail == "amount") + 3 * bool(axis.words & named)
                )
            if detail in ("person", "whose"):
                score += {"name": 3, "role": 2, "nation": 2.2}.get(listing.people, 0)
            else:
                score += any(scene.frames.seen[name][word] for word in context) / 2
                is_name = listing.people == "name"
                score += 0.7 * is_name if named else 0.3 * (not axis and not is_name)
            scores[name] = score + 0.1 if name not in given else 0
        is_place = (
            detail == "place"
            or has(tokens[word + 1 : end], ("STEP",))
            or (kind_at(tokens, word + 1) == "BE" and has(tokens[word + 2 : word + 4], ("STEP",)))
        )
        if scene.axes.may_place and POSITION not in given and is_place:
            scores[POSITION] = (
                2.5 if scene.axes.is_ordered or scene.axes.sided or not scene.axes.listed else 1
            )
            scores[POSITION] += 5 * (
                detail == "which" and not scene.axes.words & named and scene.axes.has_places
            )
        ranked = sorted(scores, key=lambda name: -scores[name])
        if not scores[ranked[0]] or (len(ranked) > 1 and scores[ranked[0]] == scores[ranked[1]]):
            raise NotUnderstoodError()
        return ranked[0]

    def _choice(self, asked: list[Token], premise: Clue | None) -> Question:
        says, folded = (self.scene.lexicon.says, self.draft.passage.folded[asked[0].start if asked else 0 :])
        mode: Mode = (
            "cannot"
            if says("cannot", folded)
            else "could"
            if says("could", folded) and not says("must", folded)
            else "must"
        )
        negate = says("could_be_false", folded)
        if negate:
            mode = "could"
        if says("exception", folded):
            negate, mode = mode == "must", "cannot" if mode == "could" else "could"
        options = {}
        for label, group in groupby(
            self.options, lambda draft: draft.passage.marker and draft.passage.marker.label
        ):
            tokens = [token for draft in group for token in draft.tokens]
            if label and has(tokens, _NAMING):
                clue = self._option(asked, tokens)
                options[label.upper()] = ~clue if negate else clue
        return Question(self.draft.passage.text, mode=mode, options=options, premise=premise)

    def _option(self, asked: list[Token], option: list[Token]) -> Clue:
        scene = self.scene
        terms = [token.term for token in with_terms(option, scene) if token.term]
        values = [term.value for term in terms if term.value is not None]
        bare = not has(option, VERBS | RELATIONS | {"NOT"})
        if bare and len(values) == scene.grid.size and len({scene.grid.qualified(v)[0] for v in values}) == 1:
            span = next((token.detail for token in asked if token.kind == "SPAN"), "order-")
            axis, sign = scene.axes.choose(span[:-1], None, set())
            ordered = values if (sign > 0) == (span[-1] == "-") else values[::-1]
            return all_of(*(At(value, (rank,), axis.name) for rank, value in enumerate(ordered, 1)))
        if not has(asked, _NAMING) or (not bare and len(terms) > 1):
            return self._clue(option)
        stem = [
            replace(token, kind="FILLER")
            if token.kind in ("TRUE", "FALSE", "LOGIC", "AUX")
            or (token.kind == "NOT" and scene.lexicon.says("cannot", self.draft.passage.folded))
            else token
            for token in asked
            if token.kind not in CONNECTIVES
        ]
        answer = [token for token in option if token.kind != "STOP"]
        word = _asking_word(stem, scene.lexicon)
        if word is None:
            return self._clue(stem + answer)
        end = self._end_of_asking(stem, word)
        if scene.lexicon.spaced and terms and terms[0].scale:
            return self._clue(
                [*stem[end:], Token("BE", 0, 0, "", ""), *answer]
                if kind_at(stem, end) not in VERBS
                else [*stem[end + 1 :], Token("BE", 0, 0, "", ""), *answer]
            )
        return self._clue([*stem[:word], *answer, *stem[end:]])
