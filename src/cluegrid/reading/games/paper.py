"""A game's text in its parts: what is told, and each question with its options."""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from cluegrid.reading.corrections import Correction, Key
from cluegrid.reading.overlay import corrected
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.markers import Marker


@dataclass
class Asked:
    """The last of the `stems` asks; those before it suppose something."""

    stems: list[Passage]
    options: dict[str, Passage] = field(default_factory=dict)


@dataclass
class Paper:
    """The conditions start at `heading`, if the text says where."""

    told: list[Passage]
    asked: list[Asked]
    heading: int | None
    corrections: dict[Key, Correction] = field(default_factory=dict)  # for sentences that are yet to be cut

    @property
    def has_options(self) -> bool:
        return any(each.options for each in self.asked)


def paper_of(passages: list[Passage], lexicon: Lexicon, corrections: dict[Key, Correction]) -> Paper:
    """Sentences are cut and joined here, and a correction may be for one that results."""
    paper = _uncorrected(passages, lexicon)
    asked = [
        Asked(
            [corrected(each, corrections) for each in own.stems],
            {label: corrected(each, corrections) for label, each in own.options.items()},
        )
        for own in paper.asked
    ]
    told = [corrected(each, corrections) for each in paper.told]
    told += [stem for own in asked for stem in own.stems if stem.override and stem.correction]
    kept = [
        Asked([stem for stem in own.stems if stem not in told], own.options)
        for own in asked
        if own.stems[-1] not in told
    ]
    return Paper(told, kept, paper.heading, corrections)


def _uncorrected(passages: list[Passage], lexicon: Lexicon) -> Paper:
    told: list[Passage] = []
    asked: list[Asked] = []
    waiting: list[Passage] = []
    passages = _mended(passages, lexicon)
    runs = [[*run] for _, run in groupby(passages, _is_lettered)]
    for run in runs:
        is_asked = bool(waiting) and (run is runs[-1] or lexicon.says("asks", waiting[-1].folded))
        if _is_lettered(run[0]) and is_asked and (options := _options(run, lexicon)):
            waiting[-1:] = cut(
                waiting[-1],
                [match.end() for match in lexicon.patterns["unstopped"].finditer(waiting[-1].text)][:1],
            )
            first = 0 if asked else _stem_start(waiting, lexicon)
            told += waiting[:first]
            asked.append(Asked(waiting[first:], options))
            waiting = []
        else:
            waiting += map(_with_its_speaker, run)
    for passage in waiting:
        if lexicon.says("asks", passage.folded) and '"' not in passage.folded and not passage.override:
            asked.append(Asked([passage]))
        else:
            told.append(passage)
    return _with_heading([part for each in told for part in _by_speaker(each, lexicon)], asked, lexicon)


def _mended(passages: list[Passage], lexicon: Lexicon) -> list[Passage]:
    """A full stop may have cut a list in two, or parted a quotation from its speaker."""
    mended: list[Passage] = []
    for passage in passages:
        is_signature = (
            mended
            and mended[-1].folded.startswith('"')
            and mended[-1].folded.endswith('"')
            and lexicon.says("signature", passage.folded)
        )
        if mended and (passage.folded[0] in ",、" or is_signature) and passage.item == mended[-1].item:
            mended[-1] = joined([mended[-1], passage], lexicon)
        else:
            mended.append(passage)
    return mended


def _by_speaker(passage: Passage, lexicon: Lexicon) -> list[Passage]:
    starts = [match.end() for match in lexicon.patterns["next_speaker"].finditer(passage.folded)]
    return cut(passage, [at for at in starts if passage.folded.count('"', 0, at) % 2 == 0])


def cut(passage: Passage, starts: list[int]) -> list[Passage]:
    if not starts or passage.override or passage.correction:
        return [passage]
    spans = pairwise([0, *starts, len(passage.text)])
    return [
        replace(passage, text=passage.text[a:b].strip(), folded=passage.folded[a:b].strip()) for a, b in spans
    ]


def _is_lettered(passage: Passage) -> bool:
    return passage.marker is not None and passage.marker.lettered


def _letter(marker: Marker) -> str:
    return chr(ord("A") + marker.count - 1)


def _with_its_speaker(passage: Passage) -> Passage:
    """In "A: it was B", the letter is no marker."""
    marker = passage.marker
    if marker is None or not (marker.lettered and marker.style.endswith(":")):
        return passage
    name = f"{_letter(marker)}: "
    return replace(passage, text=name + passage.text, folded=name.lower() + passage.folded, marker=None)


def _options(run: list[Passage], lexicon: Lexicon) -> dict[str, Passage]:
    options = {}
    for _, group in groupby(run, lambda passage: passage.item):
        first, *rest = group
        assert first.marker is not None
        options[_letter(first.marker)] = joined([first, *rest], lexicon)
    return options if len(options) > 1 and next(iter(options)) == "A" else {}


def joined(passages: list[Passage], lexicon: Lexicon) -> Passage:
    join = lexicon.vocabulary.joined
    return replace(passages[0], text=join(p.text for p in passages), folded=join(p.folded for p in passages))


def _stem_start(passages: list[Passage], lexicon: Lexicon) -> int:
    last = len(passages) - 1
    own = [at for at, each in enumerate(passages) if each.line == passages[last].line]
    return next((at for at in own if lexicon.says("supposes", passages[at].folded)), last)


def _with_heading(told: list[Passage], asked: list[Asked], lexicon: Lexicon) -> Paper:
    """The first condition may run on from the words that announce them all."""
    for at, passage in reversed([*enumerate(told)]):
        match = (
            None
            if passage.override
            or passage.correction
            or (at and (passage.marker or lexicon.says("speech", passage.folded)))
            else lexicon.patterns["heading"].search(passage.folded)
        )
        if match:
            end = match.end()
            head = replace(passage, text=passage.text[:end].rstrip(), folded=passage.folded[:end].rstrip())
            rest = replace(passage, text=passage.text[end:], folded=passage.folded[end:])
            parts = [head, rest] if any(map(str.isalnum, rest.text)) else [passage]
            return Paper(
                [*told[:at], *parts, *told[at + 1 :]],
                asked,
                at + 1 if lexicon.says("announces", head.folded) else None,
            )
    return Paper(told, asked, None)
