"""Whether a run lists values, or is part of a clue, or names the categories, or is only story."""

import re
from collections import Counter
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
        headed = [
            run for each in runs for run in each.parts or [each] if run.shape in ("labelled", "enclosed")
        ]
        self.labels = {vocabulary.stemmed(run.before.strip(" :([`,;)")) for run in headed}
        self.labelled_lines = {run.passage.line for run in headed if run.shape == "labelled"}
        lines = Counter(run.passage.line for run in headed if run.shape == "labelled" and len(run.items) > 2)
        self.crowded_lines = {line for line, count in lines.items() if count > 1}
        self.is_tidy = len(self.labelled_lines) > 1
        self.options = _options(passages)
        # The number of the puzzle itself, on its first sentences, makes them no clues.
        opening = passages[0].item if passages else 0
        self.clues = {passage for passage in passages if passage.marker and passage.item != opening}
        if passages and passages[0].marker and passages[0].marker.count == 1 and len(passages[0].text) < 20:
            self.clues.add(passages[0])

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
        names = sum(looks_like_name(item.text, self.vocabulary) for item in run.items)
        are_subjects = run.start == 0 and all(item.text.istitle() for item in run.items)
        are_names = names == len(run.items) or (names > 0 and are_subjects)
        is_asked = run.passage.folded[-1] == "?"
        if run.shape == "prose" and len(run.items) == 2 and (self.is_tidy or is_asked) and not are_names:
            return False
        if run.shape == "prose" and self.words.says("clue_lead", before):
            return False
        if self._are_figures(run.items):
            return True
        if self._names_categories(run) or self._are_speakers(run.items):
            return False
        used = sum(self._is_used(item) for item in run.items)
        if run.shape == "prose" and (is_asked or self.words.says("instruction", before)):
            return 2 * used > len(run.items)
        if are_names or len({item.folded[-1] for item in run.items}) == 1 < len(run.items) - 1:
            return used > 0
        return (
            used > 0
            if run.shape == "enclosed"
            else 3 * used >= len(run.items) and used > (len(run.items) < 3)
        )

    def _may_be_labelled(self, run: Run) -> bool:
        label = run.before.rpartition(":")[0] or run.before
        if not run.label or self.words.says("speaking", label) or self.words.says("answer_columns", label):
            return False
        if 2 * sum(self.vocabulary.stemmed(item.folded) in self.labels for item in run.items) > len(
            run.items
        ):
            return False
        if self.words.says("heading", label) or self.words.says("instruction", label):
            return self.is_used(run) and not self._names_categories(run)
        if self.has_neighbour(run):
            are_short = all(len(item.folded) < 4 or self.vocabulary.spaced for item in run.items)
            return not run.heading or are_short or self.is_used(run)
        if self._names_categories(run) or self._are_speakers(run.items):
            return False
        return any(map(self._is_used, run.items)) or self._are_figures(run.items) or len(run.items) > 2

    def has_neighbour(self, run: Run) -> bool:
        """Whether it is one of a block of labelled lines."""
        line = run.passage.line
        return bool({line - 1, line + 1} & self.labelled_lines or run.heading) or line in self.crowded_lines

    def is_convincing(self, run: Run) -> bool:
        """Whether its length is evidence of the size."""
        if run.shape == "labelled":
            return self.has_neighbour(run) or not self.is_in_clue(run)
        return not (self.words.says("clue_tail", run.after) or self.is_in_clue(run))

    def is_in_clue(self, run: Run) -> bool:
        return run.passage in self.clues and not self.words.says("sharing", run.passage.folded)

    def is_used(self, run: Run) -> bool:
        return 2 * sum(self.echoes.repeated(item.folded) for item in run.items) > len(run.items)

    def _is_used(self, item: Item) -> bool:
        """The clues may shorten it: Ida for Ida Ash, 摄影 for 摄影社."""
        folded = item.folded
        if self.echoes.vouches_for(folded):
            return True
        parts = folded.split() if self.vocabulary.spaced else [folded[:-1], folded[1:]] * (len(folded) > 2)
        return any(self.echoes.repeated(part) for part in parts if part not in self.vocabulary.functions)

    def _are_figures(self, items: list[Item]) -> bool:
        return scale_of([item.text for item in items], self.vocabulary) is not None

    def _names_categories(self, run: Run) -> bool:
        """Each has a different job, hobby and pet."""
        values = [item.folded for item in run.items]
        if 2 * sum(map(self.echoes.is_known, values)) > len(values):
            return False
        if 2 * sum(self.vocabulary.stemmed(value) in self.labels for value in values) > len(values):
            return True
        if run.shape == "prose" and (
            self.words.says("kinds_lead", run.before[-40:]) or self.words.says("kinds_tail", run.after)
        ):
            return 2 * sum(looks_like_name(item.text, self.vocabulary) for item in run.items) <= len(values)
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
    """The lettered lines that follow the last numbered one."""
    options: set[Passage] = set()
    for passage in reversed(passages):
        if passage.marker and passage.marker.lettered:
            options.add(passage)
        elif options or (passage.marker and passage.marker.count):
            break
    return (
        options if len({each.item for each in options}) <= 8 and len(options) < len(passages) - 1 else set()
    )
