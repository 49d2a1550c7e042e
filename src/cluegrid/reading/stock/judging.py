"""Whether a run lists values, or is part of a clue, or names the categories, or is only story."""

import re
from functools import cached_property

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.names import looks_like_name
from cluegrid.reading.stock.runs import Item, Run
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage


class Judge:
    def __init__(
        self, passages: list[Passage], runs: list[Run], echoes: Echoes, vocabulary: Vocabulary
    ) -> None:
        self.echoes, self.vocabulary, self.words = echoes, vocabulary, list_words(vocabulary)
        self.labels = {vocabulary.stemmed(run.label.lower()) for run in runs if run.label}
        self.labelled_lines = {run.passage.line for run in runs if run.shape == "labelled"}
        self.is_tidy = sum(run.shape == "labelled" for run in runs) > 1
        self.options = _options(passages)
        self.first_clue = next(
            (
                p.line
                for p in passages[2:]
                if p.marker and p.marker.count and p.line not in self.labelled_lines
            ),
            None,
        )

    @cached_property
    def _cues(self) -> set[str]:
        cues = {cue for kind in self.vocabulary.kinds for cue in kind.cues}
        return cues | self.vocabulary.dimensions.keys() | self.words.people

    def may_list(self, run: Run) -> bool:
        """Whether it would be a list, if its length were right."""
        if run.passage in self.options:
            return False
        if run.parts or run.shape == "range":
            return not self.words.says("clue_lead", run.before[-40:])
        if run.shape == "labelled":
            return self._may_be_labelled(run)
        before = run.before[-60:].rstrip('"《')
        if run.shape == "prose" and len(run.items) == 2 and (self.is_tidy or run.passage.folded[-1] == "?"):
            return False
        if run.shape == "prose" and self.words.says("clue_lead", before):
            return False
        if self._are_figures(run.items):
            return True
        if self._names_categories(run) or self._are_speakers(run.items):
            return False
        used = sum(self._is_used(item) for item in run.items)
        if run.shape == "prose" and self.words.says("instruction", before):
            return 2 * used > len(run.items)
        if all(looks_like_name(item.text, self.vocabulary) for item in run.items):
            return used > 0
        return (
            used > 0
            if run.shape == "enclosed"
            else 3 * used >= len(run.items) and used > (len(run.items) < 3)
        )

    def _may_be_labelled(self, run: Run) -> bool:
        label = run.before.rpartition(":")[0] or run.before
        if self.words.says("heading", label) and not run.items[0].folded.isascii() | self.vocabulary.spaced:
            return self.is_used(run) and not self.words.says("speech", label[-2:])
        if 2 * sum(self.vocabulary.stemmed(item.folded) in self.labels for item in run.items) > len(
            run.items
        ):
            return False
        if self.words.says("heading", label) or self.words.says("instruction", label):
            return self.is_used(run) and not self._names_categories(run)
        if self.has_neighbour(run):
            return True
        if self._names_categories(run) or self._are_speakers(run.items):
            return False
        return any(map(self._is_used, run.items)) or self._are_figures(run.items) or len(run.items) > 2

    def has_neighbour(self, run: Run) -> bool:
        """Whether it is one of a block of labelled lines."""
        return bool({run.passage.line - 1, run.passage.line + 1} & self.labelled_lines) or bool(run.heading)

    def is_convincing(self, run: Run) -> bool:
        """Whether its length is evidence of the size."""
        if run.shape == "labelled" and (self.has_neighbour(run) or not self.is_in_clue(run)):
            return True
        if self.words.says("clue_tail", run.after) or self.is_in_clue(run):
            return False
        return run.shape != "range" or run.items[0].folded[-1:] != run.items[0].folded[:0]

    def is_in_clue(self, run: Run) -> bool:
        passage = run.passage
        is_late = (
            self.first_clue is not None and passage.line >= self.first_clue and passage.marker is not None
        )
        return is_late and not self.words.says("sharing", passage.folded)

    def is_used(self, run: Run) -> bool:
        return 2 * sum(self.echoes.repeated(item.folded) for item in run.items) > len(run.items)

    def _is_used(self, item: Item) -> bool:
        folded = item.folded
        if self.echoes.vouches_for(folded):
            return True
        parts = (
            folded.split()[-1:] if self.vocabulary.spaced else [folded[:-1], folded[1:]] * (len(folded) > 2)
        )
        return any(map(self.echoes.repeated, parts))

    def _are_figures(self, items: list[Item]) -> bool:
        return scale_of([item.text for item in items], self.vocabulary) is not None

    def _names_categories(self, run: Run) -> bool:
        """Each has a different job, hobby and pet."""
        values = [item.folded for item in run.items]
        if 2 * sum(map(self.echoes.is_known, values)) > len(values):
            return False
        if run.shape == "prose" and (
            self.words.says("kinds_lead", run.before[-40:]) or self.words.says("kinds_tail", run.after)
        ):
            return not all(looks_like_name(item.text, self.vocabulary) for item in run.items)
        heads = [self.vocabulary.stem(v.split()[-1]) if self.vocabulary.spaced else v[-2:] for v in values]
        cued = {head for head in heads if head in self._cues or head in self.labels}
        return 2 * len(cued) >= len(values) and len(set(heads)) == len(heads) and not self._are_kin(run)

    def _are_kin(self, run: Run) -> bool:
        return all(self.words.says("man", i.folded) or self.words.says("woman", i.folded) for i in run.items)

    def _are_speakers(self, items: list[Item]) -> bool:
        """Onlookers who only speak, and never of themselves, are not among the entities."""
        speech = self.words.pattern("speech")
        text = self.echoes.text
        if len(items) > 10 or not speech.search(text) or self.words.says("first_person", text):
            return False
        for item in items:
            uses = [match.end() for match in re.finditer(re.escape(item.folded), text)]
            speeches = sum(speech.match(text, end) is not None for end in uses)
            if not speeches or self.echoes.uses(item.folded) > speeches + 1:
                return False
        return True


def _options(passages: list[Passage]) -> set[Passage]:
    """The lettered lines that end a text, after a question."""
    options: set[Passage] = set()
    for passage in reversed(passages):
        if passage.marker and passage.marker.lettered:
            options.add(passage)
        elif options:
            break
    return (
        options if len({each.item for each in options}) <= 8 and len(options) < len(passages) - 1 else set()
    )
