"""The meaning of a clause that has a relation: a figure stands somehow to a ground."""

from cluegrid.model.builders import all_of
from cluegrid.model.clues import Clue
from cluegrid.reading.grammar.axes import Amount
from cluegrid.reading.grammar.clauses import ClauseReader, Party
from cluegrid.reading.grammar.phrases import PREDICATES, Group
from cluegrid.reading.grammar.relations import Link, lies_between, outnumbered, related
from cluegrid.reading.meaning import Entity, NotUnderstoodError
from cluegrid.reading.text.tokens import TERMS, VERBS, find, has, kind_at


class RelationReader(ClauseReader):
    def _read(self) -> None:
        link = self.link
        assert link is not None
        groups, tokens, memory = self.groups, self.tokens, self.scene.memory
        before = [group for group in groups if group.start < link.pivot]
        after = [group for group in groups if group.start > link.pivot]
        grounds: list[Group] = before[-1:] if link.post else after[:1]
        grounds = [] if tokens[link.pivot].groundless else before[:1] if self.subject_is_ground else grounds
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
                ground, lambda one: self.scene.about(one, lambda name: outnumbered(link, name, self.scene))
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
            and any(t.kind == "NOT" and kind_at(tokens, at + 1) == "HEAD" for at, t in enumerate(tokens))
        ):
            link.amount, self.said.negated = Amount(0), False
            return True
        at = find(tokens, lambda token: token.kind == "AMOUNT")
        if (
            at is None
            or self.said.negated
            or link.skips
            or any(w in self.scene.lexicon.units for w in (link.amount.words if link.amount else ()))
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
        return scene.about(figure, lambda a: scene.about(ground, lambda b: related(link, a, b, scene)))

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
            self._relate(link, Party(entities[:1], "", party.group), Party(entities[1:], "AND", party.group))
            return  # 甲与乙、丙都不相邻
        if len(entities) != 2 and not self.said.negated:
            raise NotUnderstoodError()
        pairs = [self._pair_clue(link, a, b) for at, a in enumerate(entities) for b in entities[at + 1 :]]
        self.said.claim = all_of(*(~pair for pair in pairs)) if self.said.negated else pairs[0]
        self.said.granted += self.scene.distinct(entities) if self.said.negated and party.group else []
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
                    first, lambda b: scene.about(second, lambda c: lies_between(link, a, b, c, scene))
                ),
            )
            return ~clue if self.said.negated else clue

        self._grant(ground)
        self._predicate(figure, between)
        scene.memory.pair = [*(figure.entities if figure else []), first, second]
        scene.memory.last = second
