"""Tells what a number is: an amount (2 years older), a listed value ($4) or a place (house 3)."""

from cluegrid.model.category import Number, Ref
from cluegrid.reading.grammar.axes import Axis
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import NotUnderstoodError, Term
from cluegrid.reading.text.tokens import (
    BOUNDS,
    COMPARATIVES,
    CONNECTIVES,
    EXTREMES,
    NOUNS,
    PLACE_WORDS,
    RELATIONS,
    TERMS,
    VERBS,
    Token,
    clause_around,
    has,
    kind_at,
)
from cluegrid.reading.values.frames import neighbours

_BEFORE_AMOUNT = BOUNDS | {"FILLER", "VERB", "NOT", "BE", "PREP"}
_MEASURED = RELATIONS - {"THAN", "NEXT", "OPPOSITE"}


def read_number_in(tokens: list[Token], at: int, scene: Scene) -> None:
    token = tokens[at]
    if _is_amount(tokens, at, scene):
        token.kind, token.detail = "AMOUNT", "ordinal" if token.kind == "ORD" else ""
        return
    value = _scale_value(tokens, at, scene)
    if value is not None:
        token.kind, token.term = "VALUE", Term(value)
        scale = scene.listings[scene.grid.qualified(value)[0]].scale
        for word in unit_words(tokens, at)[:1]:  # its unit is part of it, and no word of context
            word.kind = "FILLER" if scale and word.stem in scale.words else word.kind
        return
    if token.kind != "NUM" or token.unit or not isinstance(token.number, int):
        return
    step = at - 1 if scene.lexicon.spaced else at + 1
    numbered = kind_at(tokens, step) == "STEP" and tokens[step].detail == "numbered"
    digits = token.text.isdigit()
    if scene.lexicon.spaced:
        echoes = kind_at(tokens, at - 1) in ("OR", "NOR", "AND", "COMMA") and any(
            t.detail == "numbered" and t.kind == "ORD" for t in tokens[:at]
        )
        bare = (
            digits
            and not unit_words(tokens, at)
            and token.number <= scene.grid.size
            and not scene.axes.listed
        )
        numbered = (numbered and (digits or not unit_words(tokens, at))) or echoes or bare
    else:
        numbered = (
            numbered
            or (
                kind_at(tokens, at + 1) in ("OR", "AND")
                and kind_at(tokens, at + 2) == "NUM"
                and has(tokens[at + 3 : at + 6], ("STEP",))
            )
            or (
                digits
                and kind_at(tokens, at - 1) in ("BE", "VERB", "STEP")
                and not unit_words(tokens, at)
                and not scene.axes.listed
            )
        )
    if numbered:
        token.kind, token.detail = "ORD", "numbered"


def unit_words(tokens: list[Token], at: int) -> list[Token]:
    """The words after a number that may be its unit."""
    words: list[Token] = []
    for token in tokens[at + 1 : at + 5]:
        if token.kind in NOUNS or (token.kind == "VERB" and not words):
            words.append(token)
        elif token.kind != "SLASH" and (words or token.kind != "FILLER"):
            break
    return words


def _is_amount(tokens: list[Token], at: int, scene: Scene) -> bool:
    """Whether a number says how far apart, rather than which."""
    token, previous = tokens[at], kind_at(tokens, at - 1)
    if token.kind == "CLOCK" or (previous == "STEP" and tokens[at - 1].detail and scene.lexicon.spaced):
        return False
    if kind_at(tokens, at + 1) == "PREP" and tokens[at + 1].detail == "of":
        return False  # one of the floors below
    start, end = clause_around(tokens, at)
    if token.kind == "ORD":
        return _counts_from_someone(tokens, at, scene)
    back = at - 1
    while (
        back >= start
        and tokens[back].kind in _BEFORE_AMOUNT | ({"WORD"} if scene.lexicon.head_final else set())
        and at - back < 4
    ):
        back -= 1
    if back >= start and tokens[back].kind in _MEASURED and not _takes_ground_next(tokens, back, scene):
        return True
    if (
        previous == "PREP"
        and tokens[at - 1].stem in scene.lexicon.setting("amount_prepositions")
        and has(tokens[start:at], _MEASURED)
    ):
        return True
    for ahead in range(at + 1, min(end, at + 7)):
        kind = tokens[ahead].kind
        if kind in _MEASURED and kind != "SKIP":
            if kind in ("BETWEEN", "TIMES"):
                return not tokens[ahead].post
            if tokens[ahead].post:
                return has(tokens[max(start, at - 2) : at], TERMS) and kind_at(tokens, at + 1) != "STEP"
            bare_date = (
                previous == "PREP"
                and tokens[at - 1].stem in scene.lexicon.setting("place_prepositions")
                and ahead == at + 1
                and not token.unit
            )
            is_subject = (
                not has(tokens[:at], TERMS | {"BE", "VERB", "WHO"} | PLACE_WORDS) and previous == "DET"
            )
            return scene.lexicon.spaced and not bare_date and not is_subject
        counts_others = has(tokens[at + 1 : at + 3], ("HEAD",)) or (
            kind_at(tokens, at + 1) == "WORD"
            and scene.lexicon.ends(tokens[at + 1].text, "plural")
            and tokens[at + 1].stem not in scene.lexicon.units
        )
        if counts_others and previous != "DET" and not has(tokens[start:at], TERMS) and kind in VERBS:
            continue  # two people finished ahead of Ann
        if (
            kind in VERBS
            and not has(tokens[ahead : ahead + 3], ("BETWEEN",))
            and tokens[ahead].stem not in scene.axes.words
        ):
            return False
        if kind in TERMS | CONNECTIVES | {"NUM", "SOMEWHERE", "NOT", "WHO"} and not (
            kind == "NUM" and tokens[ahead].number < 1
        ):
            return False
    return False


def _takes_ground_next(tokens: list[Token], at: int, scene: Scene) -> bool:
    return scene.lexicon.spaced and tokens[at].kind in COMPARATIVES | {"BETWEEN"}


def _counts_from_someone(tokens: list[Token], at: int, scene: Scene) -> bool:
    """Second to the left of Ann; 甲左边第二个."""
    if scene.lexicon.head_final:
        back = at - 1
        while kind_at(tokens, back) in ("LINK", "WORD", "FILLER") and at - back < 3:
            back -= 1
        return back >= 0 and tokens[back].post and tokens[back].kind in COMPARATIVES
    ahead = at + 1
    while kind_at(tokens, ahead) in ("STEP", "HEAD", "PREP"):
        ahead += 1
    sided = kind_at(tokens, ahead) in COMPARATIVES and tokens[ahead].detail in ("side", "turn")
    grounded = sided and (kind_at(tokens, ahead + 1) == "THAN" or tokens[ahead].detail == "turn")
    return grounded and has(tokens[:at], TERMS)


def _scale_value(tokens: list[Token], at: int, scene: Scene) -> Ref | None:
    """The listed value that a number names."""
    token, lexicon = tokens[at], scene.lexicon
    around = neighbours(tokens, at)
    beside = {word for word, nearness in around if nearness == 1} | {token.unit}
    unit = next(
        (
            lexicon.units[t]
            for t in (token.unit, *(w.stem for w in unit_words(tokens, at)[:2]))
            if t in lexicon.units
        ),
        None,
    )
    in_words = token.kind == "NUM" and token.text[0].isalpha()
    step = at - 1 if lexicon.spaced else at + 1
    is_place = kind_at(tokens, step) == "STEP" and tokens[step].detail == "numbered"
    counts_from_end = has(tokens[max(0, at - 2) : at + 4], EXTREMES | {"SPAN"}) or (
        kind_at(tokens, at + 1) in COMPARATIVES and tokens[at + 1].weak
    )
    if in_words and kind_at(tokens, at - 1) in EXTREMES:
        return None  # 最后一名, the top three
    best: list[tuple[float, Ref]] = []
    for axis in scene.axes.listed:
        index = _index_on(axis, token)
        if index is None or axis.listing is None:
            continue
        named = bool(axis.words & beside)
        measured = bool(unit and axis.unit and unit[0] == axis.unit[0])
        if token.kind == "ORD" and (
            counts_from_end
            or (
                axis.form == "number"
                and not (
                    named
                    or ("order" in axis.dimensions and kind_at(tokens, at + 1) == "STEP" and lexicon.spaced)
                )
            )
        ):
            continue
        if in_words and (kind_at(tokens, at + 1) == "DIFFERENT" or (axis.form == "ordinal" and not named)):
            continue
        if token.kind == "NUM" and not (named or measured):
            counts_people = in_words and (
                token.number == 1
                or kind_at(tokens, at - 1) not in ("BE", "VERB", "PREP", "NOT", "OR", "NOR")
                or unit_words(tokens, at)
            )
            if counts_people or (unit and axis.unit) or (is_place and "order" not in axis.dimensions):
                continue
        score = 4 * named + 2 * measured + scene.frames.fit(axis.name, around)
        score += bool(scene.axes.cues(word for word, _ in around) & axis.dimensions) + 2 * (
            (token.kind == "ORD") == (axis.form in ("ordinal", "date"))
        )
        best.append((score, scene.grid.resolve((axis.name, axis.listing.values[index]))))
    best.sort(key=lambda entry: -entry[0])
    if len(best) > 1 and best[0][0] == best[1][0]:
        raise NotUnderstoodError("unread_two_categories", token.text)
    return best[0][1] if best else None


def _index_on(axis: Axis, token: Token) -> int | None:
    written = axis.listing.scale.written if axis.listing and axis.listing.scale else []
    wanted: Number = token.number
    if axis.form == "clock":
        if token.kind == "ORD" or (token.kind == "NUM" and not token.text.isdigit()):
            return None
        wanted *= 60 if token.kind == "NUM" else 1
        if wanted not in written:
            written, wanted = [each % 720 for each in written], wanted % 720
    elif token.kind == "CLOCK":
        return None
    return written.index(wanted) if written.count(wanted) == 1 else None
