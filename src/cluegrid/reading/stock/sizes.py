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
    counts: list[int] = []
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
    as_cut = Counter(len(run.items) for run in runs)
    for run in runs:
        halves = [len(part.items) for part in run.parts]
        others = [len(items) for items in run.variants] + halves * (len(set(halves)) == 1)
        is_loose = run.shape != "labelled"  # so that a count alone can change how it is cut
        sizes = [
            len(run.items),
            *(n for n in others if n > 2 and (as_cut[n] or (is_loose and n in counts) or run.parts)),
        ]
        fitting.update(sizes)
        if run.shape == "labelled" or (run.parts and run.parts[0].label):
            labelled.update(sizes)
    if max(labelled.values(), default=0) > 1:
        return [max(labelled, key=lambda size: (labelled[size], size in counts, as_cut[size]))]

    def support(size: int) -> int:
        is_pair = size == 2 and counts[:1] != [2]  # "Ann and Bob" is so often something else
        return 0 if is_pair and not labelled[2] else fitting[size] + (size in counts)

    ranked = sorted(filter(support, fitting), key=lambda size: (-support(size), -as_cut[size], -size))
    return [size for size in ranked if support(size) == support(ranked[0])][:2]
