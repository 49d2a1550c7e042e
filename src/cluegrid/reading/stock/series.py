"""Finds every run in a text, in the text's order."""

import re
from collections.abc import Iterator
from typing import Protocol

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.enclosed import enclosed_runs, stacked_runs
from cluegrid.reading.stock.inventory import Sex
from cluegrid.reading.stock.runs import Item, Run, trimmed
from cluegrid.reading.stock.wordlists import ListWords, list_words
from cluegrid.reading.text.layout import Passage

PROSE_SENTENCES = 60  # lists come early; later sentences are searched only for labelled ones
_LONGEST_SENTENCE = 1500
_CLAUSE_END = re.compile(r"[,;。!?()、—]|\.(?: |$)|$")


class Prose(Protocol):
    """What depends on how a language parts its words."""

    def runs(self, passage: Passage) -> list[Run]: ...
    def names_at(self, passage: Passage, start: int) -> list[Item]: ...
    def clause_values(self, clauses: list[Item]) -> list[Item]: ...
    def content(self, folded: str) -> list[str]: ...


def prose_of(echoes: Echoes, vocabulary: Vocabulary) -> Prose:
    if vocabulary.spaced:
        from cluegrid.reading.stock.english import English

        return English(echoes, vocabulary)
    from cluegrid.reading.stock.chinese import Chinese

    return Chinese(echoes, vocabulary)


def runs_in(passages: list[Passage], prose: Prose, vocabulary: Vocabulary) -> list[Run]:
    words = list_words(vocabulary)
    stacked = {run.passage: run for run in stacked_runs(passages, vocabulary)}
    runs: list[Run] = []
    labelled = 0
    for index, passage in enumerate(passages):
        if passage in stacked:
            runs.append(stacked[passage])
        is_clue = passage.marker is not None and labelled > 1
        if is_clue and ":" not in passage.folded:
            continue
        found = enclosed_runs(passage, vocabulary)
        fills_line = len(found) == 1 and found[0].shape == "labelled" and len(found[0].before) < 15
        if index < PROSE_SENTENCES and len(passage.text) < _LONGEST_SENTENCE and not (is_clue or fills_line):
            parallel = list(_parallel(passage, prose, words))
            found = parallel + [run for run in found if not _overlaps(run, parallel)]
            found += [run for run in prose.runs(passage) if not _overlaps(run, found)]
            found = _with_parts_joined(passage, found, prose, words)
        found.sort(key=lambda run: run.start)
        for earlier, run in zip(found, found[1:], strict=False):
            if run.shape != "labelled" and earlier.items[-1].end <= run.start:
                run.lead = earlier.items[-1].end
        labelled += sum(run.shape == "labelled" for run in found)
        runs += found
    return _with_lines_joined(runs, words)


def _overlaps(run: Run, others: list[Run]) -> bool:
    return any(other.start < run.items[-1].end and run.start < other.items[-1].end for other in others)


def _parallel(passage: Passage, prose: Prose, words: ListWords) -> Iterator[Run]:
    """One is a vet, one is a pilot and one is a cook."""
    folded = passage.folded
    openings = list(words.pattern("parallel").finditer(folded))
    clauses: list[Item] = []
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        limit = following.start() if following else len(folded)
        ending = _CLAUSE_END.search(folded, opening.end(), limit)
        clause = trimmed(passage, opening.end(), ending.start() if ending else limit)
        if clauses and clause.folded[:1] != clauses[0].folded[:1] == clauses[-1].folded[:1] and clauses[2:]:
            yield from _like_clauses(clauses, prose)
            clauses = []
        clauses.append(clause)
        if not following or limit - clause.end > 1:
            yield from _like_clauses(clauses, prose)
            clauses = []


def _like_clauses(clauses: list[Item], prose: Prose) -> Iterator[Run]:
    if len(clauses) > 1 and (items := prose.clause_values(clauses)):
        yield Run(items, "parallel")


def sex_in(folded: str, words: ListWords) -> Sex | None:
    man, woman = words.says("man", folded), words.says("woman", folded)
    return None if man == woman else "man" if man else "woman"


def _with_parts_joined(passage: Passage, runs: list[Run], prose: Prose, words: ListWords) -> list[Run]:
    """Two men, Abe and Carl, and two women, Di and Eve: one list, or two where they are to be paired."""
    if not (words.says("man", passage.folded) and words.says("woman", passage.folded)):
        return runs
    parts = []
    for match in words.pattern("part").finditer(passage.folded):
        sex = sex_in(match["noun"], words)
        if sex and (items := prose.names_at(passage, match.end())):
            for item in items:
                item.sex = sex
            parts.append(Run(items, "prose", match.start()))
    if len({part.items[0].sex for part in parts}) < 2:
        return runs
    whole = Run([item for part in parts for item in part.items], "prose", parts=parts)
    return [whole, *(run for run in runs if not _overlaps(run, parts))]


def _with_lines_joined(runs: list[Run], words: ListWords) -> list[Run]:
    """The same, where each part has its own line or sentence: "Boys: …", "Girls: …"."""
    joined: list[Run] = []
    for run in runs:
        sex = None if run.parts else sex_in(run.before[-24:], words)
        earlier = joined[-1] if sex and joined and not joined[-1].parts else None
        if earlier and (other := sex_in(earlier.before[-24:], words)) and other != sex:
            joined[-1] = Run(earlier.items + run.items, "prose", earlier.lead, parts=[earlier, run])
        else:
            joined.append(run)
    return joined
