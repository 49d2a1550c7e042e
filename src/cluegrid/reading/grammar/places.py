"""Turns values and words of place into terms: second from the left, the oldest, at one end."""

from dataclasses import replace

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.builders import exactly
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Gap
from cluegrid.reading.grammar.axes import STEP, Axis, is_spatial
from cluegrid.reading.grammar.numbers import read_number_in
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.grammar.senses import choose_senses
from cluegrid.reading.meaning import NotUnderstoodError, Term
from cluegrid.reading.text.tokens import (
    COMPARATIVES,
    EXTREMES,
    NOUNS,
    PLACE_WORDS,
    TERMS,
    Token,
    find,
    has,
    kind_at,
)
from cluegrid.reading.values.frames import neighbours

_BRIDGES = NOUNS | {"DET", "PREP", "LINK", "FILLER"}


def with_terms(source: list[Token], scene: Scene) -> list[Token]:
    """A copy of the tokens in which each value and place has its `term`."""
    tokens = [token.copy() for token in source]
    for at, token in enumerate(tokens):
        if token.kind == "VALUE" and token.term is None:
            values = scene.frames.narrow(source, at)
            if len(values) > 1:
                raise NotUnderstoodError("unread_two_categories", token.text)
            token.term = Term(scene.grid.resolve(values[0]))
    choose_senses(tokens, scene)
    tokens = _with_counting_end(tokens, scene)
    for at, token in enumerate(tokens):
        if token.kind in ("NUM", "ORD", "CLOCK"):
            read_number_in(tokens, at, scene)
    tokens = _read_places(tokens, scene)
    for at, token in enumerate(tokens):
        if token.term and token.term.value is not None:
            _read_threshold(tokens, at, scene)
    return tokens


def _read_threshold(tokens: list[Token], at: int, scene: Scene) -> None:
    """Over $10, at least 12, by Tuesday, 11岁以上: a value stands for all those beyond it."""
    token, lexicon = tokens[at], scene.lexicon
    assert token.term is not None and token.term.value is not None
    name = scene.grid.qualified(token.term.value)[0]
    axis = next((each for each in (*scene.axes.listed, scene.axes.position) if each.name == name), None)
    closing = next((t for t in tokens[at + 1 : at + 4] if t.kind not in NOUNS | {"FILLER"}), None)
    word = (
        closing
        if closing and closing.detail == "after" and closing.kind != "FILLER"
        else tokens[at - 1]
        if at
        else None
    )
    if axis is None or word is None or (word.detail == "after" and word is not closing):
        return
    is_deadline = word.stem in lexicon.setting("deadline_prepositions") and axis.form in (
        "word",
        "date",
        "clock",
    )
    if word.kind not in ("AT_LEAST", "AT_MOST") and word.detail != "over" and not is_deadline:
        return
    rank = scene.grid.refs(name).index(token.term.value) + 1
    if "order" in axis.dimensions and not scene.axes.upright:
        raise NotUnderstoodError("unread_word", word.text)  # "at least third" may count either way
    first = rank + 1 if word.detail == "over" else rank if word.kind == "AT_LEAST" else 1
    ranks = tuple(range(first, rank + 1 if word.kind == "AT_MOST" or is_deadline else scene.grid.size + 1))
    token.kind, token.term = "PLACE", Term(test=lambda value: At(value, ranks, name), scale=name)
    word.kind, word.detail = "FILLER", ""


def _with_counting_end(tokens: list[Token], scene: Scene) -> list[Token]:
    """Hand the opening of "Counting from the right, Ann is third" to each ordinal after it."""
    comma = find(tokens[:9], lambda token: token.kind == "COMMA")
    if comma is None or has(tokens[:comma], TERMS | {"ORD", "NUM", "NOT"}):
        return tokens
    rest = tokens[comma + 1 :]
    turns = [token for token in tokens[:comma] if token.detail == "turn"]
    if turns and turns[0].sign == scene.axes.turn:
        return rest  # going clockwise, as positions do anyway
    ends = [t for t in tokens[:comma] if t.kind == "SPAN" or (t.kind in EXTREMES and t.detail != "order")]
    if not ends or not has(rest, ("ORD",)) or has(rest, EXTREMES):
        return tokens
    return [
        each for token in rest for each in ([token, replace(ends[0])] if token.kind == "ORD" else [token])
    ]


def _read_places(tokens: list[Token], scene: Scene) -> list[Token]:
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token.kind == "SPAN" and has(tokens[max(0, at - 3) : at + 4], ("ORD",)):
            token.kind = "MOST" if token.detail[-1] == "+" else "LEAST"
            token.detail = token.detail[:-1]
        if token.kind not in PLACE_WORDS:
            result.append(token)
            at += 1
            continue
        end = _end_of_place(tokens, at)
        context = {word for word, _ in neighbours(tokens, at) + neighbours(tokens, end - 1)}
        if has(tokens[max(0, at - 1) : end + 1], ("STEP",)) or is_spatial(token, scene.lexicon):
            context = {word for word in context if "time" not in scene.lexicon.dimensions.get(word, ())} | {
                STEP
            }
        term = _place_term(tokens[at:end], context, scene, has(tokens, ("VALUE",)))
        if token.detail == "verb":
            result.append(replace(token, kind="VERB"))
        result.append(
            Token(
                "PLACE",
                token.start,
                tokens[end - 1].end,
                token.text,
                token.stem,
                "extreme" * has(tokens[at:end], EXTREMES),
                term=term,
            )
        )
        at = end
    return result


def _end_of_place(tokens: list[Token], start: int) -> int:
    """Gather the words of one place, such as second + from the left."""
    end = at = start + 1
    while at < len(tokens) and at - end < 4:
        token, gathered = tokens[at], tokens[start:end]
        loose_side = (
            token.kind in COMPARATIVES
            and not token.post
            and kind_at(tokens, at + 1) != "THAN"
            and (token.detail == "side" or (token.weak and at == end))
        )
        if token.kind in EXTREMES | {"SPAN", "END"} or loose_side:
            ends = [t for t in gathered if t.kind in EXTREMES]
            if (
                ends
                and token.kind != "END"
                and not ({ends[0].detail, token.detail} & {"order", "amount", "rank"})
            ):
                break
            if token.kind == "SPAN":
                token.kind, token.detail = (
                    ("MOST" if token.detail[-1] == "+" else "LEAST"),
                    token.detail[:-1],
                )
                if not has(gathered, ("ORD",)):
                    token.kind = "FILLER"
            elif loose_side:
                token.kind = "MOST" if token.kind == "MORE" else "LEAST"
            end = at + 1
        elif (
            token.kind == "ORD"
            and not has(gathered, ("ORD",))
            and not has(tokens[end:at], ("PREP", "DET", "LINK"))
        ):
            end = at + 1
        elif token.kind in ("NUM", "AMOUNT") and at == end and not has(gathered, ("NUM", "END")):
            token.kind, end = "NUM", at + 1
        elif token.kind not in _BRIDGES and not (
            token.kind == "VERB"
            and not token.text.isascii()
            and at == end
            and kind_at(tokens, at + 1) == "ORD"
        ):
            break
        at += 1
    return end


def _place_term(words: list[Token], context: set[str], scene: Scene, in_clue: bool) -> Term:
    size, axes = scene.grid.size, scene.axes
    ordinal = next((token for token in words if token.kind == "ORD"), None)
    count = next((int(token.number) for token in words if token.kind == "NUM"), 1)
    extremes = sorted((t for t in words if t.kind in EXTREMES), key=lambda t: t.detail in ("order", "amount"))
    offset = int(ordinal.number) if ordinal else 1
    if offset > size or offset < 1:
        if in_clue and ordinal and ordinal.detail == "numbered" and not axes.listed and axes.is_ordered:
            raise InputError(say(scene.lexicon.code, "position_out_of_range", position=offset, size=size))
        raise NotUnderstoodError("unread_word", words[0].text)
    if extremes:
        axis, sign = axes.choose(extremes[0].detail, None, context)
        from_top = sign * extremes[0].sign > 0
        if (
            len(extremes) > 1
            and extremes[1].detail == "order"
            and extremes[1].sign > 0
            and ordinal is None
            and extremes[0].detail != "side"
        ):
            raise NotUnderstoodError("unread_word", extremes[1].text)
        if axis.hidden:
            return _hidden_place(axis, offset, from_top, scene)
        ranks = [size + 1 - k if from_top else k for k in range(offset, min(offset + count, size + 1))]
        return _ranked(axis, ranks, scene)
    axis, sign = axes.choose("order" if ordinal else "near", None, context)
    if ordinal:
        floor_up = (
            axes.has_ground_floor and axis is axes.position and ordinal.detail != "numbered" and offset < size
        )
        ranks = [
            size + 1 - k if sign < 0 else k + floor_up for k in range(offset, min(offset + count, size + 1))
        ]
    elif has(words, ("END",)):
        ranks = [1, size]
    elif has(words, ("MIDDLE",)):
        ranks = [(size + 1) // 2, size // 2 + 1]
    else:
        ranks = [rank for rank, n in enumerate(axis.numbers, 1) if n % 2 == has(words, ("ODD",))]
    if axis is axes.position and axes.circular and not ordinal and not has(words, ("ODD", "EVEN")):
        raise NotUnderstoodError("unread_word", words[0].text)
    return _ranked(axis, ranks, scene)


def _ranked(axis: Axis, listed: list[int], scene: Scene) -> Term:
    ranks = tuple(sorted(set(listed)))
    if not ranks:
        raise NotUnderstoodError("unread_scale")
    if len(ranks) > 1:
        return Term(test=lambda value: At(value, ranks, axis.name), scale=axis.name)
    value = ranks[0] if axis.name == POSITION else scene.grid.refs(axis.name)[ranks[0] - 1]
    return Term(value, scale=axis.name)


def _hidden_place(axis: Axis, offset: int, from_top: bool, scene: Scene) -> Term:
    """With no numbers to go by, the oldest is the one whom everyone else is younger than."""
    everyone = scene.everyone()

    def test(value: Ref) -> Clue:
        def beyond(high: bool) -> list[Clue]:
            return [
                Gap(other, value, ">" if high else "<", (0,), axis.name)
                for other in everyone
                if other != value
            ]

        behind = exactly(len(everyone) - offset, *beyond(not from_top))
        return behind if offset == 1 else behind & exactly(offset - 1, *beyond(from_top))

    return Term(test=test, scale=axis.name)
