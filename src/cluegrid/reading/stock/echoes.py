"""How often a text uses a phrase. The values of a real list come back in the clues."""

import re
from functools import cached_property

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.text.layout import Passage

_SAMPLE = 30_000  # characters searched, so that time stays linear in the text
_GAP = re.compile(r"[^\w\n]+")


def shared_start(texts: list[str]) -> str:
    first, last = min(texts), max(texts)
    return first[: next((at for at, character in enumerate(first) if character != last[at]), len(first))]


class Echoes:
    def __init__(self, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.text = "\n".join(passage.folded for passage in passages)[:_SAMPLE]
        self._counts: dict[str, int] = {}

    @cached_property
    def _spaced(self) -> str:
        return " " + _GAP.sub(" ", self.text).replace("\n", " \n ") + " "

    def uses(self, folded: str) -> int:
        """Its last word may have any ending: rose, roses."""
        if folded not in self._counts:
            self._counts[folded] = self._count(folded) if folded else 0
        return self._counts[folded]

    def _count(self, folded: str) -> int:
        if not self.vocabulary.spaced:
            return self.text.count(folded)
        before, _, last = _GAP.sub(" ", folded).strip().rpartition(" ")
        root = shared_start([last, self.vocabulary.stem(last)])
        if len(root) > 3 and last.isalpha():
            return self._spaced.count(f" {before} {root}" if before else f" {root}")
        forms = {last, f"{last}s", root} if len(root) > 2 else {last}
        return sum(self._spaced.count(f" {before} {form} " if before else f" {form} ") for form in forms)

    def repeated(self, folded: str) -> bool:
        return self.uses(folded) > 1

    def is_known(self, folded: str) -> bool:
        """Whether it is an everyday value."""
        vocabulary = self.vocabulary
        return folded in vocabulary.sequences or vocabulary.stemmed(folded) in vocabulary.members

    def vouches_for(self, folded: str) -> bool:
        return self.repeated(folded) or self.is_known(folded)
