"""Ways to write a suggested clue, the likeliest first. The reader decides which of them says it."""

import re
from collections.abc import Iterator

from cluegrid.model.category import POSITION, show_number
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Same
from cluegrid.narration.claims import Claims
from cluegrid.narration.facts import Voice
from cluegrid.reasoning.arguments import Claim
from cluegrid.reasoning.comparisons import opened
from cluegrid.reasoning.verdicts import marks_of


def wordings(clue: Clue, voice: Voice) -> Iterator[str]:
    clauses = _of_a_gap(clue, voice) if isinstance(clue, Gap) else _of_marks(clue, voice)
    return (voice.sentence("plain", facts=clause) for clause in dict.fromkeys(clauses))


def _of_marks(clue: Clue, voice: Voice) -> Iterator[str]:
    cells, words = voice.cells, voice.templates["suggestions"]
    pieces = clue.clues if isinstance(clue, Count) else (clue,)
    marks = [mark for piece in pieces for mark in marks_of(opened(Claim(piece, True)), cells) or ()]
    if len(marks) == len(pieces) == 2:
        (subject,) = {*cells.ends(marks[0])} & {*cells.ends(marks[1])}
        others = sorted(sum(cells.ends(mark)) - subject for mark in marks)
        clause, values = voice.clause([subject], others, True), [*map(voice.value, others)]
        before, _, after = clause.rpartition(voice.listed(values, "or"))
        article = "".join(re.findall(r"\bthe $", before))
        either = words["either"].format(a=article + values[0], b=article + values[1])
        if voice.category(others[0]) != POSITION:
            yield before.removesuffix(article) + either + after
        yield clause
    else:
        yield Claims(voice).told(Claim(clue, True))
    if isinstance(inner := clue.clue if isinstance(clue, Not) else clue, Same | At) and len(marks) == 1:
        a, b = map(voice.value, cells.ends(marks[0]))
        kind = "place" if isinstance(inner, At) and inner.scale == POSITION else "same"
        yield words[kind + "_not" * (inner is not clue)].format(a=a, b=b)


def _of_a_gap(gap: Gap, voice: Voice) -> Iterator[str]:
    words, amount = voice.templates["suggestions"], show_number(gap.amounts[-1])
    a, b = (voice.who(voice.cells.of(end)) for end in (gap.a, gap.b))
    if gap.scale == POSITION:
        kind = "beside" if len(gap.amounts) == 2 else "clockwise" if gap.comparison == "in" else "after"
        told = voice.text.masked
        forms = [form for cue, form in words[kind].items() if re.search(cue, told)]
    elif gap.amounts == (0,) and gap.comparison == "in":
        forms = []
    else:
        category = voice.grid.category(gap.scale)
        told = f"{category.name} {category.named[0]} {voice.text.whole}".lower()
        fitting = [form for cue, form in words["more"].items() if re.search(cue, told)]
        fitting.sort(key=lambda form: _first_cue(form, words["more"], told))
        unit = re.sub(r"[\d.,]+", amount, category.named[0], count=1) if gap.units else ""
        forms = [
            re.sub(r"\[(.*?)\]", r"\1" if gap.units else "", form).replace("{unit}", unit) for form in fitting
        ]
    label = voice.frames[gap.scale].label or gap.scale
    for form in forms:
        text = form.replace("{amount}", amount).replace("{label}", label).replace("{a}", a).replace("{b}", b)
        yield re.sub(r"\b1 (\w+)\(s\)", r"1 \1", text).replace("(s)", "s")


def _first_cue(form: str, forms: dict[str, str], told: str) -> int:
    """The label and a value come first in what is `told`. A cue that fits anything is last."""
    cue = next(cue for cue, own in forms.items() if own == form)
    found = re.search(cue, told)
    return found.start() if found and found[0] else len(told)
