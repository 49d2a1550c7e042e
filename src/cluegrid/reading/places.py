"""Turns numbers and words of place into terms: $4, house 3, second from the left, the oldest."""

from dataclasses import replace
from fractions import Fraction

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.builders import exactly
from cluegrid.model.category import POSITION, Number, Ref
from cluegrid.model.clues import At, Clue, Gap
from cluegrid.reading.axes import STEP, Axis, is_spatial
from cluegrid.reading.frames import neighbours
from cluegrid.reading.meaning import NotUnderstoodError, Term
from cluegrid.reading.scene import Scene
from cluegrid.reading.tokens import (
    BOUNDS,
    COMPARATIVES,
    CONNECTIVES,
    EXTREMES,
    NOUNS,
    RELATIONS,
    TERMS,
    VERBS,
    Token,
    clause_around,
    find,
    has,
    kind_at,
)

_CORES = EXTREMES | {"ORD", "END", "MIDDLE", "ODD", "EVEN"}
_BRIDGES = NOUNS | {"DET", "PREP", "LINK", "FILLER"}
_BEFORE_AMOUNT = BOUNDS | {"FILLER", "VERB", "NOT", "BE", "PREP"}
_MEASURED = RELATIONS - {"THAN", "NEXT", "OPPOSITE"}


def with_terms(source: list[Token], scene: Scene) -> list[Token]:
    """A copy of the tokens in which each value and place has its `term`."""
    tokens = [replace(token) for token in source]
    for at, token in enumerate(tokens):
        if token.kind == "VALUE" and token.term is None:
            values = scene.frames.narrow(source, at)
            if len(values) > 1:
                raise NotUnderstoodError("unread_two_categories", token.text)
            token.term = Term(scene.grid.resolve(values[0]))
    _settle_weak_words(tokens, scene)
    tokens = _with_counting_end(tokens, scene)
    for at, token in enumerate(tokens):
        if token.kind in ("NUM", "ORD", "CLOCK"):
            _read_number(tokens, at, scene)
    return _read_places(tokens, scene)


def _with_counting_end(tokens: list[Token], scene: Scene) -> list[Token]:
    """Hand the opening of "Counting from the right, Ann is third" to each ordinal after it."""
    comma = find(tokens[:9], lambda token: token.kind == "COMMA")
    if comma is None or has(tokens[:comma], TERMS | {"ORD", "NUM", "NOT"}):
        return tokens
    rest = tokens[comma + 1 :]
    turns = [token for token in tokens[:comma] if token.detail == "turn"]
    if turns and turns[0].sign == scene.axes.turn:
        return rest  # going clockwise, as positions do anyway
    ends = [
        t
        for t in tokens[:comma]
        if t.kind == "SPAN" or (t.kind in EXTREMES and t.detail != "order")
    ]
    if not ends or not has(rest, ("ORD",)) or has(rest, EXTREMES):
        return tokens
    return [
        each
        for token in rest
        for each in ([token, replace(ends[0])] if token.kind == "ORD" else [token])
    ]


def has_ground_before(tokens: list[Token], at: int) -> bool:
    """Whether a word such as 左边 closes a noun phrase."""
    at -= 1
    while kind_at(tokens, at) in NOUNS | {
        "LINK",
        "FILLER",
        "POSS",
        "DIRECT",
        "SOMEWHERE",
        "SPAN",
    } or (kind_at(tokens, at) == "VERB" and kind_at(tokens, at + 1) == "LINK"):
        at -= 1
    return kind_at(tokens, at) in TERMS | {"WHO", "NUM", "ORD", "CLOCK"} | _CORES


def _settle_weak_words(tokens: list[Token], scene: Scene) -> None:
    """Each word that counts only with support either gets it, or becomes a plain word."""
    labels = {
        word for listing in scene.listings.values() if listing.label for word in listing.words
    }
    for at, token in enumerate(tokens):
        if (
            token.kind == "ORD"
            and kind_at(tokens, at + 1) == "COMMA"
            and kind_at(tokens, at - 1) in ("", "STOP", "COLON")
            and kind_at(tokens, at + 2) != "ORD"
        ):
            token.kind = "FILLER"  # "First, …"
        elif (
            token.detail == "kin"
            and scene.has_kin
            and kind_at(tokens, at + 1) in CONNECTIVES | {""}
            and has(tokens[:at], ("AND",))
        ):
            token.kind, token.detail = (
                "SAME",
                "",
            )  # where spouses are a category, "A and B are married"
        elif token.kind == "SOCIAL" and not _joins_people(tokens, at, scene):
            token.kind = "VERB" if token.stem in scene.lexicon.social_verbs else "NOUN"
        elif (
            scene.lexicon.spaced
            and token.kind in _CORES | {"NUM"}
            and _is_plain_word(tokens, at, scene)
        ):
            token.kind = "FILLER" if token.kind == "ORD" else "WORD"
        elif token.kind == "DIFFERENT" and kind_at(tokens, at + 1) == "VALUE":
            token.kind = "FILLER"
        elif token.kind == "BUT" and token.weak:
            start, _ = clause_around(tokens, at)
            verb = find(tokens[:at], lambda each: each.kind in VERBS | RELATIONS | {"NOT"}, start)
            if (
                verb is None
                or not has(tokens[verb:at], TERMS | _CORES | {"NUM"})
                or kind_at(tokens, at - 1) in ("HEAD", "LINK")
            ):
                token.kind = "FILLER"  # 也 joins two predicates; after a subject it is only "also"
        elif token.kind == "NUM" and token.weak:
            opens = (
                kind_at(tokens, at - 1) in CONNECTIVES | {"", "THEY"}
                or tokens[at - 1].detail == "with"
            )
            token.kind = (
                "THEY" if opens else "FILLER" if kind_at(tokens, at - 1) in TERMS else "NUM"
            )
        elif token.kind == "THAN" and kind_at(tokens, at + 1) in CONNECTIVES | {""}:
            token.kind = "VERB"  # 和乙比
        elif (
            token.kind == "NOT"
            and token.stem in scene.lexicon.setting("comparing_negations")
            and _compares_ahead(tokens, at)
        ):
            token.kind, token.detail = "THAN", "as"
        elif token.kind == "HALF" and not has(tokens, ("TRUE", "FALSE")):
            token.kind, token.number = "TIMES", Fraction(1, 2)
        elif (
            token.kind == "NEXT"
            and token.detail == "social"
            and token.stem in scene.story
            and kind_at(tokens, at - 1) in ("DET", "NUM", "EACH")
            and kind_at(tokens, at + 1) != "PREP"
            and not has(tokens[:at], TERMS)
        ):
            token.kind = "HEAD"  # the story calls them all neighbours
        elif token.kind == "NEXT" and token.detail == "social" and not scene.axes.has_places:
            token.kind, token.post = "SOCIAL", False  # neighbours, where there is no row
        elif token.kind == "ONLY_IF" and token.weak and has(tokens[at:], ("TIMES", "HALF")):
            token.kind = "BE"  # 只有乙的一半
        elif (
            token.kind == "ORD"
            and token.detail == "1"
            and scene.lexicon.head_final
            and token.stem in scene.story
            and _names_a_thing(tokens, at - 1, scene)
        ):
            token.kind = "NOUN"  # 跳高冠军
        elif token.kind == "SAY":
            token.kind = "VERB"
        elif token.post and not has_ground_before(tokens, at):
            _settle_groundless(tokens, at)
        elif token.weak and token.kind in COMPARATIVES | {"DIRECT", "ORD", "TIMES"}:
            start, end = clause_around(tokens, at)
            all_win = (
                token.kind == "ORD"
                and not scene.story.isdisjoint(scene.lexicon.setting("winning_verbs"))
                and not scene.axes.is_ordered
                and not scene.axes.ranking
            )
            if token.stem in labels or all_win or not _is_supported(tokens[start:end], at - start):
                ends_clause = (
                    at == end - 1
                    and kind_at(tokens, at - 1) in TERMS
                    and token.kind in COMPARATIVES
                )
                is_verb = token.kind == "ORD" and token.stem in scene.lexicon.verbs
                token.kind = (
                    "LOGIC"
                    if ends_clause
                    else "VERB"
                    if is_verb
                    else "HEAD"
                    if token.kind == "ORD"
                    else "WORD"
                )
            elif token.kind == "ORD" and token.stem in scene.lexicon.verbs:
                token.detail = "verb"


def _names_a_thing(tokens: list[Token], at: int, scene: Scene) -> bool:
    at -= kind_at(tokens, at) == "LINK"
    term = tokens[at].term if at >= 0 else None
    listing = scene.listing_of(term.value) if term and term.value else None
    return listing is not None and not listing.people


def _compares_ahead(tokens: list[Token], at: int) -> bool:
    """甲没有乙高."""
    _, end = clause_around(tokens, at)
    last = tokens[end - 1]
    return last.weak and last.kind in COMPARATIVES and not has(tokens[at:end], ("THAN",))


def _joins_people(tokens: list[Token], at: int, scene: Scene) -> bool:
    """Not so in "has 150 friends", "treats gout", or where the story uses the word of everyone."""
    token = tokens[at]
    if token.stem in scene.story or (token.detail == "kin" and scene.has_kin):
        return False
    if token.stem not in scene.lexicon.social_verbs:
        return not (
            scene.lexicon.spaced and has(tokens[max(0, at - 3) : at], ("NUM", "MORE", "LESS"))
        )
    if kind_at(tokens, at + 1) in CONNECTIVES | {""} or not scene.lexicon.spaced:
        is_verb = kind_at(tokens, at - 1) not in NOUNS | {"DET", "POSS"}
        return (is_verb and has(tokens[:at], ("AND",))) or not scene.lexicon.spaced
    endings = scene.lexicon.setting("agent_endings")
    for later in tokens[at + 1 :]:
        if later.kind in CONNECTIVES | {"BE", "AUX"}:
            break
        listing = scene.listing_of(later.term.value) if later.term and later.term.value else None
        if (
            later.kind in ("HEAD", "PRONOUN", "ME")
            or (listing and listing.people)
            or (later.kind == "WORD" and later.text.endswith(endings))
        ):
            return True
    return False


def _is_plain_word(tokens: list[Token], at: int, scene: Scene) -> bool:
    """No place or number is meant in "first seen", "last season", "the class ends" or "K-9"."""
    token, before, after = tokens[at], kind_at(tokens, at - 1), kind_at(tokens, at + 1)
    if token.kind == "NUM":
        return before == "WORD" and len(tokens[at - 1].text) == 1 and tokens[at - 1].capital
    if token.capital and before == "WORD" and tokens[at - 1].capital and at > 1:
        return True
    if token.kind == "ORD":
        following = tokens[at + 1].text if after in ("VERB", "WORD") else ""
        is_past = scene.lexicon.ends(following, "past") or following in scene.lexicon.past
        return token.number == 1 and not token.weak and is_past and before not in ("DET", "VERB")
    if token.detail == "order":
        return before in TERMS | NOUNS and after == "WORD"
    return (
        token.kind in ("END", "MIDDLE")
        and " " not in token.text
        and before in {"VALUE", "AUX", "NOT", "WHO", "WORD", "NOUN"}
        and tokens[at - 1].stem not in scene.lexicon.setting("distant_words")
    )


def _settle_groundless(tokens: list[Token], at: int) -> None:
    token, following = tokens[at], kind_at(tokens, at + 1)
    start, end = clause_around(tokens, at)
    if token.detail == "middle" and not has(tokens[at:end], ("SKIP", "NUM")):
        token.kind = "MIDDLE"
    elif token.kind in COMPARATIVES and not has(tokens[start:at], ("THAN", "NEXT", "DIRECT")):
        counted = following == "ORD" or (
            following == "NUM"
            and tokens[at + 1].number > 1
            and kind_at(tokens, at + 2) in ("STEP", "WORD", "HEAD")
        )
        if (
            counted
            or (following == "LINK" and token.detail == "side")
            or (following == "NUM" and token.detail == "side")
        ):
            token.kind = "MOST" if token.kind == "MORE" else "LEAST"
    token.post, token.groundless = False, True


def _is_supported(clause: list[Token], at: int) -> bool:
    token, before, after = clause[at], clause[:at], clause[at + 1 :]
    if token.kind == "DIRECT":
        return kind_at(after, 0) in RELATIONS or (
            kind_at(after, 0) in ("PREP", "DET", "STEP") and has(after[:3], RELATIONS)
        )
    if token.kind == "TIMES":
        return kind_at(clause, at - 1) == "NUM"
    if token.kind == "ORD":  # "won" is a place, unless a prize or a date follows
        rest = after[
            : next(
                (i for i, t in enumerate(after) if t.kind in CONNECTIVES | VERBS | {"NOT"}),
                len(after),
            )
        ]
        return not has(rest, RELATIONS | {"VALUE", "NUM", "ORD", "CLOCK"} | _CORES)
    if kind_at(clause, at - 1) == "ORD":
        return True
    if (
        token.detail == "time"
        and kind_at(clause, at - 1) == "DIRECT"
        and token.start == clause[at - 1].start
    ):
        return not any(t.kind in COMPARATIVES and not t.weak for t in after)
    than = next((i for i, t in enumerate(before) if t.kind == "THAN"), None)
    if than is None:
        return (
            kind_at(after, 0) == "NUM"
            and not has(clause, ("THAN",))
            and kind_at(after, 1) != "STEP"
            and has(before, TERMS)
            and token.detail in ("time", "big")
        )
    if kind_at(clause, than - 1) in COMPARATIVES and clause[than - 1].start == clause[than].start:
        return False
    ground_ahead = has(
        after[
            : next((i for i, t in enumerate(after) if t.kind in ("NUM", "THAN", "AND")), len(after))
        ],
        ("VALUE",),
    )
    rival = any(
        t.kind in COMPARATIVES
        and t.detail not in (token.detail,)
        and (not t.weak or token.detail == "rank")
        for t in after[:2]
    )
    return (
        has(before[than:], TERMS | {"NUM", "ORD", "CLOCK", "WHO"} | _CORES)
        and not (ground_ahead and any(t.weak for t in after))
        and not rival
    )


def _is_amount(tokens: list[Token], at: int, scene: Scene) -> bool:
    """Whether a number says how far apart, rather than which."""
    token, previous = tokens[at], kind_at(tokens, at - 1)
    if token.kind == "CLOCK" or (
        previous == "STEP" and tokens[at - 1].detail and scene.lexicon.spaced
    ):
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
    if (
        back >= start
        and tokens[back].kind in _MEASURED
        and not _takes_ground_next(tokens, back, scene)
    ):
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
                return (
                    has(tokens[max(start, at - 2) : at], TERMS)
                    and kind_at(tokens, at + 1) != "STEP"
                )
            bare_date = (
                previous == "PREP"
                and tokens[at - 1].stem in scene.lexicon.setting("place_prepositions")
                and ahead == at + 1
                and not token.unit
            )
            is_subject = (
                not has(tokens[:at], TERMS | {"BE", "VERB", "WHO"} | _CORES) and previous == "DET"
            )
            return scene.lexicon.spaced and not bare_date and not is_subject
        counts_others = has(tokens[at + 1 : at + 3], ("HEAD",)) or (
            kind_at(tokens, at + 1) == "WORD"
            and scene.lexicon.ends(tokens[at + 1].text, "plural")
            and tokens[at + 1].stem not in scene.lexicon.units
        )
        if (
            counts_others
            and previous != "DET"
            and not has(tokens[start:at], TERMS)
            and kind in VERBS
        ):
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


def unit_words(tokens: list[Token], at: int) -> list[Token]:
    """The words after a number that may be its unit."""
    words: list[Token] = []
    for token in tokens[at + 1 : at + 5]:
        if token.kind in NOUNS or (token.kind == "VERB" and not words):
            words.append(token)
        elif token.kind != "SLASH" and (words or token.kind != "FILLER"):
            break
    return words


def _read_number(tokens: list[Token], at: int, scene: Scene) -> None:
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
    counts_from_end = has(tokens[max(0, at - 2) : at + 4], EXTREMES | {"SPAN"})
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
                    or (
                        "order" in axis.dimensions
                        and kind_at(tokens, at + 1) == "STEP"
                        and lexicon.spaced
                    )
                )
            )
        ):
            continue
        if in_words and (
            kind_at(tokens, at + 1) == "DIFFERENT" or (axis.form == "ordinal" and not named)
        ):
            continue
        if token.kind == "NUM" and not (named or measured):
            counts_people = in_words and (
                token.number == 1
                or kind_at(tokens, at - 1) not in ("BE", "VERB", "PREP", "NOT", "OR", "NOR")
                or unit_words(tokens, at)
            )
            if (
                counts_people
                or (unit and axis.unit)
                or (is_place and "order" not in axis.dimensions)
            ):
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


def _read_places(tokens: list[Token], scene: Scene) -> list[Token]:
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token.kind == "SPAN" and has(tokens[max(0, at - 3) : at + 4], ("ORD",)):
            token.kind = "MOST" if token.detail[-1] == "+" else "LEAST"
            token.detail = token.detail[:-1]
        if token.kind not in _CORES:
            result.append(token)
            at += 1
            continue
        end = _end_of_place(tokens, at)
        context = {word for word, _ in neighbours(tokens, at) + neighbours(tokens, end - 1)}
        if has(tokens[max(0, at - 1) : end + 1], ("STEP",)) or is_spatial(token, scene.lexicon):
            context = {
                word for word in context if "time" not in scene.lexicon.dimensions.get(word, ())
            } | {STEP}
        term = _place_term(tokens[at:end], context, scene)
        if token.detail == "verb":
            result.append(replace(token, kind="VERB"))
        result.append(
            Token("PLACE", token.start, tokens[end - 1].end, token.text, token.stem, term=term)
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


def _place_term(words: list[Token], context: set[str], scene: Scene) -> Term:
    size, axes = scene.grid.size, scene.axes
    ordinal = next((token for token in words if token.kind == "ORD"), None)
    count = next((int(token.number) for token in words if token.kind == "NUM"), 1)
    extremes = sorted(
        (t for t in words if t.kind in EXTREMES), key=lambda t: t.detail in ("order", "amount")
    )
    offset = int(ordinal.number) if ordinal else 1
    if offset > size or offset < 1:
        if ordinal and ordinal.detail == "numbered" and not axes.listed and axes.is_ordered:
            raise InputError(
                say(scene.lexicon.code, "position_out_of_range", position=offset, size=size)
            )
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
        ranks = [
            size + 1 - k if from_top else k for k in range(offset, min(offset + count, size + 1))
        ]
        return _ranked(axis, ranks, scene)
    axis, sign = axes.choose("order" if ordinal else "near", None, context)
    if ordinal:
        floor_up = (
            axes.has_ground_floor
            and axis is axes.position
            and ordinal.detail != "numbered"
            and offset < size
        )
        ranks = [
            size + 1 - k if sign < 0 else k + floor_up
            for k in range(offset, min(offset + count, size + 1))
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
