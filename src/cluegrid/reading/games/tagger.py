"""The lattice of a game's sentence. Besides a language's own tags there are:

MEMBER  a member of a sort        KIND     a noun for a sort or a class, as a `Kind`
NUM     a whole number            ORD      an ordinal
LISTED  a list, as a `Kind`       WORD     an open-class word, as its stems
KNOWN   one that the setting has and that names nothing, so that it tells no two things apart
DONE    one that could be a participle
CLOSED  nothing, where no noun or verb comes next
    PAUSE   nothing, where a clause could end
FREE    any word that names, denies and orders nothing
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module

from cluegrid.language.messages import data_file
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading import PACKAGES
from cluegrid.reading.figures import figures_in
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.meanings import Kind, Words
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.lattice import Lexicon, put
from cluegrid.reading.parsing.rules import Lattice
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word, words_of

_LONGEST_NAME = 8
_BINDING = ("negation", "avoidance", "truth", "condition", "belief")
Spans = list[tuple[int, int, tuple[Member, ...]]]


@cache
def game_lexicon(vocabulary: Vocabulary) -> Lexicon:
    """The game rules of a language, with their own words and those that they borrow from the grid's."""
    own, grid = (data_file(vocabulary.code, name) for name in ("games", "grammar"))
    borrowed = own["settings"]["borrowed"].split()
    tags = {label: listing for label, listing in grid["tags"].items() if label.partition(":")[0] in borrowed}
    tags |= {label: f"{tags.get(label, '')} {listing}" for label, listing in own["tags"].items()}
    grammar = import_module(f"cluegrid.reading.games.{PACKAGES[vocabulary.code]}").GRAMMAR
    return Lexicon(vocabulary, grammar, own | {"tags": tags})


@dataclass(slots=True)
class Tagged:
    passage: Passage
    words: list[Word]
    lattice: Lattice

    def meanings(self, tag: str) -> list[object]:
        return [meaning for spans in self.lattice for _, meaning in spans.get(tag, ())]


class Tagger:
    def __init__(self, game: Game, lexicon: Lexicon, lists: dict[Passage, Spans]) -> None:
        self.game, self.lexicon, self.lists = game, lexicon, lists
        self.vocabulary = lexicon.vocabulary
        self.names: dict[Words, list[Member | Kind]] = {}
        for sort in (*game.sorts, game.strangers):
            for member in sort.members:
                for form in member.forms:
                    self.names.setdefault(form, []).append(member)
            for stems, subset in (*((each, None) for each in sorted(sort.nouns)), *sort.classes.items()):
                self.names.setdefault(stems, []).append(Kind(sort, subset))
        for general, own in (("people", game.cast), ("places", game.order)):
            for noun in lexicon.settings[general] if own and not game.is_bare else ():
                assert own is not None
                self.names.setdefault(
                    tuple(word.stem for word in words_of(noun, noun, self.vocabulary)), [Kind(own)]
                )
        for noun in lexicon.settings["periods"] if game.order and game.order.is_implied else ():
            assert game.order is not None
            self.names.setdefault((self.vocabulary.stem(noun),), [Kind(game.order)])
        self.starts = {form[0] for form in self.names if form}

    def tagged(self, passage: Passage) -> Tagged:
        words = words_of(passage.text, passage.folded, self.vocabulary)
        words = [word for word in words if word.key not in "《》「」"]
        while words and words[-1].key in ".。?!;:,、∶":
            words.pop()
        lattice: Lattice = [{} for _ in range(len(words) + 1)]
        is_named = self._add_names(lattice, words, passage)
        is_open = [word.key.isalpha() and not named for word, named in zip(words, is_named, strict=True)]
        self._add_figures(lattice, words, passage.folded, is_open, is_named)
        self._add_phrases(lattice, words, is_open, is_named)
        (self._add_spaced if self.vocabulary.spaced else self._add_unspaced)(lattice, words, is_open)
        for at, word in enumerate(words):
            is_binding = self.vocabulary.functions.get(word.key) in _BINDING
            is_class = any(kind.subset for _, kind in lattice[at].get("KIND", ()))
            if not (
                is_named[at]
                or is_binding
                or is_class
                or any(tag in lattice[at] for tag in self.lexicon.telling)
            ):
                put(lattice, at, "FREE", at + 1, word.key)
        for at in range(len(words) + 1):
            if at == len(words) or words[at].key in self.lexicon.settings["pauses"]:
                put(lattice, at, "PAUSE", at, "")
            if lattice[at].keys().isdisjoint(("WORD", "KIND")):
                put(lattice, at, "CLOSED", at, "")
        return Tagged(passage, words, lattice)

    def loosened(self, tagged: Tagged) -> list[str]:
        """Lets words that the setting lacks stand for what it has, as a writer varies them; and gives them.

        A game is closed, so such a word names no new thing. It may still be misread, so it is shown.
        """
        found = []
        for at, (word, spans) in enumerate(zip(tagged.words, tagged.lattice, strict=False)):
            is_taken = (word.capital and at) or spans.keys() & {"KNOWN", "KIND", "MILD", "MEMBER"}
            for end, stems in () if is_taken else spans.get("WORD", ()):
                spelt = self.vocabulary.joined(each.key for each in tagged.words[at:end])
                if spelt not in self.game.story:
                    found.append(spelt)
                    put(tagged.lattice, at, "KNOWN", end, stems)
                    before = {tag for own in tagged.lattice[max(0, at - 3) : at] for tag in own}
                    for sort in (
                        self.game.sorts
                        if self.vocabulary.spaced and before & {"NUM", "QUANTIFIER", "MORE"}
                        else ()
                    ):
                        put(tagged.lattice, at, "KIND", end, Kind(sort, is_plural=word.key.endswith("s")))
        return [word for word in found if not any(word != other and word in other for other in found)]

    def _add_names(self, lattice: Lattice, words: list[Word], passage: Passage) -> list[bool]:
        """Which words name a member, and so are nothing else."""
        is_named = [False] * len(words)
        for start, end, members in self.lists.get(passage, ()):
            inside = [at for at, word in enumerate(words) if start <= word.start < end]
            if inside:
                sort = members[0].sort
                put(
                    lattice,
                    inside[0],
                    "LISTED",
                    inside[-1] + 1,
                    Kind(sort, None if len(members) == len(sort.members) else members),
                )
        stems = [word.stem for word in words]
        for at, word in enumerate(words):
            if at and words[at - 1].key + word.key in self.lexicon.settings["no_names"]:
                continue
            for end in range(min(len(words), at + _LONGEST_NAME), at, -1) if word.stem in self.starts else ():
                for named in self.names.get(tuple(stems[at:end]), ()):
                    last = words[end - 1].key
                    if isinstance(named, Kind):
                        if not (is_named[at] or (last.endswith("ed") and not named.subset)):
                            is_plural = last in self.lexicon.settings["plurals"] or (
                                last.endswith("s") and not last.endswith("ss")
                            )
                            put(lattice, at, "KIND", end, Kind(named.sort, named.subset, is_plural=is_plural))
                    elif not is_named[at] and self._is_name(named, words[at:end]):
                        put(lattice, at, "MEMBER", end, named)
                if "MEMBER" in lattice[at] and not (end == at + 1 and self._is_also_a_word(word)):
                    is_named[at:end] = [True] * (end - at)
        return is_named

    def _is_also_a_word(self, word: Word) -> bool:
        return self.vocabulary.spaced and word.key in self.lexicon.closed

    def _is_name(self, member: Member, words: list[Word]) -> bool:
        is_doubtful = self.vocabulary.spaced and len(words) == 1 and self._is_also_a_word(words[0])
        return words[0].capital or not (is_doubtful and member.name[0].isupper())

    def _add_figures(
        self, lattice: Lattice, words: list[Word], folded: str, is_open: list[bool], is_named: list[bool]
    ) -> None:
        for figure in figures_in(words, folded, self.vocabulary):
            first, end = figure.first, figure.end
            own = [
                member
                for sort in self.game.sorts
                if sort.form == figure.form and not sort.counts_from_one
                for member in sort.members
                if member.number == figure.number
            ]
            for member in own:
                if (end, member) not in lattice[first].get("MEMBER", ()):
                    put(lattice, first, "MEMBER", end, member)
            if figure.form in ("cardinal", "ordinal"):
                if isinstance(figure.number, int) and (own or not is_named[first]):
                    put(lattice, first, "NUM" if figure.form == "cardinal" else "ORD", end, figure.number)
            elif figure.form not in ("clock", "weekday", "daytime") and not (own or words[first].capital):
                continue
            elif not (own or is_named[first]):
                put(lattice, first, "TIME", end, figure.number)
            if own and figure.form != "cardinal":
                is_named[first:end] = [True] * (end - first)
            is_open[first:end] = [False] * (end - first)

    def _add_phrases(
        self, lattice: Lattice, words: list[Word], is_open: list[bool], is_named: list[bool]
    ) -> None:
        hidden = 0  # the end of a longer word, which hides what lies within it
        for at in range(len(words)):
            phrases, longest = self.lexicon.phrases, at
            for end in range(at + 1, len(words) + 1):
                longer = phrases.longer.get(words[end - 1].key)
                if longer is None or is_named[end - 1] or at < hidden:
                    break
                phrases = longer
                for tag, meanings in phrases.tags.items():
                    for meaning in meanings:
                        put(lattice, at, tag, end, meaning)
                longest = end if phrases.closes else longest
            whole = max((end for tag in ("PLAIN", "IDIOM") for end, _ in lattice[at].get(tag, ())), default=0)
            if whole > at and whole >= longest:
                is_plain = any(end == whole for end, _ in lattice[at].get("PLAIN", ()))
                hidden, longest = whole, at if is_plain else whole
                for inner in range(at, whole):
                    edges = {
                        tag: [edge for edge in own if edge[0] >= whole] for tag, own in lattice[inner].items()
                    }
                    lattice[inner] = {
                        tag: own for tag, own in edges.items() if own and (inner == at or tag == "KIND")
                    }
                is_open[at:whole] = [is_plain] * (whole - at)
            is_open[at:longest] = [False] * (longest - at)

    def _add_spaced(self, lattice: Lattice, words: list[Word], is_open: list[bool]) -> None:
        in_nouns = {
            at
            for start, spans in enumerate(lattice)
            for end, _ in spans.get("KIND", ())
            for at in range(start, end)
        }
        for at, word in enumerate(words):
            if is_open[at] and word.key not in self.lexicon.closed:
                put(lattice, at, "WORD", at + 1, (word.stem,))
                if word.key.endswith(("ed", "ing")) or word.key in self.vocabulary.bases:
                    put(lattice, at, "DONE", at + 1, (word.stem,))
                if word.stem in self.game.known and at not in in_nouns:
                    put(lattice, at, "KNOWN", at + 1, (word.stem,))

    def _add_unspaced(self, lattice: Lattice, words: list[Word], is_open: list[bool]) -> None:
        """A word is a run of open characters, or its part beside a noun that touches no name."""
        names = [(start, end) for start, spans in enumerate(lattice) for end, _ in spans.get("MEMBER", ())]
        nouns = [
            (start, end)
            for start, spans in enumerate(lattice)
            for tag in ("KIND", "SUFFIX", "PREFIX")
            for end, _ in spans.get(tag, ())
        ]
        for start, end in nouns:
            if any(start == last or end == first for first, last in names) and (
                "KIND" in lattice[start] or end - start == 1
            ):
                is_open[start:end] = [False] * (end - start)
        for end in (end for spans in lattice for tag in ("NUM", "ORD") for end, _ in spans.get(tag, ())):
            if "CL" in lattice[end]:
                is_open[end] = False
        cuts = {at for noun in nouns for at in noun}
        self._add_echoes(lattice, words, is_open)
        for start in range(len(words)):
            if is_open[start] and (start in cuts or not (start and is_open[start - 1])):
                for end in range(start + 1, len(words) + 1):
                    is_last = end == len(words) or not is_open[end]
                    if (is_last or end in cuts) and not any(
                        end == own for own, _ in lattice[start].get("KIND", ())
                    ):
                        stems = tuple(word.stem for word in words[start:end])
                        put(lattice, start, "WORD", end, stems)
                        if self.game.known.issuperset(stems):
                            put(lattice, start, "KNOWN", end, stems)
                    if is_last:
                        break

    def _add_echoes(self, lattice: Lattice, words: list[Word], is_open: list[bool]) -> None:
        """Words that the setting has just so are one word, whatever numbers or particles lie within."""
        for start in (at for at in range(len(words)) if is_open[at] and not (at and is_open[at - 1])):
            end = start
            while (
                end < len(words)
                and not any(
                    tag in lattice[end] for tag in ("MEMBER", "KIND", "NOT", "ORD", "BEYOND", "PAUSE")
                )
                and words[end].key.isalnum()
            ):
                end += 1
                stems = tuple(word.stem for word in words[start:end])
                if "".join(stems) not in self.game.story:
                    break
                if (
                    is_open[end - 1]
                    and not (end < len(words) and is_open[end])
                    and any("NUM" in spans for spans in lattice[start:end])
                ):
                    put(
                        lattice,
                        start,
                        "WORD",
                        end,
                        tuple(stem for stem, own in zip(stems, is_open[start:end], strict=True) if own),
                    )
