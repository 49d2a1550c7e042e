"""Whether a list of values is a scale, and with which numbers."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cluegrid.language.vocabulary import FigureForm, Unit, Vocabulary
from cluegrid.model.category import Number
from cluegrid.reading.figures import Figure, figures_in
from cluegrid.reading.stock.inventory import Scale
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.lines import fold
from cluegrid.reading.words import Word, words_of

_DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334]
_MINUTE, _DAY, _MONTH = (("minutes", Fraction(1)), ("days", Fraction(1)), ("months", Fraction(1)))
_CYCLES: dict[FigureForm, tuple[int, Unit | None]] = {
    "weekday": (7, _DAY),
    "month": (12, _MONTH),
    "season": (4, None),
    "daytime": (5, None),
}
_NUMBERS: tuple[FigureForm, ...] = ("cardinal", "ordinal")


@dataclass(slots=True)
class _Value:
    folded: str
    words: list[Word]
    figures: list[Figure]

    def of(self, *forms: FigureForm) -> list[Figure]:
        return [figure for figure in self.figures if figure.form in forms]

    def besides(self, figure: Figure) -> tuple[str, ...]:
        rest = self.words[: figure.first] + self.words[figure.end :]
        return tuple(word.stem for word in rest if word.key not in "./#-—")


def scale_of(values: list[str], vocabulary: Vocabulary) -> Scale | None:
    """None unless every value is a different figure of one sort."""
    if not values:
        return None
    if sizes := _sizes(values, vocabulary):
        return sizes
    if not _may_have_figure(fold(values[0]), vocabulary):
        return None
    parsed = []
    for value in values:
        folded = fold(value)
        words = words_of(value, folded, vocabulary)
        parsed.append(_Value(folded, words, figures_in(words, folded, vocabulary)))
        if not parsed[-1].figures:
            return None
    for reading in (_sequence, _dates, _clock_times, _amounts, _mixed_units):
        scale = reading(parsed, vocabulary)
        if scale and len(set(scale.numbers)) == len(values):
            return scale
    return None


def _may_have_figure(folded: str, vocabulary: Vocabulary) -> bool:
    """A quick test, since most lists have none."""
    if not (vocabulary.spaced and folded.replace(" ", "").isalpha()):
        return True
    known = (vocabulary.cardinals, vocabulary.ordinals, vocabulary.sequences)
    return any(word in words for word in folded.split() for words in known)


def _unwrapped(numbers: list[Number], period: int) -> list[Number]:
    """Sunday, Monday or 11:00, 1:00 go up, if the list is in order but for one wrap."""
    drops = [at for at, (a, b) in enumerate(pairwise(numbers), 1) if b < a]
    if len(drops) != 1 or numbers[-1] > numbers[0]:
        return numbers
    rising = numbers[: drops[0]] + [number + period for number in numbers[drops[0] :]]
    return rising if rising[-1] - rising[0] <= max(numbers) - min(numbers) else numbers


def _sizes(values: list[str], vocabulary: Vocabulary) -> Scale | None:
    sizes = list_words(vocabulary).sizes
    ranks: list[Number] = []
    for value in values:
        if (rank := sizes.get(fold(value).replace("-", " "))) is None:
            return None
        ranks.append(rank)
    are_initials = all(len(value) == 1 for value in values) and (ranks != sorted(ranks) or len(ranks) < 3)
    if are_initials or len(set(ranks)) < len(ranks):
        return None
    return Scale(ranks, ranks, "size", dimensions={"size"})


def _sequence(values: list[_Value], vocabulary: Vocabulary) -> Scale | None:
    forms: tuple[FigureForm, ...] = (*_CYCLES, "size")
    for form in forms:
        found = [value.of(form) for value in values]
        if not all(found):
            continue
        rests = {value.besides(figures[0]) for value, figures in zip(values, found, strict=True)}
        if len(rests) > 1:
            continue
        ranks = [figures[0].number for figures in found]
        if form == "size":
            return Scale(ranks, ranks, form, dimensions={"size"})
        period, unit = _CYCLES[form]
        return Scale(_unwrapped(ranks, period), ranks, form, unit, dimensions={"time"})
    return None


def _dates(values: list[_Value], vocabulary: Vocabulary) -> Scale | None:
    months: list[Number] = []
    days: list[Number] = []
    for value in values:
        month = next(iter(value.of("month")), None)
        numbers = [each for each in value.of(*_NUMBERS) if month and each.first != month.first]
        if month is None or len(numbers) != 1 or numbers[0].number > 31:
            return None
        months.append(month.number)
        days.append(numbers[0].number)
    if len(set(months)) == len(values) > 2:
        return Scale(_unwrapped(months, 12), days, "date", _MONTH, dimensions={"time"})
    in_year = [_DAYS_BEFORE[int(month) - 1] + day for month, day in zip(months, days, strict=True)]
    return Scale(_unwrapped(in_year, 365), days, "date", _DAY, dimensions={"time"})


def _clock_times(values: list[_Value], vocabulary: Vocabulary) -> Scale | None:
    """A bare hour takes its sort from the others: 9, 10 and 11 a.m."""
    times = []
    for value in values:
        bare = [each for each in value.of("cardinal") if not value.besides(each) and each.number <= 12]
        hours = [Figure(0, 1, 60 * each.number, "clock", vague=True) for each in bare]
        times += (value.of("clock") or hours)[:1]
    if len(times) < len(values) or not any(value.of("clock") for value in values):
        return None
    written = [time.number for time in times]
    numbers = _unwrapped(written, 720) if any(time.vague for time in times) else written
    return Scale(numbers, written, "clock", _MINUTE, dimensions={"time"})


def _amounts(values: list[_Value], vocabulary: Vocabulary) -> Scale | None:
    """One number each, with the same words round it or none: 4, 6 or 9 years."""
    if any(len(value.of(*_NUMBERS)) != 1 for value in values):
        return None
    figures = [value.of(*_NUMBERS)[0] for value in values]
    rests = [value.besides(figure) for value, figure in zip(values, figures, strict=True)]
    rest = max(rests, key=len)
    if any(each and each != rest for each in rests):
        return None
    written = [figure.number for figure in figures]
    before_era = vocabulary.patterns["before_era"]
    numbers = [
        -number if value.folded[0] == "-" or before_era.search(value.folded) else number
        for value, number in zip(values, written, strict=True)
    ]
    words = _unit_words(rest, vocabulary)
    unit = next((vocabulary.units[word] for word in words if word in vocabulary.units), None)
    is_ordinal = all(figure.form == "ordinal" for figure in figures)
    dimensions = {each for word in words[:2] for each in vocabulary.dimensions.get(word, ())}
    if is_ordinal:
        dimensions.add("order")
    elif unit and unit[0] in ("minutes", "days", "months") and max(written) < 1000 and vocabulary.spaced:
        dimensions = {"duration", "age"} if unit[1] == 12 else {"duration"}
    elif not words and all(1000 < number < 2200 for number in written) and "," not in values[0].folded:
        dimensions.add("year")
    return Scale(numbers, written, "ordinal" if is_ordinal else "cardinal", unit, set(words), dimensions)


def _unit_words(rest: tuple[str, ...], vocabulary: Vocabulary) -> list[str]:
    """Where words are not spaced, the characters are joined into the longest known words."""
    if vocabulary.spaced:
        return list(rest)
    words, at = [], 0
    while at < len(rest):
        spans = ("".join(rest[at:end]) for end in (at + 3, at + 2) if end <= len(rest))
        word = next((span for span in spans if span in vocabulary.units or span in vocabulary.dimensions), "")
        words.append(word or rest[at])
        at += len(word) or 1
    return words


def _mixed_units(values: list[_Value], vocabulary: Vocabulary) -> Scale | None:
    """Units of one measure, counted in the smallest: 45 minutes, 1 hour, 1 hour 15 minutes."""
    amounts: list[list[tuple[Number, str]]] = []
    for value in values:
        figures = value.of("cardinal")
        ends = [*(figure.first for figure in figures[1:]), len(value.words)]
        amounts.append([])
        for figure, end in zip(figures, ends, strict=False):
            around = value.words[figure.end : end] or value.words[: figure.first]
            words = _unit_words(tuple(word.stem for word in around if word.key != "."), vocabulary)
            if len(words) != 1 or words[0] not in vocabulary.units:
                return None
            amounts[-1].append((figure.number, words[0]))
    units = {word: vocabulary.units[word] for parts in amounts for _, word in parts}
    if not all(amounts) or len({measure for measure, _ in units.values()}) != 1:
        return None
    least = min(units.values())
    totals = [sum(number * units[word][1] for number, word in parts) / least[1] for parts in amounts]
    numbers: list[Number] = [int(total) if total == int(total) else Fraction(total) for total in totals]
    dimensions = {each for word in units for each in vocabulary.dimensions.get(word, ())}
    return Scale(numbers, [parts[0][0] for parts in amounts], "cardinal", least, set(units), dimensions)
