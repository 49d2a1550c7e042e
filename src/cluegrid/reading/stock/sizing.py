"""How many entities there are."""

from collections import Counter

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.runs import Run
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_OPENING = 12  # sentences that may set the scene


def stated_counts(passages: list[Passage], vocabulary: Vocabulary) -> list[int]:
    """The numbers in the story that may count the entities, in the text's order."""
    words = list_words(vocabulary)
    counts = []
    for index, passage in enumerate(passages[:_OPENING]):
        if passage.marker and index > 1 and counts:
            continue
        for match in words.pattern("count").finditer(passage.folded):
            noun = match["noun"] + (match.groupdict().get("next") or "")
            if words.says("not_counted", noun) or (
                vocabulary.spaced and vocabulary.stem(noun) in vocabulary.units
            ):
                continue
            written = match["count"].replace("两", "二")
            count = int(written) if written.isdigit() else words.words["counts"].index(written)
            counts.append(count + bool(match["other"]))
    return counts


def likely_sizes(runs: list[Run], counts: list[int]) -> list[int]:
    """The size that most lists and counts agree on, then any that does as well. Labelled lists come first."""
    labelled: Counter[int] = Counter()
    fitting: Counter[int] = Counter()
    as_cut: Counter[int] = Counter()
    for run in runs:
        sizes = dict.fromkeys(len(items) for items in (run.items, *run.variants))
        fitting.update(size for size in sizes if size > 1)
        fitting.update(len(part.items) for part in run.parts if len(part.items) > 2)
        as_cut[len(run.items)] += 1
        labelled.update(list(sizes) if run.shape == "labelled" else [])
    if max(labelled.values(), default=0) > 1:
        return [max(labelled, key=lambda size: (labelled[size], size in counts, as_cut[size]))]

    def support(size: int) -> int:
        is_pair = size == 2 and counts[:1] != [2]  # "Ann and Bob" is so often something else
        return 0 if is_pair and not labelled[2] else fitting[size] + (size in counts)

    ranked = sorted(filter(support, fitting), key=lambda size: (-support(size), -as_cut[size], -size))
    return [
        size for size in ranked if support(size) == support(ranked[0]) and (as_cut[size] or size in counts)
    ][:2]
