"""Gives a word with two senses the one that its neighbours call for."""

from collections.abc import Callable
from fractions import Fraction

from cluegrid.reading.grammar.axes import is_spatial
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.text.tokens import (
    COMPARATIVES,
    CONNECTIVES,
    NOUNS,
    PLACE_WORDS,
    RELATIONS,
    TERMS,
    VERBS,
    Token,
    clause_around,
    find,
    has,
    kind_at,
)


def choose_senses(tokens: list[Token], scene: Scene) -> None:
    for at, token in enumerate(tokens):
        if scene.lexicon.spaced and token.kind in PLACE_WORDS | {"NUM"} and _is_plain_word(tokens, at, scene):
            token.kind = "FILLER" if token.kind == "ORD" else "WORD"
        elif sense := _SENSES.get(token.kind):
            token.kind = sense(tokens, at, scene) or token.kind
        if token.post and not _has_ground_before(tokens, at):
            _settle_groundless(tokens, at)
        elif token.weak and token.kind in COMPARATIVES | {"DIRECT", "ORD", "TIMES"}:
            _settle_weak(tokens, at, scene)


def _ends_clause(tokens: list[Token], at: int) -> bool:
    return kind_at(tokens, at + 1) in CONNECTIVES | {""}


def _ordinal(tokens: list[Token], at: int, scene: Scene) -> str | None:
    opens = kind_at(tokens, at - 1) in ("", "STOP", "COLON")
    if opens and kind_at(tokens, at + 1) == "COMMA" and kind_at(tokens, at + 2) != "ORD":
        return "FILLER"  # "First, …"
    is_title = tokens[at].detail == "1" and scene.lexicon.head_final and tokens[at].stem in scene.story
    return "NOUN" if is_title and _names_a_thing(tokens, at - 1, scene) else None  # 跳高冠军


def _social(tokens: list[Token], at: int, scene: Scene) -> str | None:
    token = tokens[at]
    if token.detail == "kin" and scene.has_kin and _ends_clause(tokens, at) and has(tokens[:at], ("AND",)):
        token.detail = ""
        return "SAME"  # where spouses are a category, "A and B are married" matches them
    if (
        scene.lexicon.spaced
        and _ends_clause(tokens, at)
        and has(tokens[:at], ("THAN",))
        and has(tokens[:at], ("AND",))
    ):
        return "LOGIC"  # as much as Bob and Cy together
    if _joins_people(tokens, at, scene):
        return None
    return "VERB" if token.stem in scene.lexicon.social_verbs else "NOUN"


def _also(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """也 joins two predicates; after a subject it is only "also"."""
    start, _ = clause_around(tokens, at)
    verb = find(tokens[:at], lambda each: each.kind in VERBS | RELATIONS | {"NOT"}, start)
    follows_predicate = verb is not None and has(tokens[verb:at], TERMS | PLACE_WORDS | {"NUM"})
    joins = follows_predicate and kind_at(tokens, at - 1) not in ("HEAD", "LINK")
    return "FILLER" if tokens[at].weak and not joins else None


def _the_two(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """两人 is "the two of them" as a subject, and else a number."""
    if not tokens[at].weak:
        return None
    if kind_at(tokens, at - 1) in CONNECTIVES | {"", "THEY"} or tokens[at - 1].detail == "with":
        return "THEY"
    return "FILLER" if kind_at(tokens, at - 1) in TERMS else None


def _negation(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """甲没有乙高 is a comparison."""
    if tokens[at].stem not in scene.lexicon.setting("comparing_negations"):
        return None
    _, end = clause_around(tokens, at)
    last = tokens[end - 1]
    if last.weak and last.kind in COMPARATIVES and not has(tokens[at:end], ("THAN",)):
        tokens[at].detail = "as"
        return "THAN"
    return None


def _place_as_verb(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """As in "Ann spots the owl" and "Bob does not house the cat"."""
    before = kind_at(tokens, at - 1)
    agrees = before in ("AUX", "NOT") or (
        before in {"VALUE", "WHO", "HEAD"} | NOUNS and scene.lexicon.ends(tokens[at].text, "plural")
    )
    return "VERB" if scene.lexicon.spaced and agrees and kind_at(tokens, at + 1) in ("DET", "VALUE") else None


def _half(tokens: list[Token], at: int, scene: Scene) -> str | None:
    tokens[at].number = Fraction(1, 2)
    return None if has(tokens, ("TRUE", "FALSE")) else "TIMES"


def _neighbour(tokens: list[Token], at: int, scene: Scene) -> str | None:
    token = tokens[at]
    if token.detail != "social":
        return None
    is_subject = kind_at(tokens, at - 1) in ("DET", "NUM", "EACH") and not has(tokens[:at], TERMS)
    if token.stem in scene.story and is_subject and kind_at(tokens, at + 1) != "PREP":
        return "HEAD"  # the story calls them all neighbours
    token.post &= scene.axes.has_places
    return None if scene.axes.has_places else "SOCIAL"


def _over_or_under(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """Where the story has a thing under each cup, "under" only says which goes with which."""
    token, axes = tokens[at], scene.axes
    matches = is_spatial(token, scene.lexicon) and token.stem in scene.story and len(scene.listings) > 1
    if matches and not (axes.has_places or axes.upright or has(tokens, ("DIRECT", "SOMEWHERE"))):
        token.post = False
        return "PREP"
    return None


def _at_most(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """最多隔一个."""
    bounds = (
        scene.lexicon.head_final
        and tokens[at].detail == "amount"
        and has(tokens[at + 1 : at + 3], ("SKIP", "APART", "NUM"))
    )
    return f"AT_{tokens[at].kind}" if bounds else None


def _or_more(tokens: list[Token], at: int, scene: Scene) -> str | None:
    """以上 is "or more" after a number, and else only points at the text above."""
    follows_number = has(tokens[max(0, at - 3) : at], ("NUM", "ORD", "CLOCK", "VALUE"))
    return "FILLER" if tokens[at].detail == "after" and not follows_number else None


_SENSES: dict[str, Callable[[list[Token], int, Scene], str | None]] = {
    "ORD": _ordinal,
    "SOCIAL": _social,
    "BUT": _also,
    "NUM": _the_two,
    "NOT": _negation,
    "HALF": _half,
    "STEP": _place_as_verb,
    "NEXT": _neighbour,
    "MOST": _at_most,
    "LEAST": _at_most,
    "AT_LEAST": _or_more,
    "AT_MOST": _or_more,
    "MORE": _over_or_under,
    "LESS": _over_or_under,
    "LOGIC": lambda tokens, at, _: (
        "VERB" if tokens[at].detail == "past" and kind_at(tokens, at - 1) in ("BE", "NOT") else None
    ),
    "SAY": lambda *_: "VERB",
    "DIFFERENT": lambda tokens, at, _: "FILLER" if kind_at(tokens, at + 1) == "VALUE" else None,
    "THAN": lambda tokens, at, _: "VERB" if _ends_clause(tokens, at) else None,  # 和乙比
    "ONLY_IF": lambda tokens, at, _: (
        "BE" if tokens[at].weak and has(tokens[at:], ("TIMES", "HALF")) else None
    ),
}


def _settle_weak(tokens: list[Token], at: int, scene: Scene) -> None:
    """A word that counts only with support either has it, or becomes a plain word."""
    token, axes = tokens[at], scene.axes
    start, end = clause_around(tokens, at)
    is_label = any(token.stem in each.words for each in scene.listings.values() if each.label)
    all_win = not (
        scene.story.isdisjoint(scene.lexicon.setting("winning_verbs")) or axes.is_ordered or axes.ranking
    )
    supported = not is_label and _is_supported(tokens[start:end], at - start)
    if token.kind == "ORD":
        is_verb = token.stem in scene.lexicon.verbs
        if not supported or all_win:
            token.kind = "VERB" if is_verb else "HEAD"
        elif is_verb:
            token.detail = "verb"
    elif not supported:
        may_compare = token.kind in COMPARATIVES and at == end - 1 and kind_at(tokens, at - 1) in TERMS
        token.kind = "LOGIC" if may_compare else "WORD"


def _has_ground_before(tokens: list[Token], at: int) -> bool:
    """Whether a word such as 左边 closes a noun phrase."""
    at -= 1
    while kind_at(tokens, at) in NOUNS | {"LINK", "FILLER", "POSS", "DIRECT", "SOMEWHERE", "SPAN"} or (
        kind_at(tokens, at) == "VERB" and kind_at(tokens, at + 1) == "LINK"
    ):
        at -= 1
    return kind_at(tokens, at) in TERMS | {"WHO", "NUM", "ORD", "CLOCK"} | PLACE_WORDS


def _names_a_thing(tokens: list[Token], at: int, scene: Scene) -> bool:
    at -= kind_at(tokens, at) == "LINK"
    term = tokens[at].term if at >= 0 else None
    listing = scene.listing_of(term.value) if term and term.value else None
    return listing is not None and not listing.people


def _joins_people(tokens: list[Token], at: int, scene: Scene) -> bool:
    """Not so in "has 150 friends", "treats gout", or where the story uses the word of everyone."""
    token = tokens[at]
    if token.stem in scene.story or (token.detail == "kin" and scene.has_kin):
        return False
    if token.stem not in scene.lexicon.social_verbs:
        return not (scene.lexicon.spaced and has(tokens[max(0, at - 3) : at], ("NUM", "MORE", "LESS")))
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
            : next((i for i, t in enumerate(after) if t.kind in CONNECTIVES | VERBS | {"NOT"}), len(after))
        ]
        return not has(rest, RELATIONS | {"VALUE", "NUM", "ORD", "CLOCK"} | PLACE_WORDS)
    if kind_at(after, 0) == "HEAD":
        return False  # 老人
    if kind_at(clause, at - 1) == "ORD":
        return True
    if token.detail == "time" and kind_at(clause, at - 1) == "DIRECT" and token.start == clause[at - 1].start:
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
        after[: next((i for i, t in enumerate(after) if t.kind in ("NUM", "THAN", "AND")), len(after))],
        ("VALUE",),
    )
    rival = any(
        t.kind in COMPARATIVES and t.detail not in (token.detail,) and (not t.weak or token.detail == "rank")
        for t in after[:2]
    )
    return (
        has(before[than:], TERMS | {"NUM", "ORD", "CLOCK", "WHO"} | PLACE_WORDS)
        and not (ground_ahead and any(t.weak for t in after))
        and not rival
    )
