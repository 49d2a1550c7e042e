"""Clue numbers, option letters and bullets, in any style."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.figures import whole_number

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_ROMAN += [f"x{numeral}" for numeral in _ROMAN]
_BULLET = re.compile(r"(?:[-*+–—] |[•·●○◦▪■□◆◇★☆►▶→✓✔※]|-(?=[^\x00-\x7f])) ?")


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    style: str  # its shape, as "(a)" or "1."
    count: int = 0
    label: str | None = None

    def follows(self, other: "Marker | None") -> bool:
        return other is not None and self.style == other.style and self.count == other.count + 1

    @property
    def lettered(self) -> bool:
        return "a" in self.style


@cache
def _pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    numerals = "".join(word for word in sorted(vocabulary.cardinals) if len(word) == 1)
    counter = r"\d{1,4}|[ivx]{2,5}|[a-z]" + (f"|[{numerals}]{{1,3}}" if numerals else "")
    return re.compile(
        rf"(?P<circled>[①-⒛㈠-㈩])[.、]? ?"
        rf"|(?:(?P<word>{vocabulary.patterns['marker'].pattern})|(?P<open>[(\[【#])|(?<![a-z0-9$.])|(?<=[^\d]\.))"
        rf"(?P<counter>{counter})(?P<close>\.\)|[)\]】][.、:]?|[.、:]| -(?= )|(?= )) ?"
    )


def markers_in(folded: str, text: str, vocabulary: Vocabulary) -> list[Marker]:
    """Everything that looks like a marker. Only its neighbours can tell whether it is one."""
    found = []
    for match in _pattern(vocabulary).finditer(folded):
        if match["circled"]:
            digits = unicodedata.normalize("NFKC", match["circled"]).strip("().")
            digits = str(whole_number(digits, vocabulary) or ord(match["circled"]) - ord("㈠") + 1)
            found.append(Marker(*match.span(), "circled", int(digits), digits))
            continue
        counter, close = match["counter"], match["close"][:1]
        if close == ":" and re.match(r"[0-5]\d", folded[match.start("close") + 1 :]):
            continue  # a time of day
        opening = "word" if match["word"] else match["open"] or ""
        if counter.isascii() and counter.isalpha():
            if (close in (":", " ", "") and opening != "word") or match.end() == len(folded):
                continue
            label = text[slice(*match.span("counter"))]
            if counter in _ROMAN:
                found.append(Marker(*match.span(), f"{opening}i{close}", _ROMAN.index(counter) + 1, label))
            if len(counter) == 1:
                label = unicodedata.normalize("NFKC", label)
                found.append(Marker(*match.span(), f"{opening}a{close}", ord(counter) - 96, label))
        elif (count := whole_number(counter, vocabulary)) is not None:
            kind = "1" if counter.isdigit() else "一"
            style = "WORD" if opening == "word" else f"{opening}{kind}{close if opening else close or ' '}"
            found.append(Marker(*match.span(), style, int(count), str(count)))
    return found


def leading_markers(folded: list[str], texts: list[str], vocabulary: Vocabulary) -> list[Marker | None]:
    """The marker that opens each line, if any."""
    bullets = [_BULLET.match(line) for line in folded]
    choices = []
    for line, text, bullet in zip(folded, texts, bullets, strict=True):
        start = bullet.end() if bullet else 0
        found = markers_in(line[: start + 24], text, vocabulary)
        choices.append([m for m in found if m.start == start and m.end < len(line)])
    chosen: list[Marker | None] = []
    previous: dict[str, Marker] = {}
    for index, bullet in enumerate(bullets):
        ahead = [marker for later in choices[index + 1 : index + 6] for marker in later]
        marker = None
        for choice in choices[index]:
            in_run = choice.follows(previous.get(choice.style)) or (
                choice.count == 1
                and any(later.follows(choice) or _is_third(later, choice) for later in ahead)
            )
            if in_run or _stands_alone(choice, folded[index]):
                marker = previous[choice.style] = choice
                for later in markers_in(folded[index], texts[index], vocabulary) if choice.lettered else ():
                    if later.follows(previous[choice.style]):  # A and B on one line, C and D on the next
                        previous[choice.style] = later
                break
        chosen.append(marker or (Marker(0, bullet.end(), "•") if bullet else None))
    return chosen


def _is_third(marker: Marker, first: Marker) -> bool:
    return marker.lettered and marker.style == first.style and marker.count == 3


def _stands_alone(marker: Marker, line: str) -> bool:
    """Whether it is a marker even out of sequence."""
    if marker.lettered or "i" in marker.style or marker.style in ("1 ", "一 ", "1:", "#1"):
        return False
    if marker.count > 999 or line[marker.end] in ",;":
        return False  # the end of a wrapped list: 1938), and
    rest = line[marker.end :]
    if marker.style == "WORD" and line[: marker.end].rstrip()[-1].isdigit():
        return False  # Clue 4 is false
    runs_on = line[marker.end - 1] != " " and re.match(r"\d+(?:[、和]|\b)|[二三四五]、", rest)
    return not (runs_on and marker.style in ("1.", "1、", "一、"))


def inline_markers(folded: str, text: str, own: Marker | None, vocabulary: Vocabulary) -> list[Marker]:
    """Markers that count up inside a paragraph, from 1 or from the paragraph's own."""
    runs: dict[str, list[Marker]] = {own.style: [own]} if own else {}
    finished: list[list[Marker]] = []
    for marker in markers_in(folded, text, vocabulary):
        if not _fits_inline(marker, folded, bool(runs.get(marker.style)) or not vocabulary.spaced):
            continue
        run = runs.setdefault(marker.style, [])
        if run and marker.follows(run[-1]) and (run[-1] is own or marker.start > run[-1].end):
            run.append(marker)
        elif marker.count == 1:
            finished.append(run)
            runs[marker.style] = [marker]
    kept = [m for run in (*finished, *runs.values()) if len(run) > 1 for m in run if m is not own]
    kept.sort(key=lambda marker: marker.start)
    return [
        m for m, earlier in zip(kept, [None, *kept], strict=False) if not earlier or m.start >= earlier.end
    ]


def _fits_inline(marker: Marker, folded: str, after_options: bool) -> bool:
    before = folded[max(0, marker.start - 2) : marker.start]
    after = folded[marker.end : marker.end + 2]
    if marker.style in ("1 ", "一 ", "1:", "#1") or not after or after[0] in ",、;.。":
        return False
    if marker.style == "circled" or marker.style[0] in "([【W":
        return True
    if marker.style[-1] == "、" and after[-1] == "、":
        return False
    after_stop = not before.strip() or before.rstrip()[-1] in '.。;:?!")'
    spaced = before.endswith(" ") and (
        marker.style[-1] != "." or not before.isascii() or (marker.lettered and after_options)
    )
    return after_stop or spaced
