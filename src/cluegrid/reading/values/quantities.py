"""Whether a list of values is a scale, and with which numbers."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.category import Number
from cluegrid.reading.text.drafts import Draft, draft_of_phrase

_DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334]


@dataclass
class Quantities:
    numbers: list[Number]
    form: str  # "number", "ordinal", "clock", "date" or "word"
    unit: tuple[str, Fraction] | None = None  # the measure, and the size of one in it
    words: set[str] = field(default_factory=set)  # stems of the unit as it is written
    dimensions: set[str] = field(default_factory=set)
    written: list[Number] = field(default_factory=list)  # the number that names each value


def quantities(values: list[str], lexicon: Lexicon) -> Quantities | None:
    drafts = [draft_of_phrase(value, lexicon) for value in values]
    for reading in (_sequence, _dates, _clock_times, _numbers):
        found = reading(drafts, lexicon)
        if found and len(set(found.numbers)) == len(values):
            return found
    return None


def _unwrapped(numbers: list[Number], period: int) -> list[Number]:
    """Sunday, Monday or 11:00, 1:00 go up, if the list is in order but for one wrap."""
    drops = [at for at, (a, b) in enumerate(pairwise(numbers), 1) if b < a]
    if len(drops) != 1 or numbers[-1] > numbers[0]:
        return numbers
    rising = numbers[: drops[0]] + [number + period for number in numbers[drops[0] :]]
    return rising if rising[-1] - rising[0] <= max(numbers) - min(numbers) else numbers


def _sequence(drafts: list[Draft], lexicon: Lexicon) -> Quantities | None:
    words = [draft.passage.folded.rstrip(".") for draft in drafts]
    for name, ranks in lexicon.sequences.items():
        if name != "stem" and all(word in ranks for word in words):
            numbers: list[Number] = [ranks[word] for word in words]
            if name == "size":
                return Quantities(numbers, "word", None, set(), {"size"})
            unit = {"weekday": ("days", Fraction(1)), "month": ("months", Fraction(1))}.get(name)
            return Quantities(_unwrapped(numbers, max(ranks.values())), "word", unit, set(), {"time"})
    return None


def _dates(drafts: list[Draft], lexicon: Lexicon) -> Quantities | None:
    months = lexicon.sequences["month"]
    dates = []
    for draft in drafts:
        keys = draft.pieces.keys
        month = next(
            (months[key] for key in ("".join(keys[:2]), "".join(keys[:3]), *keys) if key in months), None
        )
        numbers = [token.number for token in draft.tokens if token.kind in ("NUM", "ORD")]
        if month is None or len(numbers) != (1 if lexicon.spaced else 2) or numbers[-1] > 31:
            return None
        dates.append((month, numbers[-1]))
    days = [day for _, day in dates]
    by_month: list[Number] = [month for month, _ in dates]
    if len(set(by_month)) == len(dates) > 2:
        return Quantities(_unwrapped(by_month, 12), "date", ("months", Fraction(1)), set(), {"time"}, days)
    numbers = _unwrapped([_DAYS_BEFORE[month - 1] + day for month, day in dates], 365)
    return Quantities(numbers, "date", ("days", Fraction(1)), set(), {"time"}, days)


def _clock_times(drafts: list[Draft], lexicon: Lexicon) -> Quantities | None:
    times = [token for draft in drafts for token in draft.tokens if token.kind == "CLOCK"]
    if len(times) != len(drafts):
        return None
    written = [time.number for time in times]
    numbers = _unwrapped(written, 720) if any(time.weak for time in times) else written
    return Quantities(numbers, "clock", ("minutes", Fraction(1)), set(), {"time"}, written)


def _numbers(drafts: list[Draft], lexicon: Lexicon) -> Quantities | None:
    written: list[Number] = []
    numbers: list[Number] = []
    residues, ordinal = [], True
    for draft in drafts:
        found = [token for token in draft.tokens if token.kind in ("NUM", "ORD")]
        if len(found) != 1:
            return None
        folded = draft.passage.folded
        negative = lexicon.says("before_era", folded) or folded.startswith("-")
        written.append(found[0].number)
        numbers.append(-found[0].number if negative else found[0].number)
        rest = [token.stem for token in draft.tokens if token is not found[0] and token.kind != "SLASH"]
        residues.append((found[0].unit, *rest))
        ordinal &= found[0].kind == "ORD"
    residue = max(residues, key=len)
    if any(any(each) and each != residue for each in residues):
        return None
    words = {word for word in residue if word}
    unit = next((lexicon.units[word] for word in residue if word in lexicon.units), None)
    dimensions = {"order"} if ordinal else set()
    dimensions |= {each for word in residue[:2] for each in lexicon.dimensions.get(word, ())}
    if unit and unit[0] in ("minutes", "days", "months") and max(written) < 1000 and lexicon.spaced:
        dimensions = {"duration", "age"} if unit[1] == 12 else {"duration"}
    elif (
        not words and all(1000 < number < 2200 for number in written) and "," not in drafts[0].passage.folded
    ):
        dimensions.add("year")
    return Quantities(numbers, "ordinal" if ordinal else "number", unit, words, dimensions, written)
