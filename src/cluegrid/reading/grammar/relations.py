"""Composes a clause's words of relation, in whatever order they come, into one relation."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cluegrid.model.category import POSITION, Number, Ref, exact, show_number
from cluegrid.model.clues import At, Clue, Comparison, Gap, Same
from cluegrid.model.predicate import Predicate
from cluegrid.notation.printer import show_value
from cluegrid.notation.scanner import show_name
from cluegrid.reading.grammar.axes import STEP, Amount, Axis, is_spatial
from cluegrid.reading.grammar.numbers import unit_words
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import Ambiguous, NotUnderstoodError
from cluegrid.reading.text.tokens import COMPARATIVES, NOUNS, RELATIONS, TERMS, VERBS, Token, has, kind_at

_BOUNDS: dict[str, Comparison] = {"AT_LEAST": ">=", "AT_MOST": "<=", "MORE": ">", "LESS": "<"}


@dataclass
class Link:
    """How a figure stands to a ground, or to two of them."""

    kind: str  # "order", "next", "apart", "between", "opposite", "ratio" or "level"
    pivot: int  # the token beside which the ground stands
    post: bool  # the ground is before the pivot
    dimension: str = "near"
    sign: int = 1
    amount: Amount | None = None
    bound: Comparison = "in"
    skips: bool = False  # the amount counts those in between
    direct: bool = False
    loose: bool = False
    ordered: bool = False
    context: frozenset[str] = frozenset()

    @property
    def symmetric(self) -> bool:
        return self.kind in ("next", "apart", "opposite", "level")


def link_in(tokens: list[Token], scene: Scene) -> Link | None:
    bound = _take_bound(tokens)
    as_much = next((token for token in tokens if token.kind == "THAN" and token.detail == "same"), None)
    denial = next((token for token in tokens if token.kind == "NOT"), None)
    if as_much and denial and not has(tokens, ("TIMES",)):
        denial.kind, as_much.detail = "FILLER", "as"  # not as tall as: shorter than
    differs = next(
        (at for at, t in enumerate(tokens) if t.kind == "DIFFERENT" and _same_dimension(tokens, at, scene)),
        None,
    )
    if differs is not None and not denial:  # of different ages
        tokens[differs].kind = "SAME"
        tokens.insert(differs, Token("NOT", 0, 0, tokens[differs].text, ""))
    heads = [
        at
        for at, t in enumerate(tokens)
        if t.kind in RELATIONS - {"THAN"} or (t.kind == "SAME" and _same_dimension(tokens, at, scene))
    ]
    if not heads:
        if stray := next((t for t in tokens if t.kind in ("THAN", "AMOUNT")), None):
            raise NotUnderstoodError("unread_word", stray.text)
        return None
    _check_one_relation(tokens, heads, scene)
    kinds = {tokens[at].kind for at in heads}
    graded = [tokens[at] for at in heads if tokens[at].kind in COMPARATIVES]
    link = Link("order", *_pivot(tokens, heads), bound=bound)
    link.direct = has(tokens, ("DIRECT",)) or "NEXT" in kinds
    link.loose, link.ordered = has(tokens, ("SOMEWHERE",)), has(tokens, ("RESPECTIVELY",))
    link.amount = _amount(tokens, heads, scene)
    link.skips = bool(kinds & {"SKIP", "BETWEEN"})
    link.context = _context(tokens, heads)
    if scene.lexicon.head_final:  # 甲的长度是乙的两倍
        link.context |= {
            t.stem for at, t in enumerate(tokens) if t.kind == "NOUN" and kind_at(tokens, at - 1) == "LINK"
        }
    if any(is_spatial(token, scene.lexicon) for token in graded):
        link.context |= {STEP}
    if graded:
        graded.sort(key=lambda token: token.detail == "amount")
        link.dimension, link.sign = graded[0].detail, graded[0].sign
        specific = {(token.detail, token.sign) for token in graded if token.detail != "amount"}
        if len(specific) > 1 and not _agree(graded, link, scene):
            raise NotUnderstoodError("unread_word", graded[1].text)
        if any(token.kind == "THAN" and token.detail == "as" for token in tokens):
            link.sign = -link.sign
    if "TIMES" in kinds:
        times = next(token for token in tokens if token.kind == "TIMES")
        if (graded and not as_much) or link.sign < 0:
            raise NotUnderstoodError("unread_word", times.text)  # "two times older" has two meanings
        link.kind, link.dimension = "ratio", link.dimension if graded else "amount"
        link.amount = Amount(times.number) if times.number else link.amount
        if scene.lexicon.head_final:
            link.pivot, link.post = tokens.index(times), True
    elif as_much and as_much.detail == "same":
        link.kind = "level"
    elif "SAME" in kinds:
        link.kind, link.dimension = "level", _same_dimension(tokens, heads[0], scene)
    elif "OPPOSITE" in kinds and not graded:
        link.kind = "opposite"
    elif "BETWEEN" in kinds and not link.amount and "SKIP" not in kinds and not graded:
        link.kind = "between"
    elif not graded:
        link.kind = "next" if "NEXT" in kinds and not link.amount else "apart"
    if (graded and "OPPOSITE" in kinds) or (graded and "BETWEEN" in kinds and not link.amount):
        raise NotUnderstoodError("unread_word", graded[0].text)
    return link


def _check_one_relation(tokens: list[Token], heads: list[int], scene: Scene) -> None:
    """Refuse what one relation can't carry: "next to Bob's neighbour", "beat only Bob", "50% more"."""
    spaced = scene.lexicon.spaced
    sideless = [at for at in heads if tokens[at].kind in ("NEXT", "OPPOSITE")]
    grounded = [at for at in heads if kind_at(tokens, at + 1) == "THAN"]
    for first, second in pairwise(sorted({*sideless, *grounded})):
        apart = has(tokens[first:second], TERMS | {"HEAD", "WHO"})
        if (apart and spaced) or (
            tokens[first].post and tokens[second].post and tokens[first].kind != tokens[second].kind
        ):
            raise NotUnderstoodError("unread_word", tokens[second].text)
    counted = has(tokens, ("AMOUNT", "TIMES", "NUM"))
    for at, token in enumerate(tokens):
        in_ground = at > heads[0] if spaced else kind_at(tokens, at + 1) == "ASIDE"
        all_neighbours = (
            token.kind == "NEXT"
            and kind_at(tokens, at - 1) == "POSS"
            and scene.lexicon.ends(token.text, "plural")
        )
        singles_out = (
            token.detail == "only" and not counted and kind_at(tokens, at + 1) in TERMS | RELATIONS | {"DET"}
        )
        percentage = token.stem == "%" and not any("%" in axis.words for axis in scene.axes.listed)
        if (token.kind == "NOT" and in_ground) or singles_out or percentage or all_neighbours:
            raise NotUnderstoodError("unread_word", token.text)


def _agree(graded: list[Token], link: Link, scene: Scene) -> bool:
    """Whether words such as "left" and "clockwise" say the same thing here."""
    choices = {
        (axis, sign * t.sign)
        for t in graded
        for axis, sign in [scene.axes.choose(t.detail, link.amount, set(link.context))]
    }
    return len(choices) == 1


def _same_dimension(tokens: list[Token], at: int, scene: Scene) -> str:
    """The dimension in "the same age", where entities may tie on it."""
    cues = scene.axes.cues(token.stem for token in tokens[max(0, at - 2) : at + 2])
    found = tokens[at].detail or next(
        (each for each in ("age", "height", "weight", "score") if each in cues), ""
    )
    return "" if any(found in axis.dimensions for axis in scene.axes.listed) else found


def _take_bound(tokens: list[Token]) -> Comparison:
    """The "at least" or "more than" before an amount, which is then no relation itself."""
    for at, token in enumerate(tokens):
        if (
            token.kind in COMPARATIVES
            and kind_at(tokens, at + 1) == "THAN"
            and kind_at(tokens, at + 2) == "AMOUNT"
            and token.detail == "amount"
        ):
            bound = _BOUNDS[token.kind]
            token.kind = tokens[at + 1].kind = "FILLER"
            if kind_at(tokens, at - 1) == "NOT":  # no more than two
                tokens[at - 1].kind = "FILLER"
                return "<=" if bound == ">" else ">="
            return bound
    for token in tokens:
        if token.kind in ("AT_LEAST", "AT_MOST") and has(tokens, ("AMOUNT",)):
            bound, token.kind = _BOUNDS[token.kind], "FILLER"
            return bound
    return "in"


def _pivot(tokens: list[Token], heads: list[int]) -> tuple[int, bool]:
    than = [at for at, token in enumerate(tokens) if token.kind == "THAN"]
    for at in heads:
        owned = (
            has(tokens[max(0, at - 2) : at], ("POSS",))
            and tokens[at].kind != "BETWEEN"
            and not than
            and (
                tokens[at].detail == "side"
                or (tokens[at].kind == "NEXT" and kind_at(tokens, at - 1) == "POSS")
            )
        )
        if (tokens[at].post and not than) or (owned and not has(tokens[heads[0] : at - 2], TERMS)):
            return at, True
    return (than or sorted(heads, key=lambda at: tokens[at].groundless))[0], False


def _amount(tokens: list[Token], heads: list[int], scene: Scene) -> Amount | None:
    found = [at for at, token in enumerate(tokens) if token.kind == "AMOUNT"]
    if len(found) > 1:
        raise NotUnderstoodError("unread_word", tokens[found[1]].text)
    if found:
        token, words = tokens[found[0]], unit_words(tokens, found[0])
        if tokens[heads[0]].detail == "amount" and heads[0] > found[0]:
            words += unit_words(tokens, heads[0])  # 2 more games
        counts_people = has(words[:2], ("HEAD",)) and tokens[heads[0]].detail != "amount"
        steps = has(words[:2], ("STEP",)) or counts_people or token.detail == "ordinal"
        return Amount(token.number, (token.unit, *(word.stem for word in words)), steps)
    # "The day after" and "a year older" are amounts of one.
    unit = tokens[heads[0] - 1] if heads[0] > 1 and scene.lexicon.spaced else None
    if (
        unit
        and tokens[heads[0] - 2].kind == "DET"
        and tokens[heads[0]].kind in COMPARATIVES
        and not has(tokens, ("SOMEWHERE",))
    ):
        is_step = (
            unit.detail == "numbered"
            and tokens[heads[0] - 2].detail == "the"
            and tokens[heads[0]].detail != "side"
        )
        if is_step or unit.stem in scene.lexicon.units:
            return Amount(1, (unit.stem,), is_step)
    return None


def _context(tokens: list[Token], heads: list[int]) -> frozenset[str]:
    """The words that say what is compared: from the verb before the relation to just after it."""
    start = min(heads[0], next((at for at, token in enumerate(tokens) if token.kind == "THAN"), heads[0]))
    while start > 0 and tokens[start - 1].kind not in TERMS:
        start -= 1
        owned = tokens[start].kind == "BE" and has(tokens[max(0, start - 3) : start], ("POSS", "LINK"))
        if tokens[start].kind in VERBS and kind_at(tokens, start - 1) not in VERBS and not owned:
            break
    end = heads[-1] + 1
    while kind_at(tokens, end) in NOUNS | {"ASIDE", "VERB"}:
        end += 1
    return frozenset(
        word
        for t in tokens[start:end]
        if t.kind in (NOUNS | {"VERB", "ASIDE"}) - {"HEAD"}
        for word in t.stem.split()
    )


def related(link: Link, figure: Ref, ground: Ref, scene: Scene) -> Clue:
    axes = scene.axes
    axis, sign = axes.choose(link.dimension, None if link.kind == "ratio" else link.amount, set(link.context))
    circular = axis is axes.position and axes.circular
    if link.kind == "level":
        return Gap(figure, ground, "in", (0,), axis.name)
    if link.kind == "ratio":
        return _ratio(link, figure, ground, axis)
    if link.kind == "opposite":
        if not circular or axes.size % 2:
            raise NotUnderstoodError("unread_circle")
        return Gap(figure, ground, "in", (axes.size // 2,))
    if link.kind != "order":
        return _either_side(link, figure, ground, axis, scene)
    if sign * link.sign < 0:
        figure, ground = ground, figure
    anywhere = Gap(figure, ground, ">", (0,), axis.name)
    directly = Gap(figure, ground, "in", (1,), axis.name)
    if axis.hidden:
        if link.direct or link.bound in ("<", "<="):
            raise NotUnderstoodError("unread_scale")
        scene.unsure |= link.amount is not None  # with no numbers, only its direction can be used
        return anywhere
    if link.amount:
        size, units = _size(link, axis, scene)
        if circular and link.bound != "in":
            raise NotUnderstoodError("unread_circle")
        gap = Gap(figure, ground, link.bound, (size,), axis.name, units)
        return gap & anywhere if link.bound in ("<", "<=") else gap
    if link.direct or (circular and not link.loose):
        return directly
    if circular:
        raise NotUnderstoodError("unread_circle")
    return (
        Ambiguous("directly", anywhere, directly) if link.dimension == "side" and not link.loose else anywhere
    )


def outnumbered(link: Link, value: Ref, scene: Scene) -> Clue:
    """That so many entities are on one side of a value."""
    axis, sign = scene.axes.choose(link.dimension, None, set(link.context))
    if axis.hidden or link.amount is None or (axis.name == POSITION and scene.axes.circular):
        raise NotUnderstoodError("unread_scale")
    size, wanted = scene.axes.size, Gap(value, value, link.bound, (link.amount.number,))
    others = {rank: size - rank if sign * link.sign > 0 else rank - 1 for rank in range(1, size + 1)}
    return At(value, tuple(rank for rank, count in others.items() if wanted.accepts(count)), axis.name)


def _size(link: Link, axis: Axis, scene: Scene) -> tuple[Number, bool]:
    assert link.amount is not None
    in_units = scene.axes.in_units(axis, link.amount)
    if link.skips and (in_units is None or axis.form in ("word", "date", "ordinal")):
        return exact((link.amount.number if in_units is None else in_units) + 1), in_units is not None
    if link.skips and in_units is not None and not scene.axes.is_unit(link.amount):
        return exact(link.amount.number + 1), False
    return (link.amount.number, False) if in_units is None else (in_units, True)


def _either_side(link: Link, figure: Ref, ground: Ref, axis: Axis, scene: Scene) -> Clue:
    if axis.hidden:
        raise NotUnderstoodError("unread_scale")
    if link.kind == "next":
        return Gap(figure, ground, "in", (-1, 1), axis.name)
    if not link.amount:
        raise NotUnderstoodError()
    size, units = _size(link, axis, scene)
    sizes = [size]
    if link.bound != "in":
        numbers = (
            axis.numbers
            if units
            else range(scene.axes.size // 2 + 1 if scene.axes.circular else scene.axes.size)
        )
        test = Gap(figure, ground, link.bound, (size,))
        sizes = sorted({exact(a - b) for a in numbers for b in numbers if a > b and test.accepts(a - b)})
    return Gap(figure, ground, "in", (*sizes, *(-each for each in sizes)), axis.name, units)


def _ratio(link: Link, figure: Ref, ground: Ref, axis: Axis) -> Clue:
    if axis.hidden or link.amount is None or link.bound != "in":
        raise NotUnderstoodError("unread_scale")
    factor = Fraction(link.amount.number)
    scale = axis.name if axis.name == POSITION else show_name(axis.name)
    label = f"{scale}({show_value(figure)}) = {show_number(factor)} * {scale}({show_value(ground)})"
    return Predicate(label, (figure, ground), lambda a, b: a == factor * b, axis.name)


def lies_between(link: Link, figure: Ref, first: Ref, second: Ref, scene: Scene) -> Clue:
    axis, _ = (
        scene.axes.choose(link.dimension, None, set(link.context))
        if not link.context & set(scene.lexicon.dimensions) - scene.axes.ordering_words
        else scene.axes.choose("amount", None, set(link.context))
    )

    def chain(comparison: Comparison, amount: int) -> Clue:
        def steps(low: Ref, high: Ref) -> Clue:
            return Gap(figure, low, comparison, (amount,), axis.name) & Gap(
                high, figure, comparison, (amount,), axis.name
            )

        return steps(first, second) if link.ordered else steps(first, second) | steps(second, first)

    if axis is scene.axes.position and scene.axes.circular:
        return chain("in", 1) & ~Same(first, second)
    if link.direct and not axis.hidden:
        return chain("in", 1)
    return (
        chain(">", 0)
        if link.loose or axis.hidden
        else Ambiguous("directly between", chain(">", 0), chain("in", 1))
    )
