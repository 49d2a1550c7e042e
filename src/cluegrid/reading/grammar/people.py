"""Tells "Ann is the baker" from "Ann borrowed from the baker", which makes them two people."""

from dataclasses import dataclass
from itertools import pairwise

from cluegrid.reading.grammar.clauses import Party
from cluegrid.reading.grammar.phrases import PREDICATES
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import NotUnderstoodError
from cluegrid.reading.text.tokens import TERMS, VERBS, Token, has, kind_at


@dataclass
class People:
    tokens: list[Token]
    scene: Scene

    def are_two(self, subject: Party, other: Party) -> bool:
        """Whether the clause has one person do something with another, who is then someone else."""
        tokens, scene = self.tokens, self.scene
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
            someone_else = any(
                a.kind == "POSS" and b.kind == "SOCIAL" for a, b in pairwise(gap)
            )  # his friend
            if social and (social.detail == "kin" or someone_else):
                raise NotUnderstoodError("unread_word", social.text)
            return bool(social) and together
        if self._is_named(subject) and self._is_named(other):  # two lists of names are partners
            return bool(social) and scene.rivals(subject.entities[0], other.entities[0])
        if social or together:
            return bool(social) or self._is_person(subject)
        verbs = [token for token in gap if token.kind in VERBS]
        if scene.lexicon.head_final and not has(gap, ("BE",)) and kind_at(tokens, other.group.end) == "LINK":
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
            kind_at(tokens, party.group.start - 1) == "DET" or self.scene.lexicon.ends(value.text, "nation")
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
