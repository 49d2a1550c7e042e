"""Makes a run a listing: its name, its frames, and who or what its values are."""

import re

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION
from cluegrid.reading.stock.describing import described
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.inventory import Listing, Scale, Sex
from cluegrid.reading.stock.runs import UNNAMED, Run
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.series import Prose, sex_in
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.tidying import fold

_NEAR = 4  # open-class words before a list that may govern it


class Labeller:
    def __init__(self, prose: Prose, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.prose, self.echoes, self.vocabulary = prose, echoes, vocabulary
        self.words = list_words(vocabulary)

    def listing(self, run: Run) -> Listing:
        items = [item for item in run.items if item.folded != UNNAMED]
        listing = Listing("", [item.text for item in items], (run.heading or run.passage).line)
        listing.label = fold(run.label)
        listing.guessed = run.shape not in ("labelled", "enclosed")
        lead = self.lead(run)
        listing.frames = self.frames(run)
        listing.is_surname = self.words.says("surname", lead if self.vocabulary.spaced else lead[-4:])
        if not listing.label and not listing.is_surname and self._are_called_people(run, lead):
            listing.people = "name" if not described(_copy(listing), self.vocabulary).kind else ""
        described(listing, self.vocabulary)
        if not (listing.people or listing.scale or listing.kind) and self._are_labelled_people(listing):
            listing.people = "name"
        if not listing.scale and self.words.says("rising", run.after + run.before[-30:]):
            ranks = list(range(1, len(items) + 1))
            listing.scale = Scale([*ranks], [*ranks], "size")
        if listing.scale and not listing.label and scale_of(listing.values[:-1], self.vocabulary):
            listing.values[-1] = _without_shared_unit(listing.values)
        if listing.people == "name":
            sex = None if run.parts or listing.is_surname else self._sex(run, lead)
            listing.sexes |= {item.text: each for item in items if (each := item.sex or sex)}
        listing.name = self.name(run, listing)
        return listing

    def lead(self, run: Run) -> str:
        """The clause that introduces it."""
        before = run.before.rstrip(' ([:—–-"`《,')
        if run.shape == "labelled":
            return fold(run.label)
        clauses = [each for each in re.split(r"[,;:)。]", before) if self.prose.content(each[-40:])]
        return clauses[-1][-80:] if clauses else ""

    def frames(self, run: Run) -> set[str]:
        words = self.prose.content(self.lead(run))
        stems = [self.vocabulary.stem(word) for word in words[-_NEAR - 2 * bool(run.label) :]]
        if run.label and len(run.label) < 5 and not self.vocabulary.spaced:
            stems.append(fold(run.label))
        if run.shape != "labelled" and (head := self.words.pattern("head").match(run.after)):
            stems += map(self.vocabulary.stem, self.prose.content(head["noun"]))
        generic = self.words.sets["anyone"]
        return {stem for stem in stems if stem not in generic} or set(stems if run.label else ())

    def _sex(self, run: Run, lead: str) -> Sex | None:
        head = self.words.pattern("head").match(run.after)
        near = " ".join(lead.split()[-3:]) if self.vocabulary.spaced else lead[-8:]
        return sex_in(near + (head[0] if head and not self.vocabulary.spaced else ""), self.words)

    def _are_called_people(self, run: Run, lead: str) -> bool:
        """Three friends, Ann, Bob and Cy; 一诺、不凡、可可三人."""
        if run.parts:
            return True
        if any(item.text[0].islower() and self.vocabulary.spaced for item in run.items):
            return False
        return self.words.says("people_lead", run.before[-40:]) or self.words.says("people_tail", run.after)

    def _are_labelled_people(self, listing: Listing) -> bool:
        if not listing.label or any(
            value[0].islower() and self.vocabulary.spaced for value in listing.values
        ):
            return False
        head = (self.prose.content(listing.label) or [""])[-1]
        return self.vocabulary.stem(head) in self.words.people or listing.label in self.words.people

    def name(self, run: Run, listing: Listing) -> str:
        label = run.label
        is_short = len(label.split()) <= 4 if self.vocabulary.spaced else len(label) <= 6
        if label and is_short and not self.words.says("sentence", fold(label)):
            return label
        noun = self._noun(run)
        if label and noun and self.vocabulary.spaced:
            return noun
        if listing.is_surname:
            return self.words.words["surname"][0]
        if listing.kind:
            return listing.kind.name
        if listing.scale:
            cued = {each for stem in listing.frames for each in self.vocabulary.dimensions.get(stem, ())}
            if known := sorted(
                (listing.scale.dimensions - {"year"} or cued or listing.scale.dimensions) - {"birth"}
            ):
                return say(self.vocabulary.code, f"scale_{known[0]}")
        return self.vocabulary.kinds[0].name if listing.people == "name" else noun

    def _noun(self, run: Run) -> str:
        """The noun that introduces it or follows it, as written."""
        head = None if run.label else self.words.pattern("head").match(run.after)
        lead = self.lead(run)
        phrases = [head["noun"]] if head else [m["noun"] for m in self.words.pattern("noun").finditer(lead)]
        words = self.prose.content(phrases[-1]) if phrases else []
        if not words and run.label and self.vocabulary.spaced:
            words = self.prose.content(lead)[-1:]
        if not words or words[-1] in self.words.sets["introducers"] or min(map(len, words)) < 2:
            return ""
        passage = run.heading or run.passage
        limit = len(passage.folded) if run.heading else run.items[-1].end + head.end() if head else run.start
        last = passage.folded.rfind(words[-1], 0, limit)
        start = passage.folded.rfind(words[0], 0, last + len(words[0]))
        return passage.text[start : last + len(words[-1])] if 0 <= start <= last else ""

    def choose_subjects(self, listings: list[Listing]) -> None:
        """Where no list is plainly of names, it is the first whose values open the clues."""
        if any(listing.people == "name" for listing in listings):
            return
        for listing in listings:
            if listing.kind or listing.scale or listing.people:
                continue
            if self.vocabulary.spaced and any(value[0].islower() for value in listing.values):
                continue
            starts = "|".join(re.escape(fold(value)) for value in listing.values)
            if re.search(rf"(?:^|[\n:;,])(?:{starts})(?![a-z、,])", self.echoes.text):
                listing.people = "name"
                listing.name = listing.name or self.words.words["own_name"][0]
                return


def _without_shared_unit(values: list[str]) -> str:
    """Of "4, 6 or 9 years", the last value is 9."""
    *others, last = values
    number = re.match(r"[\d.,]+(?![\d.,:]|st|nd|rd|th)|[a-z-]+(?= )", last)
    are_bare = all(re.fullmatch(r"[\d.,]+|[a-z-]+", other) for other in others)
    return number[0] if number and are_bare else last


def _copy(listing: Listing) -> Listing:
    return Listing("", listing.values, listing.line)


def give_names(listings: list[Listing], code: str) -> None:
    """Make sure that each category has a name, and no two the same."""
    taken = {POSITION}
    for number, listing in enumerate(listings, 1):
        name = listing.name or say(code, "category_number", number=number)
        while name in taken:
            name = f"{name}'" if name.endswith(f" {number}") else f"{name} {number}"
        listing.name = name
        taken.add(name)
