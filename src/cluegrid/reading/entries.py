"""Groups proposals into clues, gives them their ids, and records how each was understood."""

from dataclasses import dataclass
from itertools import groupby

from cluegrid.language.messages import say
from cluegrid.model.builders import all_of
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.model.source import Reader, Sentence
from cluegrid.notation.printer import show_clue
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics.parts import Guess


@dataclass(eq=False)
class Entry:
    """One clue, which may be several sentences; or one sentence of the story."""

    proposals: list[Proposal]
    id: str = ""

    @property
    def first(self) -> Proposal:
        return self.proposals[0]

    @property
    def unread(self) -> Proposal | None:
        return next((each for each in self.proposals if each.role == "unread"), None)

    @property
    def meaning(self) -> Clue | None:
        clues = [each.clue for each in self.proposals if each.clue is not None]
        return None if not clues or self.unread else clues[0] if len(clues) == 1 else all_of(*clues)

    @property
    def clue(self) -> Clue | None:
        """What it adds to the puzzle."""
        return None if self.first.role == "statement" else self.meaning

    @property
    def counts(self) -> bool:
        return any(each.clue is not None or each.role in ("unread", "statement") for each in self.proposals)

    @property
    def suspect(self) -> bool:
        return any(each.suspect for each in self.proposals)

    @property
    def guesses(self) -> list[Guess]:
        return [guess for each in self.proposals for guess in each.guesses]

    @property
    def label(self) -> str | None:
        marker = self.first.passage.marker
        return marker.label if marker else None


def entries_of(proposals: list[Proposal]) -> list[Entry]:
    told = [each for each in proposals if each.role not in ("question", "option") or each.clue is not None]
    entries = [Entry(list(group)) for _, group in groupby(told, _belonging)]
    counting = [entry for entry in entries if entry.counts] or [entry for entry in entries if entry.suspect]
    is_marked = any(entry.first.is_marked for entry in counting)
    clues = _in_clue_runs(entries, counting) if is_marked else [entry for entry in entries if entry.counts]
    labels = [entry.label for entry in clues]
    keeps_labels = None not in labels and len(set(labels)) == len(labels)
    if entries and (marker := entries[0].first.passage.marker) and marker.style == "formal":
        _keep_formal_labels(entries)
        return entries
    for ordinal, entry in enumerate(clues, 1):
        entry.id = entry.label if keeps_labels and entry.label else str(ordinal)
    for ordinal, entry in enumerate((entry for entry in entries if not entry.id), 1):
        entry.id = f"s{ordinal}"
    return entries


def _belonging(proposal: Proposal) -> object:
    if proposal.role == "statement":
        return "said", proposal.passage.item if proposal.is_marked else proposal
    return (
        proposal.passage.item
        if proposal.is_marked and proposal.role in ("story", "clue", "unread")
        else proposal
    )


def _in_clue_runs(entries: list[Entry], counting: list[Entry]) -> list[Entry]:
    """The numbered items, but for a numbered or bulleted preamble that holds no clue."""
    runs: list[list[Entry]] = []
    previous = None
    for entry in entries:
        marker = entry.first.passage.marker
        if marker is None:
            if entry.first.reader == "person" and entry.counts and not entry.first.passage.correction:
                runs.append([entry])
            continue
        if previous is None or marker.style != previous.style or marker.count < previous.count:
            runs.append([])
        if entry.first.role != "list":
            runs[-1].append(entry)
        previous = marker
    wanted = set(counting)
    return [entry for run in runs if not wanted.isdisjoint(run) for entry in run]


def _keep_formal_labels(entries: list[Entry]) -> None:
    """A line that the user adds to a formal document takes the first free number."""
    taken = set()
    for entry in entries:
        if entry.label is not None and entry.label not in taken:
            entry.id = entry.label
            taken.add(entry.id)
    free = (str(number) for number in range(1, 2 * len(entries) + 2) if str(number) not in taken)
    for entry in entries:
        entry.id = entry.id or next(free)


def sentence_of(entry: Entry, meaning: Clue | None, grid: Grid, language: str, space: str) -> Sentence:
    text = space.join(each.passage.written for each in entry.proposals)
    line = entry.first.passage.line
    readers = {each.reader for each in entry.proposals}
    is_corrected = "person" in readers and any(each.passage.correction for each in entry.proposals)
    reader: Reader = "person" if is_corrected else "model" if "model" in readers else entry.first.reader
    if unread := entry.unread:
        return Sentence(
            entry.id,
            line,
            text,
            "unread",
            None,
            f"{unread.note}{space}{say(language, 'unread_mend')}".rstrip(),
            reader,
        )
    note = say(language, "under_a_rule") if entry.first.role == "statement" else None
    if meaning is not None:
        return Sentence(entry.id, line, text, "read", show_clue(meaning, grid), note, reader)
    return Sentence(
        entry.id, line, text, "read" if note else "ignored", note and say(language, "a_verdict"), note, reader
    )
