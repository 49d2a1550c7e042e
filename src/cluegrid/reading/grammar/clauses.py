"""What every clause has: its parties, their pronouns, a negation, and a subject to inherit."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cluegrid.model.builders import all_of, any_of, exactly
from cluegrid.model.clues import Clue
from cluegrid.reading.grammar.phrases import PREDICATES, Clause, Group, groups_in
from cluegrid.reading.grammar.relations import Link
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import Entity, NotUnderstoodError, Term
from cluegrid.reading.text.tokens import NOUNS, TERMS, Token, find, has, kind_at

_UNACCOUNTED = (
    "LOGIC",
    "TRUE",
    "FALSE",
    "HALF",
    "IF",
    "ONLY_IF",
    "IFF",
    "UNLESS",
    "THEN",
    "OTHER",
    "REST",
    "AT_LEAST",
    "AT_MOST",
    "CLOCK",
    "DENY",
)


@dataclass
class Party:
    """The entities on one side of a clause. `join` is "", AND, OR, XOR or NOR."""

    entities: list[Entity]
    join: str = ""
    group: Group | None = None


@dataclass
class Said:
    """What a clause claims, and what it takes for granted whether the claim holds or not."""

    claim: Clue | None = None
    granted: list[Clue] = field(default_factory=list)
    negated: bool = False
    subject: Party | None = None
    predicate: Callable[[Entity], Clue] | None = None
    is_selection: bool = False  # "of Ann, Bob and Cy"
    waiting: bool = False  # it has a predicate, and its subject is still to come
    dropped: bool = False  # it speaks of something that is in no category


class ClauseReader:
    def __init__(self, clause: Clause, link: Link | None, previous: Said | None, scene: Scene) -> None:
        self.clause = clause
        self.previous = previous
        self.scene = scene
        self.tokens = clause.tokens
        self.link = link
        self.subject_is_ground = False
        self._drop_idle_pronouns()
        self.groups = groups_in(self.tokens, scene.lexicon)
        self.said = Said(negated=self._is_negated())

    def read(self) -> Said:
        self._check_accounted()
        self.scene.unsure |= self._skips_a_word()
        denial = find(self.tokens, lambda token: token.kind == "NOT")
        denies_all = (
            denial is not None and has(self.tokens[denial:], ("ALL",)) and has(self.tokens, ("JOIN", "THEY"))
        )
        self.said.negated &= not denies_all
        self._read()
        if denies_all:  # "not both" denies the whole, not each part
            if self.said.claim is None:
                raise NotUnderstoodError()
            self.said.claim, self.said.predicate = ~self.said.claim, None
        return self.said

    def _read(self) -> None:
        raise NotImplementedError

    def _check_accounted(self) -> None:
        for at, token in enumerate(self.tokens):
            if token.kind in _UNACCOUNTED and not (token.weak and token.kind != "CLOCK"):
                raise NotUnderstoodError("unread_word", token.text)
            measured = (
                token.unit
                or token.text.isdigit()
                or any(t.stem in self.scene.lexicon.units for t in self.tokens[at + 1 : at + 2])
            )
            if (
                token.kind == "NUM"
                and measured
                and not (token.number == 2 and self.link and self.link.kind == "next")
                and (self.scene.axes.listed or self.link or not has(self.tokens[at + 1 : at + 2], NOUNS))
                and token.number != self.scene.grid.size
                and not (token.number == 1 and not token.text.isdigit() and not token.unit)
            ):
                raise NotUnderstoodError("unread_number", token.text)

    def _skips_a_word(self) -> bool:
        """An unknown word in the predicate is passed over, though it might deny or compare."""
        tokens, scene = self.tokens, self.scene
        start = find(tokens, lambda token: token.kind in PREDICATES)
        if start is None:
            start = (
                self.groups[0].end
                if len(self.groups) == 1
                and self.groups[0].end == self.groups[0].start + 1
                and scene.lexicon.spaced
                else 0
            )
            end = len(tokens) if not self.groups or not scene.lexicon.spaced else self.groups[-1].end
        else:
            opens_noun = find(tokens, lambda token: token.kind in TERMS | {"DET", "HEAD"}, start)
            end = opens_noun if opens_noun is not None and scene.lexicon.spaced else len(tokens)
        known = scene.story | scene.lexicon.verbs
        return bool(self.groups) and any(
            t.kind in ("WORD", "VERB")
            and t.stem not in known
            and not t.detail
            and t.stem not in scene.lexicon.units
            and " " not in t.stem
            for t in tokens[start:end]
        )

    def _is_negated(self) -> bool:
        tokens = self.tokens
        negations = [token for token in tokens if token.kind == "NOT"]
        joined = any(token.kind == "JOIN" and token.detail == "NOR" for token in tokens)
        negations += [token for token in tokens if token.kind == "NEITHER" and not joined]
        if self.clause.join == "NOR" and not negations:
            return True
        if len(negations) > 1:
            raise NotUnderstoodError("unread_word", negations[1].text)
        if not negations and self.previous and self.previous.negated and self.clause.join == "OR":
            return (
                not any(
                    t.kind in ("AUX", "BE") and t.text not in self.scene.lexicon.setting("bare_verbs")
                    for t in tokens
                )
                and not self._starts_with_subject()
            )
        return bool(negations)

    def _drop_idle_pronouns(self) -> None:
        """Keep a pronoun only where it is the subject, or the only ground there is."""
        tokens, link = self.tokens, self.link
        for at, token in enumerate(tokens):
            if token.kind not in ("PRONOUN", "THEY") or token.term:
                continue
            opens = not has(tokens[:at], PREDICATES | TERMS | {"ASIDE"})
            if link and (link.post or (at and tokens[at - 1].detail == "with" and at < link.pivot)):
                grounds = at < link.pivot and not has(tokens[at + 1 : link.pivot], TERMS)
            else:
                grounds = (
                    link is not None
                    and at > link.pivot
                    and not has(tokens[link.pivot :], ("VALUE", "PLACE"))
                    and not has(tokens[link.pivot : at], TERMS | {"HEAD", "WHO"})
                )
            is_cleft = (
                opens
                and kind_at(tokens, at + 1) in ("BE", "NOT")
                and has(tokens[at:], ("WHO",))
                and token.stem in self.scene.lexicon.setting("thing_pronouns")
                and sum(t.kind in TERMS for t in tokens) > 2
            )
            paired = has(tokens, ("SOCIAL",)) or "JOIN" in (kind_at(tokens, at - 1), kind_at(tokens, at + 1))
            social = (
                link is None
                and paired
                and kind_at(tokens, at + 1) != "POSS"
                and token.stem not in self.scene.lexicon.setting("thing_pronouns")
            )
            outsider = not self.scene.memory.subject and sum(t.kind == "VALUE" for t in tokens) > 1
            if (
                grounds
                and link
                and link.post
                and self.scene.lexicon.spaced
                and len(groups_in(tokens[:at], self.scene.lexicon)) == 2
            ):
                token.kind, self.subject_is_ground = "WORD", True  # Ann has Bob on her left
            elif is_cleft or outsider or not (opens or grounds or social):
                token.kind = "WORD"

    def _starts_with_subject(self) -> bool:
        first = find(self.tokens, lambda token: token.kind in TERMS)
        return (
            first is not None
            and not has(self.tokens[:first], PREDICATES)
            and self.tokens[0].kind not in ("WHO", "PREP")
        )

    def _party(self, group: Group, is_ground: bool = False) -> Party:
        entities: list[Entity] = []
        for phrase in group.phrases:
            if phrase[0].kind == "THEY" and len(phrase) == 1:
                entities += self._antecedents(phrase[0], is_ground)
            elif terms := [
                term for token in phrase if token.kind != "THEY" for term in self._terms(token, is_ground)
            ]:
                entities.append(tuple(dict.fromkeys(terms)))
        join = group.join or ("AND" if len(entities) > 1 else "")
        lead = self.tokens[: group.end]
        inclusive = has(self.tokens, ("INCLUSIVE",)) or any(t.kind == "JOIN" and t.weak for t in lead)
        if join == "OR" and has(lead, ("EITHER",)) and not inclusive:
            join = "XOR"
        return Party(entities, join, group)

    def _terms(self, token: Token, is_ground: bool) -> list[Term]:
        if token.term:
            return [token.term]
        if token.kind == "ME":
            if self.scene.memory.speaker is None:
                raise NotUnderstoodError("unread_pronoun", token.text)
            return list(self.scene.memory.speaker)
        return list(self._antecedents(token, is_ground)[0][:1])

    def _antecedents(self, pronoun: Token, is_ground: bool) -> list[Entity]:
        memory = self.scene.memory
        figure_is_old = is_ground and not self._names_own_figure()
        if pronoun.kind == "THEY" and len(memory.pair) > 1 and not (figure_is_old and len(memory.pair) == 2):
            return memory.pair[1:] if figure_is_old else memory.pair
        found = (
            [memory.last]
            if figure_is_old and memory.last and memory.last not in memory.subject
            else memory.subject
        )
        if not found or (pronoun.kind == "PRONOUN" and len(found) > 1):
            raise NotUnderstoodError("unread_pronoun", pronoun.text)
        self.scene.unsure |= len(memory.pair) > 1 and not figure_is_old
        return found

    def _names_own_figure(self) -> bool:
        return has(self.tokens, ("VALUE", "PLACE", "ME"))

    def _inherited(self) -> Party | None:
        """The subject of a clause that has none."""
        memory = self.scene.memory
        if self.previous is None:
            return None
        if self.tokens[0].kind == "WHO" and memory.last:
            return Party([memory.last])
        lead = self.tokens[: self.groups[0].start] if self.groups else []
        if (
            self.link
            and self.link.symmetric
            and any(t.kind == "JOIN" for t in lead + self.tokens[: self.link.pivot])
        ):
            return None
        if self.previous.subject is None or any(
            (t.kind == "NUM" and t.number == 1 and kind_at(lead, at + 2) == "BE")
            or (t.kind == "FILLER" and t.detail == "there")
            for at, t in enumerate(lead)
            if not self.link
        ):
            return None  # "one of them is black" is not about the last subject
        return Party(self.previous.subject.entities, self.previous.subject.join)

    def _merged(self, parties: list[Party]) -> Party:
        """Phrases that all speak of one entity, as one."""
        if len(parties) == 1:
            return parties[0]
        if any(len(party.entities) != 1 for party in parties):
            raise NotUnderstoodError()
        terms = (term for party in parties for term in party.entities[0])
        return Party([tuple(dict.fromkeys(terms))], "", parties[0].group)

    def _grant(self, *parties: Party) -> None:
        for party in parties:
            if party.group is not None:
                self.said.granted += [
                    fact for entity in party.entities for fact in self.scene.facts_of(entity)
                ]

    def _over(self, party: Party, claim: Callable[[Entity], Clue]) -> Clue:
        """A claim about each, some, one or none of a party, with the clause's negation."""
        claims = [claim(entity) for entity in party.entities]
        if self.said.negated or party.join == "NOR":
            return all_of(*(~each for each in claims))
        if party.join == "XOR":
            return exactly(1, *claims)
        return any_of(*claims) if party.join == "OR" else all_of(*claims)

    def _predicate(self, subject: Party | None, predicate: Callable[[Entity], Clue]) -> None:
        said, memory = self.said, self.scene.memory
        said.predicate = predicate
        if subject is None:
            said.waiting = True
            return
        said.claim = claim_of(subject, predicate)
        if subject.join in ("AND", "NOR") and subject.group:
            said.granted += self.scene.distinct(subject.entities)
        self._grant(subject)
        aside = self.tokens[0].kind == "WHO" and self.previous is not None
        said.subject = self.previous.subject if aside and self.previous else subject
        if not aside:
            memory.subject = subject.entities

    def _drop(self) -> None:
        """Leave out a clause that speaks of something outside the grid."""
        self.said.dropped = True
        if self.groups and self._starts_with_subject():
            subject = self.said.subject = self._party(self.groups[0])
            self._grant(subject)
            self.scene.memory.subject, self.scene.memory.last = (subject.entities, subject.entities[-1])


def claim_of(subject: Party, predicate: Callable[[Entity], Clue]) -> Clue:
    claims = [predicate(entity) for entity in subject.entities]
    if subject.join == "NOR":
        return all_of(*(~claim for claim in claims))
    if subject.join == "XOR":
        return exactly(1, *claims)
    return any_of(*claims) if subject.join == "OR" else all_of(*claims)
