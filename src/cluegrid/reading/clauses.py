"""The meaning of one clause: who it is about, and what it says of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

from cluegrid.model.builders import exactly
from cluegrid.model.clues import Clue, all_of, any_of
from cluegrid.reading.axes import Amount
from cluegrid.reading.meaning import Ambiguous, Entity, NotUnderstoodError, Term
from cluegrid.reading.phrases import PREDICATES, Clause, Group, groups_in
from cluegrid.reading.relations import Link, lies_between, link_in, outnumbered, related
from cluegrid.reading.scene import Scene
from cluegrid.reading.tokens import NOUNS, TERMS, VERBS, Token, find, has, kind_at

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
    waiting: bool = False  # it has a predicate, and its subject is still to come
    dropped: bool = False  # it speaks of something that is in no category


class ClauseReader:
    def __init__(self, clause: Clause, previous: Said | None, scene: Scene) -> None:
        self.clause = clause
        self.previous = previous
        self.scene = scene
        self.tokens = clause.tokens
        self.link = link_in(self.tokens, scene)
        self._drop_idle_pronouns()
        self.groups = groups_in(self.tokens, scene.lexicon)
        self.said = Said(negated=self._is_negated())

    def read(self) -> Said:
        self._check_accounted()
        self.scene.unsure |= self._skips_a_word()
        if self.link:
            self._read_relation(self.link)
        else:
            self._read_description()
        return self.said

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
                and (
                    self.scene.axes.listed
                    or self.link
                    or not has(self.tokens[at + 1 : at + 2], NOUNS)
                )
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
            end = (
                len(tokens) if not self.groups or not scene.lexicon.spaced else self.groups[-1].end
            )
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
                    t.kind in ("AUX", "BE")
                    and t.text not in self.scene.lexicon.setting("bare_verbs")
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
            paired = has(tokens, ("SOCIAL",)) or "JOIN" in (
                kind_at(tokens, at - 1),
                kind_at(tokens, at + 1),
            )
            social = (
                link is None
                and paired
                and kind_at(tokens, at + 1) != "POSS"
                and token.stem not in self.scene.lexicon.setting("thing_pronouns")
            )
            outsider = not self.scene.memory.subject and sum(t.kind == "VALUE" for t in tokens) > 1
            if is_cleft or outsider or not (opens or grounds or social):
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
                term
                for token in phrase
                if token.kind != "THEY"
                for term in self._terms(token, is_ground)
            ]:
                entities.append(tuple(dict.fromkeys(terms)))
        join = group.join or ("AND" if len(entities) > 1 else "")
        lead = self.tokens[: group.end]
        inclusive = has(self.tokens, ("INCLUSIVE",)) or any(
            t.kind == "JOIN" and t.weak for t in lead
        )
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
        if (
            pronoun.kind == "THEY"
            and len(memory.pair) > 1
            and not (figure_is_old and len(memory.pair) == 2)
        ):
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
            self.scene.memory.subject, self.scene.memory.last = (
                subject.entities,
                subject.entities[-1],
            )

    # Clauses with a relation

    def _read_relation(self, link: Link) -> None:
        groups, tokens, memory = self.groups, self.tokens, self.scene.memory
        before = [group for group in groups if group.start < link.pivot]
        after = [group for group in groups if group.start > link.pivot]
        grounds: list[Group] = before[-1:] if link.post else after[:1]
        grounds = [] if tokens[link.pivot].groundless else grounds
        if (
            self.scene.lexicon.head_final
            and before
            and not link.post
            and any(t.detail == "with" for t in tokens[: before[-1].start])
        ):
            grounds = before[-1:]  # 不与乙相邻
        figures = [group for group in groups if group not in grounds]
        if (
            not link.post
            and before
            and has(tokens[before[0].end : link.pivot], VERBS)
            and not self.scene.lexicon.head_final
        ):
            grounds, figures = after, before  # Ann left before Bob bought the hat
        negation = find(tokens, lambda token: token.kind == "NOT")
        if (
            negation is not None
            and link.kind != "level"
            and any(negation < g.start < link.pivot for g in figures[1:])
        ):
            raise NotUnderstoodError("unread_word", tokens[negation].text)
        figure = self._merged([self._party(group) for group in figures]) if figures else None
        ground = self._merged([self._party(group, True) for group in grounds]) if grounds else None
        if figure is None and ground and link.kind == "order" and self._counts_others(link):
            self._predicate(
                ground,
                lambda one: self.scene.about(one, lambda name: outnumbered(link, name, self.scene)),
            )
            return
        if link.kind == "between":
            self._read_between(link, figure, ground)
            return
        if (
            figure is None
            and ground
            and ground.join == "AND"
            and link.symmetric
            and (link.skips or not self._inherited() or self._starts_with_subject())
            and tokens[0].detail != "with"
            and not self._is_figure_opaque(link)
        ):
            figure, ground = ground, None
        if ground is None and figure and figure.join == "AND" and link.symmetric:
            self._read_mutual(link, figure)
        elif ground is None and figure is None:
            self._read_afterthought(link)
        elif ground is None:
            assert figure is not None
            if self.previous and self.previous.subject and not self._is_ground_opaque(link):
                self.scene.unsure = True
                self._relate(link, figure, Party([self.previous.subject.entities[-1]]))
            else:
                self._drop_or_refuse(link)
        elif figure is None and self._is_figure_opaque(link) and self.previous is None:
            self._drop_or_refuse(link)
        else:
            if (
                link.post
                and figure is None
                and self.previous
                and ground.entities == memory.subject
                and tokens[before[-1].start].kind != "PRONOUN"
                and memory.last
            ):
                ground = Party([memory.last])
            self._relate(link, figure or self._inherited(), ground)

    def _counts_others(self, link: Link) -> bool:
        """As in "two people are ahead of Ann", or "nobody lives above her"."""
        tokens = self.tokens
        if (
            self.said.negated
            and not link.amount
            and not link.direct
            and any(
                t.kind == "NOT" and kind_at(tokens, at + 1) == "HEAD" for at, t in enumerate(tokens)
            )
        ):
            link.amount, self.said.negated = Amount(0), False
            return True
        at = find(tokens, lambda token: token.kind == "AMOUNT")
        if (
            at is None
            or self.said.negated
            or link.skips
            or any(
                w in self.scene.lexicon.units for w in (link.amount.words if link.amount else ())
            )
        ):
            return False
        if self.scene.lexicon.head_final:
            return link.post and has(tokens[link.pivot : at], VERBS)
        return has(tokens[at : link.pivot], VERBS | {"ASIDE"}) or any(
            token.detail == "there" for token in tokens[:at]
        )

    def _is_figure_opaque(self, link: Link) -> bool:
        lead = self.tokens[: find(self.tokens, lambda t: t.kind in PREDICATES | TERMS)]
        return (
            has(lead, ("WORD", "NOUN", "ASIDE", "HEAD"))
            and not link.skips
            and not self._starts_with_subject()
        )

    def _is_ground_opaque(self, link: Link) -> bool:
        return (
            not link.post
            and has(self.tokens[link.pivot + 1 :], ("WORD", "NOUN", "ASIDE", "HEAD"))
            and self.scene.lexicon.spaced
        )

    def _drop_or_refuse(self, link: Link) -> None:
        """ "Next to the person with a bike" is a red herring; "next to Zorg" is a slip."""
        described = any(
            t.kind == "HEAD"
            and kind_at(self.tokens, at + 1) in ("WHO", "PREP", "ASIDE")
            and not has(self.tokens[at : at + 4], TERMS)
            for at, t in enumerate(self.tokens)
        )
        if not described:
            raise NotUnderstoodError("unread_other_side")
        self._drop()

    def _pair_clue(self, link: Link, figure: Entity, ground: Entity) -> Clue:
        scene = self.scene
        if scene.name_of(figure) is not None and scene.name_of(figure) == scene.name_of(ground):
            raise NotUnderstoodError()
        return scene.about(
            figure, lambda a: scene.about(ground, lambda b: related(link, a, b, scene))
        )

    def _relate(self, link: Link, figure: Party | None, ground: Party) -> None:
        self._grant(ground)
        if ground.join == "AND" and ground.group and not self.said.negated:
            self.said.granted += self.scene.distinct(ground.entities)
        self._predicate(
            figure, lambda one: self._over(ground, lambda other: self._pair_clue(link, one, other))
        )
        memory = self.scene.memory
        memory.last = ground.entities[-1]
        memory.pair = [*(figure.entities if figure else []), *ground.entities]
        if figure is None:
            memory.subject = ground.entities

    def _read_mutual(self, link: Link, party: Party) -> None:
        entities = party.entities
        joins = [token.text for token in self.tokens if token.kind == "JOIN"]
        if (
            len(entities) > 2
            and self.scene.lexicon.head_final
            and joins
            and joins[0] != joins[1]
            and not joins[1].isalpha()
        ):
            self._relate(
                link, Party(entities[:1], "", party.group), Party(entities[1:], "AND", party.group)
            )
            return  # 甲与乙、丙都不相邻
        if len(entities) != 2 and not self.said.negated:
            raise NotUnderstoodError()
        pairs = [
            self._pair_clue(link, a, b) for at, a in enumerate(entities) for b in entities[at + 1 :]
        ]
        self.said.claim = all_of(*(~pair for pair in pairs)) if self.said.negated else pairs[0]
        self.said.granted += (
            self.scene.distinct(entities) if self.said.negated and party.group else []
        )
        self.said.subject = party
        self._grant(party)
        memory = self.scene.memory
        memory.subject, memory.pair, memory.last = entities, entities, entities[-1]

    def _read_afterthought(self, link: Link) -> None:
        """ "…, but not directly above", 两户只差一层: more about the pair just named."""
        pair = self.scene.memory.pair
        if len(pair) < 2:
            raise NotUnderstoodError("unread_other_side")
        self._relate(link, Party(pair[:1]), Party(pair[1:], "AND"))

    def _read_between(self, link: Link, figure: Party | None, ground: Party | None) -> None:
        scene = self.scene
        if ground is None and figure and len(figure.entities) == 2:
            figure, ground = None, figure
        if ground is None or len(ground.entities) != 2 or ground.join != "AND":
            raise NotUnderstoodError("unread_other_side")
        first, second = ground.entities
        figure = figure or self._inherited()
        if figure is None and self.said.negated:  # nobody is between them
            link.kind, self.said.negated = "next", False
            self._read_mutual(link, ground)
            return

        def between(one: Entity) -> Clue:
            clue = scene.about(
                one,
                lambda a: scene.about(
                    first,
                    lambda b: scene.about(second, lambda c: lies_between(link, a, b, c, scene)),
                ),
            )
            return ~clue if self.said.negated else clue

        self._grant(ground)
        self._predicate(figure, between)
        scene.memory.pair = [*(figure.entities if figure else []), first, second]
        scene.memory.last = second

    # Clauses without one

    def _read_description(self) -> None:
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
            parties = [
                Party([entity[:1]], "", parties[0].group),
                Party([entity[1:]], "", parties[0].group),
            ]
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
        is_place = all(term.scale for term in terms) or all(
            each and each.scale for each in listings
        )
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
        self._predicate(subject, lambda one: ~predicate(one) if flip else predicate(one))

    def _is_apposition(self, party: Party) -> bool:
        last = self.scene.memory.last
        return (
            last is not None
            and len(party.entities) == 1
            and not self.scene.rivals(last, party.entities[0])
        )

    def _read_termless(self) -> None:
        if (
            has(self.tokens, ("DIFFERENT",))
            and len(self.scene.memory.pair) > 1
            and not self.said.negated
        ):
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
                lambda one: (
                    ~self.scene.same(one, entity) if said.negated else self.scene.same(one, entity)
                ),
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
        same = has(self.tokens, ("SAME",)) and not has(self.tokens, ("SOCIAL",))
        if (same and not said.negated) or (said.negated and has(self.tokens, ("DIFFERENT",))):
            said.claim = all_of(
                *scene.facts_of(tuple(term for entity in party.entities for term in entity))
            )
        elif self._starts_with_subject() or not said.negated:
            said.claim = all_of(*scene.distinct(party.entities))
            if not has(self.tokens, ("DIFFERENT", "SAME", "SOCIAL", "NUM")) and has(
                self.tokens, PREDICATES
            ):
                said.dropped = True
        self._grant(party)
        said.subject = party
        scene.memory.subject = scene.memory.pair = party.entities

    def _describe(self, subject: Party, objects: list[Party]) -> None:
        scene, said, tokens = self.scene, self.said, self.tokens
        if self._is_social(subject, objects) or (has(tokens, ("DIFFERENT",)) and not said.negated):
            entities = [entity for party in (subject, *objects) for entity in party.entities]
            said.claim, said.subject = all_of(*scene.distinct(entities)), subject
            if said.negated:  # "never met the baker" all but says that they are two
                said.claim = Ambiguous("two people", all_of(), said.claim)
            self._grant(subject, *objects)
            scene.memory.subject, scene.memory.last = subject.entities, entities[-1]
            scene.unsure |= not has(tokens, ("DIFFERENT",))
            return
        negation = find(tokens, lambda token: token.kind == "NOT")
        early = [
            p for p in objects if negation is not None and p.group and p.group.start < negation
        ]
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
        self._predicate(
            subject, lambda one: self._over(target, lambda other: self._is(one, other, target))
        )
        last = target.entities[-1]
        scene.memory.last = (
            last
            if said.negated or target.join or len(subject.entities) > 1
            else subject.entities[0]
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
        whole = all_of(*(scene.same(one, (term,)) for term in other))
        if not self.said.negated:
            return whole
        # "Ann is not the baker from Rome" may also mean that the baker is from Rome.
        return Ambiguous(
            "presupposed", whole, scene.same(one, other) | ~all_of(*scene.facts_of(other))
        )

    def _match_up(self, subjects: Party, targets: Party) -> None:
        """A and B are the vet and the baker, in some order."""
        scene, count = self.scene, len(subjects.entities)
        if count != len(targets.entities) or count > 5:
            raise NotUnderstoodError()
        orders = (
            [targets.entities]
            if has(self.tokens, ("RESPECTIVELY",))
            else [*permutations(targets.entities)]
        )
        ways = [all_of(*map(scene.same, subjects.entities, order)) for order in orders]
        self.said.claim = (
            any_of(*ways) if len(ways) == 1 else Ambiguous("respectively", any_of(*ways), ways[0])
        )
        self.said.granted += scene.distinct(subjects.entities)
        self.said.subject = subjects
        self._grant(subjects, targets)

    def _is_social(self, subject: Party, objects: list[Party]) -> bool:
        """Whether the clause has one person do something with another, who is then someone else."""
        tokens, scene, other = self.tokens, self.scene, objects[0]
        assert other.group is not None
        gap = tokens[subject.group.end if subject.group else 0 : other.group.start]
        social = next((token for token in tokens if token.kind == "SOCIAL"), None)
        together = any(token.detail == "with" for token in gap) and (
            scene.lexicon.head_final
            or (
                has(gap, ("VERB",))
                and self._is_named(subject)
                and (has(gap, ("HEAD",)) or self._is_role(other))
            )
        )
        if not social and not any(term.value and not term.scale for term in other.entities[0]):
            return False  # a place
        if not self._is_person(other):
            if social and social.detail == "kin":
                raise NotUnderstoodError("unread_word", social.text)
            return bool(social) and together
        if self._is_named(subject) and self._is_named(other):  # two lists of names are partners
            return bool(social) and scene.rivals(subject.entities[0], other.entities[0])
        if social or together:
            return bool(social) or self._is_person(subject)
        verbs = [token for token in gap if token.kind in VERBS]
        if (
            scene.lexicon.head_final
            and not has(gap, ("BE",))
            and kind_at(tokens, other.group.end) == "LINK"
        ):
            verbs = verbs or [token for token in gap if token.kind == "WORD"]  # 搭鼓手的车
        if (
            not verbs
            or not self._is_person(subject)
            or (self._is_named(other) and not self._is_role(subject))
        ):
            return False
        equates = verbs[-1].kind == "BE" or verbs[-1].stem in scene.lexicon.setting("role_verbs")
        points_at_someone = (
            kind_at(tokens, other.group.end) == "LINK"
            if scene.lexicon.head_final
            else has(gap, ("DET",)) or self._is_named(other)
        )
        if (
            equates
            or not points_at_someone
            or verbs[-1].stem in scene.story
            or any(t.stem in scene.lexicon.setting("role_prepositions") for t in gap)
            or gap[-1].detail == "a"
        ):
            return False
        return (
            self._is_role(other)
            or (self._is_role(subject) and self._is_named(other) and not has(gap, ("BE",)))
            or (has(gap, ("HEAD",)) and verbs[-1].stem not in scene.lexicon.verbs)
        )

    def _is_role(self, party: Party) -> bool:
        return self._is_of(party, "role")

    def _is_of(self, party: Party, people: str) -> bool:
        values = [term.value for term in party.entities[0] if term.value is not None]
        return any(each and each.people == people for each in map(self.scene.listing_of, values))

    def _is_named(self, party: Party) -> bool:
        return self._is_of(party, "name")

    def _is_person(self, party: Party) -> bool:
        if self._is_named(party) or self._is_role(party):
            return True
        if party.group is None:
            return False
        tokens, start, end = self.tokens, party.group.start, party.group.end
        while start > 0 and tokens[start - 1].kind not in PREDICATES | TERMS:
            start -= 1
        while end < len(tokens) and tokens[end].kind not in PREDICATES | TERMS:
            end += 1
        value = tokens[party.group.start]
        if self._is_of(party, "nation") and (
            kind_at(tokens, party.group.start - 1) == "DET"
            or self.scene.lexicon.ends(value.text, "nation")
        ):
            return True
        endings = self.scene.lexicon.setting("agent_endings")
        agent = any(
            t.kind == "WORD" and endings and t.text.endswith(endings)
            for t in tokens[party.group.end : party.group.end + 1]
        )
        return (
            agent
            or has(tokens[start:end], ("HEAD", "PRONOUN", "ME"))
            or (has(tokens[start:end], ("ASIDE",)) and has(tokens[start:end], ("LINK",)))
        )


def claim_of(subject: Party, predicate: Callable[[Entity], Clue]) -> Clue:
    claims = [predicate(entity) for entity in subject.entities]
    if subject.join == "NOR":
        return all_of(*(~claim for claim in claims))
    if subject.join == "XOR":
        return exactly(1, *claims)
    return any_of(*claims) if subject.join == "OR" else all_of(*claims)
