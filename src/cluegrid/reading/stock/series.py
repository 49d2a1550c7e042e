"""Finds every run in a text, in the text's order."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Protocol

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.formal import is_formula
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.enclosed import enclosed_runs, stacked_runs
from cluegrid.reading.stock.inventory import Sex
from cluegrid.reading.stock.ranges import ranges_in
from cluegrid.reading.stock.runs import Item, Run, trimmed
from cluegrid.reading.stock.wordlists import ListWords, list_words
from cluegrid.reading.text.layout import Passage

_PROSE_SENTENCES = 60  # lists come early; later sentences are searched only for labelled ones
_MOST_RUNS = 200
_LONGEST_SENTENCE = 1500
_PAUSES = re.compile("[,、;/]")
_CLAUSE_END = re.compile(r"[,;。!?()、—]|\.(?: |$)|$")


class Prose(Protocol):
    """What depends on how a language parts its words."""

    def runs(self, passage: Passage) -> list[Run]: ...
    def names_at(self, passage: Passage, start: int) -> list[Item]: ...
    def clause_values(self, clauses: list[Item]) -> list[Item]: ...
    def is_preamble(self, clauses: list[Item]) -> bool: ...
    def noun_after(self, folded: str) -> str: ...
    def content(self, folded: str) -> list[str]: ...


def prose_of(echoes: Echoes, vocabulary: Vocabulary) -> Prose:
    if vocabulary.spaced:
        from cluegrid.reading.stock.english import English

        return English(echoes, vocabulary)
    from cluegrid.reading.stock.chinese import Chinese

    return Chinese(echoes, vocabulary)


def runs_in(passages: list[Passage], prose: Prose, vocabulary: Vocabulary) -> list[Run]:
    passages = [each for each in passages if not is_formula(each.text)]
    words = list_words(vocabulary)
    found = _enclosed(passages, vocabulary)
    labelled = [run for runs in found.values() for run in runs if run.label]
    # Beside labelled lists, another matters only if it comes before the clues and is as long as they are.
    is_tidy = len(labelled) > 1 and len(labelled[0].items) == len(labelled[1].items)
    least_commas = len(labelled[0].items) - 2 if is_tidy else 0
    runs: list[Run] = []
    for index, passage in enumerate(passages):
        own = found.get(passage, [])
        is_done = len(own) == 1 and own[0].shape == "labelled" and (is_tidy or len(own[0].before) < 15)
        is_clue = is_tidy and passage.marker is not None and passage.line > labelled[1].passage.line
        if index < _PROSE_SENTENCES and len(passage.text) < _LONGEST_SENTENCE and not (is_clue or is_done):
            ranges = list(ranges_in(passage, vocabulary))
            if len(_PAUSES.findall(passage.folded)) >= least_commas and not (
                is_tidy and words.says("instruction", passage.folded)
            ):
                own = _with_prose(passage, own, prose, words)
            own = sorted(own + [run for run in ranges if not _overlaps(run, own)], key=lambda run: run.start)
        for earlier, run in pairwise(own):
            if run.lead < earlier.items[-1].end <= run.start:
                run.lead = earlier.items[-1].end
        runs += [run for run in own if all(item.folded for item in run.items)]  # a lone quote is no value
        if len(runs) > _MOST_RUNS:
            break
    return _with_lines_joined(runs, words)


def _enclosed(passages: list[Passage], vocabulary: Vocabulary) -> dict[Passage, list[Run]]:
    found = {run.passage: [run] for run in stacked_runs(passages, vocabulary)}
    labelled = len(found)
    for passage in passages:
        is_clue = passage.marker is not None and labelled > 1 and ":" not in passage.folded
        if not (is_clue or passage in found) and (runs := enclosed_runs(passage, vocabulary)):
            found[passage] = sorted(runs, key=lambda run: run.start)
            labelled += sum(run.shape == "labelled" for run in runs)
        if len(found) > _MOST_RUNS:
            break
    return found


def _with_prose(passage: Passage, enclosed: list[Run], prose: Prose, words: ListWords) -> list[Run]:
    parallel = list(_parallel(passage, prose, words))
    runs = [run for run in parallel if len(run.items) > 2]
    for others in (enclosed, prose.runs(passage), parallel):
        runs += [run for run in others if not _overlaps(run, runs)]
    return _with_parts_joined(passage, runs, prose, words)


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
        if clauses[2:] and clause.folded[:1] != clauses[1].folded[:1] == clauses[-1].folded[:1]:
            yield from _like_clauses(clauses, prose)
            clauses = []
        clauses.append(clause)
        if not following or limit - clause.end > 1:
            yield from _like_clauses(clauses, prose)
            clauses = []


def _like_clauses(clauses: list[Item], prose: Prose) -> Iterator[Run]:
    """The first may only look like one of them: 组了一支乐队, before 一个是鼓手."""
    cuts = [items for cut in (clauses, clauses[1:]) if len(cut) > 1 and (items := prose.clause_values(cut))]
    if len(cuts) == 2 and len(clauses) > 2 and prose.is_preamble(clauses):
        del cuts[0]
    if cuts:
        yield Run(cuts[0], "parallel", variants=[cut for cut in cuts[1:] if len(cut) > 2])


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
    """The same where each part is a run of its own ("Boys: …", "Girls: …"), and for two rows of doors."""
    joined: list[Run] = []
    for run in runs:
        earlier = joined[-1] if joined and not (run.parts or joined[-1].parts) else None
        if earlier and (_are_both_sexes(earlier, run, words) or _are_like_numbers(earlier, run)):
            joined[-1] = Run(earlier.items + run.items, "prose", earlier.lead, parts=[earlier, run])
        else:
            joined.append(run)
    return joined


def _are_both_sexes(earlier: Run, later: Run, words: ListWords) -> bool:
    sex = sex_in(later.before[-24:], words)
    return sex is not None and sex_in(earlier.before[-24:], words) not in (None, sex)


def _are_like_numbers(earlier: Run, later: Run) -> bool:
    if earlier.passage is not later.passage or not earlier.shape == later.shape == "prose":
        return False
    numbers = {item.text for item in earlier.items + later.items}
    is_apart = len(numbers) == len(earlier.items + later.items)
    return is_apart and all(map(str.isdigit, numbers)) and len(set(map(len, numbers))) == 1
