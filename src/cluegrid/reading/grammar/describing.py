"""The meaning of a clause with no relation: what someone is or has, or that people differ."""

from itertools import permutations

from cluegrid.model.builders import all_of, any_of
from cluegrid.model.clues import Clue
from cluegrid.reading.grammar.clauses import ClauseReader, Party, Said
from cluegrid.reading.grammar.people import People
from cluegrid.reading.grammar.phrases import PREDICATES
from cluegrid.reading.meaning import Ambiguous, Entity, NotUnderstoodError
from cluegrid.reading.text.tokens import NOUNS, TERMS, VERBS, find, has, kind_at


class DescriptionReader(ClauseReader):
    def _read(self) -> None:
        parties = [self._party(group) for group in self.groups]
        tokens, previous = self.tokens, self.previous
        if not parties:
            self._read_termless()
            return
        if previous and previous.predicate and self._is_inverted_echo(parties):
            self._repeat(parties[0], previous)
            return
        subject = None if self._starts_with_subject() else self._inherited()
        if subject is None and len(parties) == 1 and self._only_places(parties[0]):
            subject = self._inherited()
        if subject is not None and len(parties) > 1 and self._is_fronted():
            subject = None
        if (
            subject is None
            and len(parties) == 1
            and not self._starts_with_subject()
            and len(parties[0].entities) == 1
            and len(parties[0].entities[0]) > 1
            and has(tokens, PREDICATES - VERBS)
        ):
            entity = parties[0].entities[0]  # it wasn't Ann who bought the lamp
            parties = [Party([entity[:1]], "", parties[0].group), Party([entity[1:]], "", parties[0].group)]
        if subject is None:
            subject, parties = parties[0], parties[1:]
        if parties:
            self._describe(subject, parties)
        elif len(subject.entities) > 1 and subject.join == "AND" and not self._is_elliptical():
            self._read_lone_group(subject)
        elif self._is_elliptical() and previous and previous.predicate:
            self._repeat(subject, previous)
        elif (
            not has(tokens, PREDICATES)
            and previous
            and self.clause.join == "COMMA"
            and self._is_apposition(subject)
        ):
            assert self.scene.memory.last is not None
            self.said.granted += self.scene.facts_of(self.scene.memory.last + subject.entities[0])
            self.said.subject = previous.subject
        else:
            self._read_lone_phrase(subject)

    def _only_places(self, party: Party) -> bool:
        """In "…，要么周五值班" the clause opens with a time or place, and has no subject."""
        scene, inherited = self.scene, self._inherited()
        if (
            inherited is None
            or self._is_elliptical()
            or any(scene.rivals(a, b) for a in inherited.entities for b in party.entities)
        ):
            return False
        terms = [term for entity in party.entities for term in entity]
        listings = [scene.listing_of(term.value) for term in terms if term.value is not None]
        is_place = all(term.scale for term in terms) or all(each and each.scale for each in listings)
        return len(terms) == len(party.entities) and (
            self.clause.join == "OR" or (is_place and scene.lexicon.head_final)
        )

    def _is_inverted_echo(self, parties: list[Party]) -> bool:
        """ "…, and neither is Bea"."""
        tokens = self.tokens
        echoes = self.clause.join == "NOR" and len(parties) == 1 and tokens[0].kind in ("BE", "AUX")
        return echoes and not has(tokens[1:], PREDICATES)

    def _is_fronted(self) -> bool:
        """In "at the end sits Ann", or "nor is Ann the vet", the subject comes late."""
        return (self.clause.join == "NOR" and kind_at(self.tokens, 1) in TERMS) or (
            self.tokens[0].kind == "PREP" and has(self.tokens, VERBS)
        )

    def _is_elliptical(self) -> bool:
        """ "…, but Bob is not": nothing follows the verb."""
        start = self.groups[-1].end
        verb = find(self.tokens, lambda token: token.kind in ("BE", "AUX", "NOT"), start)
        return verb is not None and not has(
            self.tokens[verb:],
            NOUNS
            | {"ASIDE", "DIFFERENT", "SAME", "SOCIAL"}
            | ({"VERB"} if self.scene.lexicon.spaced else set()),
        )

    def _repeat(self, subject: Party, previous: Said) -> None:
        predicate, flip = previous.predicate, previous.negated != self.said.negated
        assert predicate is not None
        if flip and previous.negated and self.clause.join != "BUT":
            raise NotUnderstoodError()  # 甲不是医生，乙也是: the same, or the opposite?
        self._predicate(subject, lambda one: ~predicate(one) if flip else predicate(one))

    def _is_apposition(self, party: Party) -> bool:
        last = self.scene.memory.last
        return (
            last is not None and len(party.entities) == 1 and not self.scene.rivals(last, party.entities[0])
        )

    def _read_termless(self) -> None:
        if has(self.tokens, ("DIFFERENT",)) and len(self.scene.memory.pair) > 1 and not self.said.negated:
            self.said.claim = all_of(*self.scene.distinct(self.scene.memory.pair))
        elif (self.said.negated and not has(self.tokens, NOUNS | {"VERB", "ASIDE"})) or has(
            self.tokens, ("DIRECT",)
        ):
            raise NotUnderstoodError("unread_word", self.tokens[0].text)
        else:
            self.said.dropped = has(self.tokens, NOUNS | {"VERB"})
        self.said.subject = self.previous.subject if self.previous else None
        self.said.predicate, self.said.waiting = None, False

    def _read_lone_phrase(self, subject: Party) -> None:
        said = self.said
        if self._is_elliptical() and said.negated:
            raise NotUnderstoodError("unread_other_side")
        if (
            not self._starts_with_subject()
            and self.previous is None
            and len(subject.entities[0]) == 1
            and not has(self.tokens[:1], ("DET", "HEAD"))
        ):
            entity = subject.entities[0]  # a predicate that comes before its subject
            self._predicate(
                None,
                lambda one: ~self.scene.same(one, entity) if said.negated else self.scene.same(one, entity),
            )
            said.dropped = True
            return
        facts = [fact for entity in subject.entities for fact in self.scene.facts_of(entity)]
        if facts and (len(subject.entities) == 1 and not said.negated):
            said.claim = all_of(*facts)
        else:
            said.granted += facts
        said.dropped = has(self.tokens, PREDICATES) and not facts
        if subject.join == "NOR":
            said.granted += self.scene.distinct(subject.entities)
        said.subject = subject
        self.scene.memory.subject, self.scene.memory.last = subject.entities, subject.entities[-1]

    def _read_lone_group(self, party: Party) -> None:
        scene, said = self.scene, self.said
        said.is_selection = any(token.detail == "of" for token in self.tokens) and not has(
            self.tokens, PREDICATES
        )
        same = has(self.tokens, ("SAME",)) and not has(self.tokens, ("SOCIAL",))
        if (same and not said.negated) or (said.negated and has(self.tokens, ("DIFFERENT",))):
            said.claim = all_of(*scene.facts_of(tuple(term for entity in party.entities for term in entity)))
        elif self._starts_with_subject() or not said.negated:
            said.claim = all_of(*scene.distinct(party.entities))
            if not has(self.tokens, ("DIFFERENT", "SAME", "SOCIAL", "NUM")) and has(self.tokens, PREDICATES):
                said.dropped = True
        self._grant(party)
        said.subject = party
        scene.memory.subject = scene.memory.pair = party.entities

    def _describe(self, subject: Party, objects: list[Party]) -> None:
        scene, said, tokens = self.scene, self.said, self.tokens
        if People(tokens, scene).are_two(subject, objects[0]) or (
            has(tokens, ("DIFFERENT",)) and not said.negated
        ):
            entities = [entity for party in (subject, *objects) for entity in party.entities]
            said.claim, said.subject = all_of(*scene.distinct(entities)), subject
            if said.negated:  # "never met the baker" all but says that they are two
                said.claim = Ambiguous("two people", all_of(), said.claim)
            self._grant(subject, *objects)
            scene.memory.subject, scene.memory.last = subject.entities, entities[-1]
            scene.unsure |= not has(tokens, ("DIFFERENT",))
            return
        negation = find(tokens, lambda token: token.kind == "NOT")
        early = [p for p in objects if negation is not None and p.group and p.group.start < negation]
        if early and len(early) < len(objects):
            subject, objects = self._merged([subject, *early]), objects[len(early) :]
        elif early:
            raise NotUnderstoodError("unread_word", tokens[negation or 0].text)
        if len(objects) > 1 and not said.negated and len(objects[-1].entities) > 1:
            subject, objects = self._merged([subject, *objects[:-1]]), objects[-1:]
        target = self._merged(objects)
        if subject.join == target.join == "AND" and not said.negated:
            self._match_up(subject, target)
            return
        if (
            subject.join == "AND"
            and not said.negated
            and scene.name_of(target.entities[0]) is not None
            and not target.join
        ):
            raise NotUnderstoodError()  # two entities can't share a value
        if target.join == "AND" and not said.negated:
            scene.facts_of(tuple(term for entity in target.entities for term in entity))
        self._predicate(subject, lambda one: self._over(target, lambda other: self._is(one, other, target)))
        last = target.entities[-1]
        scene.memory.last = (
            last if said.negated or target.join or len(subject.entities) > 1 else subject.entities[0]
        )
        if not said.negated and not target.join and len(subject.entities) == 1:
            scene.memory.pair = []

    def _is(self, one: Entity, other: Entity, target: Party) -> Clue:
        scene = self.scene
        if scene.rivals(one, other):
            if not (self.said.negated or target.join) or not has(self.tokens, ("BE", "NOT")):
                raise NotUnderstoodError()
            if self.said.negated and has(self.tokens, ("VERB",)) and not target.join:
                raise NotUnderstoodError()  # Ann did not outrun Bob
        if len(other) == 1:
            return scene.same(one, other)
        scene.facts_of(other)
        whole = all_of(*(scene.same(one, (term,)) for term in other))
        if not self.said.negated:
            return whole
        # "Ann is not the baker from Rome" may also mean that the baker is from Rome.
        return Ambiguous("presupposed", whole, scene.same(one, other) | ~all_of(*scene.facts_of(other)))

    def _match_up(self, subjects: Party, targets: Party) -> None:
        """A and B are the vet and the baker, in some order."""
        scene, count = self.scene, len(subjects.entities)
        if count != len(targets.entities) or count > 5:
            raise NotUnderstoodError()
        orders = (
            [targets.entities]
            if any(t.kind == "RESPECTIVELY" or (t.kind == "EACH" and t.weak) for t in self.tokens)
            else [*permutations(targets.entities)]
        )
        ways = [all_of(*map(scene.same, subjects.entities, order)) for order in orders]
        self.said.claim = (
            any_of(*ways) if len(ways) == 1 else Ambiguous("respectively", any_of(*ways), ways[0])
        )
        self.said.granted += scene.distinct(subjects.entities)
        self.said.subject = subjects
        self._grant(subjects, targets)
