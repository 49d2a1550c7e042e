"""The values met so far. A run that speaks of them is a clue, not a new list."""

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.judge import Judge
from cluegrid.reading.stock.runs import Item, Run


class Known:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.values: set[str] = set()
        self.longest_list = 0

    def add(self, values: list[str]) -> None:
        self.values.update(map(self.vocabulary.stemmed, values))
        self.longest_list = max(self.longest_list, len(values))

    def holds(self, item: Item) -> bool:
        return self.vocabulary.stemmed(item.folded) in self.values

    def is_within(self, item: Item) -> bool:
        """Whether one of them is all or part of it: the cat owner."""
        stemmed = self.vocabulary.stemmed(item.folded.replace("'s", ""))
        if stemmed in self.values:
            return not stemmed.isdigit()
        units, gap = (stemmed.split(), " ") if self.vocabulary.spaced else (list(stemmed), "")
        parts = (gap.join(units[a:b]) for a in range(len(units)) for b in range(a + 1, len(units) + 1))
        return any(part in self.values and len(part) > 1 and not part[0].isdigit() for part in parts)

    def rules_out(self, run: Run, judge: Judge) -> bool:
        """Whether it speaks of earlier values, though a labelled list may share some with another."""
        if run.label and judge.has_neighbour(run):
            is_speaker = self.vocabulary.stemmed(run.label.lower()) in self.values
            if not is_speaker and len(run.items) >= self.longest_list:
                return False
        within = sum(map(self.is_within, run.items)) if self.values else 0
        if run.shape in ("labelled", "enclosed") or not judge.is_in_clue(run):
            return 2 * within >= len(run.items)
        return within > 0
