"""Groups sentences into clues, gives them their ids, and records how each was understood."""

from dataclasses import dataclass
from itertools import groupby

from cluegrid.language.messages import say
from cluegrid.model.builders import all_of
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Gap, Same
from cluegrid.model.grid import Grid
from cluegrid.model.source import Reader, Sentence
from cluegrid.notation.printer import show_clue
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import RELATIONS, has


@dataclass(eq=False)
class Entry:
    """One clue, which may be several sentences; or one sentence of the story."""

    drafts: list[Draft]
    id: str = ""

    @property
    def meaning(self) -> Clue | None:
        facts = [fact for draft in self.drafts for fact in draft.facts]
        return all_of(*facts) if facts and not self.unread else None

    @property
    def clue(self) -> Clue | None:
        """What it adds to the puzzle."""
        return None if self.drafts[0].ruled else self.meaning

    @property
    def unread(self) -> Draft | None:
        return next((draft for draft in self.drafts if draft.problem), None)

    @property
    def counts(self) -> bool:
        return any(draft.facts or draft.problem or draft.ruled for draft in self.drafts)

    @property
    def suspect(self) -> bool:
        return any(draft.suspect for draft in self.drafts)

    @property
    def label(self) -> str | None:
        marker = self.drafts[0].passage.marker
        return marker.label if marker else None


def entries_of(drafts: list[Draft]) -> list[Entry]:
    told = [d for d in drafts if d.role not in ("question", "option") or d.facts or d.problem or d.ruled]
    entries = [Entry(list(group)) for _, group in groupby(told, _belonging)]
    counting = [entry for entry in entries if entry.counts] or [e for e in entries if e.suspect]
    marked = any(entry.drafts[0].marked for entry in counting)
    clues = _in_clue_runs(entries, counting) if marked else [entry for entry in entries if entry.counts]
    labels = [entry.label for entry in clues]
    keeps_labels = None not in labels and len(set(labels)) == len(labels)
    if clues and (marker := clues[0].drafts[0].passage.marker) and marker.style == "formal":
        _keep_formal_labels(entries)
        return entries
    for ordinal, entry in enumerate(clues, 1):
        entry.id = entry.label if keeps_labels and entry.label else str(ordinal)
    for ordinal, entry in enumerate((entry for entry in entries if not entry.id), 1):
        entry.id = f"s{ordinal}"
    return entries


def _belonging(draft: Draft) -> object:
    if draft.marked and draft.role in ("text", "formal"):
        return draft.passage.item
    return draft.speaker or draft


def _in_clue_runs(entries: list[Entry], counting: list[Entry]) -> list[Entry]:
    """The numbered items, but for a numbered or bulleted preamble that holds no clue."""
    runs: list[list[Entry]] = []
    previous = None
    for entry in entries:
        marker = entry.drafts[0].passage.marker
        if marker is None:
            if entry.drafts[0].role == "formal":
                runs.append([entry])
            continue
        if previous is None or marker.style != previous.style or marker.count < previous.count:
            runs.append([])
        if entry.drafts[0].role != "list" or entry.counts:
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


def sentence_of(entry: Entry, meaning: Clue | None, grid: Grid, language: str, spaced: bool) -> Sentence:
    text = (" " * spaced).join(draft.passage.text for draft in entry.drafts)
    line = entry.drafts[0].passage.line
    if unread := entry.unread:
        example = _example(unread, grid)
        hint = say(language, "unread_example", example=example) if example else say(language, "unread_story")
        return Sentence(entry.id, line, text, "unread", note=f"{unread.problem}{' ' * spaced}{hint}")
    if meaning is not None:
        reader: Reader = "person" if entry.drafts[0].role == "formal" else "grammar"
        note = say(language, "under_a_rule") if entry.drafts[0].ruled else None
        return Sentence(entry.id, line, text, "read", show_clue(meaning, grid), note, reader)
    if entry.drafts[0].ruled:
        return Sentence(entry.id, line, text, "read", say(language, "applied_to_each"))
    return Sentence(entry.id, line, text, "ignored")


def _example(draft: Draft, grid: Grid) -> str | None:
    """A formal line about the same values, for the user to adapt."""
    named = [grid.resolve(token.candidates[0]) for token in draft.tokens if token.candidates]
    values: list[Ref] = [*dict.fromkeys(named)]
    if not values:
        return None
    if len(values) == 1:
        own = grid.qualified(values[0])[0]
        others = [v for c in grid.categories if c.name != own for v in grid.refs(c.name)]
        values += others[:1] or [v for v in grid.refs(own) if v != values[0]][:1] or values
    a, b = values[:2]
    scales = [c.name for c in grid.categories if c.numbers] + list(grid.hidden)
    rivals = grid.qualified(a)[0] == grid.qualified(b)[0]
    clue: Clue = Same(a, b)
    if rivals or has(draft.tokens, RELATIONS):
        if scales and not any(token.detail == "side" or token.kind == "NEXT" for token in draft.tokens):
            clue = Gap(a, b, ">", (0,), scales[0])
        elif grid.arrangement != "none":
            clue = Gap(b, a, "in", (1,))
    return show_clue(~clue if has(draft.tokens, ("NOT",)) or (rivals and clue == Same(a, b)) else clue, grid)
