"""Chooses between categories that share a word, by the words around it."""

from collections import Counter

from cluegrid.model.category import Ref
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import CONNECTIVES, NOUNS, RELATIONS, Token
from cluegrid.reading.values.stock import Listing

_REACH = 5
_BARRIERS = CONNECTIVES | RELATIONS | {"VALUE"}
_CONTENT = NOUNS | {"VERB", "SOCIAL"}


class Frames:
    """A category's frame is its label, and the words beside its other values in this text."""

    def __init__(self, listings: list[Listing], drafts: list[Draft], naming: frozenset[str]) -> None:
        self.naming = naming  # "named" goes with every category of names
        self.listings = {listing.name: listing for listing in listings}
        self.seen: dict[str, Counter[str]] = {name: Counter() for name in self.listings}
        for draft in drafts:
            for at, token in enumerate(draft.tokens if draft.role != "list" else ()):
                if len(token.candidates) == 1:
                    category = _category(token.candidates[0])
                    self.seen[category].update(
                        {w for w, nearness in neighbours(draft.tokens, at) if nearness > 0.4}
                    )

    def narrow(self, tokens: list[Token], at: int) -> tuple[Ref, ...]:
        """The values that a mention may still name, once its frame has had its say."""
        candidates = tokens[at].candidates
        if len(candidates) < 2:
            return candidates
        names = [_category(value) for value in candidates]
        telling = [
            (word, nearness)
            for word, nearness in neighbours(tokens, at)
            if word not in self.naming
            and not all(word in self.listings[name].words or self.seen[name][word] for name in names)
        ]
        scores = [self.fit(name, telling) for name in names]
        return tuple(
            value for value, score in zip(candidates, scores, strict=True) if score > max(scores) - 0.2
        )

    def fit(self, category: str, around: list[tuple[str, float]]) -> float:
        listing, seen = self.listings[category], self.seen[category]
        others = [other for other in self.listings.values() if other is not listing]
        kind_words = listing.kind.frames | listing.kind.cues if listing.kind else frozenset()
        score = 0.0
        for word, nearness in around:
            if word in listing.words:
                score += 3 * nearness / (1 + sum(word in other.words for other in others))
            elif word in kind_words:
                score += nearness / 2
            if seen[word]:
                score += nearness * seen[word] / sum(each[word] for each in self.seen.values())
        if (
            listing.people == "name"
            and listing.kind
            and not any(o.people == "name" for o in others if o.line < listing.line)
        ):
            score += 0.6  # a bare name is the entity's own
        return score


def neighbours(tokens: list[Token], at: int) -> list[tuple[str, float]]:
    """The stems of the content words near a token, each with its nearness."""
    found = []
    for step in (-1, 1):
        for distance in range(1, _REACH + 1):
            index = at + step * distance
            if not 0 <= index < len(tokens) or tokens[index].kind in _BARRIERS:
                break
            if step > 0 and tokens[index].kind in ("BE", "AUX"):
                break
            if tokens[index].kind in _CONTENT and tokens[index].detail != "anyone":
                found += [(word, 1 / distance) for word in tokens[index].stem.split()]
    return found


def _category(value: Ref) -> str:
    assert isinstance(value, tuple)
    return value[0]
