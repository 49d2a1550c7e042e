"""Cuts a sentence into clauses, and a clause into noun phrases.

There is no list of every verb, so the cuts go by the small words. Values with nothing but small words
between them describe one entity; a main verb, a "not" or a relation starts the next phrase.
"""

import itertools
from dataclasses import dataclass, field

from cluegrid.language.lexicon import Lexicon
from cluegrid.reading.text.tokens import (
    BOUNDS,
    CONNECTIVES,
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

OPERATORS = RELATIONS | {"NOT", "SOCIAL", "SAME", "DIFFERENT", "DIRECT", "SOMEWHERE", "AMOUNT"}
PREDICATES = VERBS | OPERATORS
_PAUSES = frozenset({"COMMA", "BRACKET", "COLON"})


@dataclass
class Clause:
    join: str  # to the clause before: "", COMMA, AND, OR, NOR, BUT or STOP
    tokens: list[Token]


@dataclass
class Group:
    """Noun phrases joined by `join`, from token `start` up to `end`."""

    start: int
    end: int
    phrases: list[list[Token]] = field(default_factory=list)  # the terms of each
    join: str = ""


def mark_verbs(tokens: list[Token], lexicon: Lexicon) -> None:
    """Leave as verbs only the main ones; those inside a noun phrase become ASIDE."""
    for at, token in enumerate(tokens):
        if lexicon.head_final:
            if token.kind == "LINK":
                _demote_before_link(tokens, at)
        elif token.kind == "WHO":
            _demote_after_relative(tokens, at, lexicon)
        elif token.kind in ("AUX", "VERB") and _follows_inner_subject(tokens, at):
            _demote_verbs(tokens, at, lexicon)
        elif token.kind == "WORD" and _looks_like_verb(tokens, at, lexicon):
            token.kind = "VERB"
        if token.kind in ("VERB", "SOCIAL") and not lexicon.head_final and _is_modifier(tokens, at, lexicon):
            token.kind = "ASIDE" if token.kind == "VERB" else token.kind


def _demote_before_link(tokens: list[Token], link: int) -> None:
    """In 养猫的人, 养 describes; in 甲住在乙的左边, 住在 is the main verb."""
    verb = link - 1
    while kind_at(tokens, verb) in NOUNS | TERMS | {"FILLER", "PREP", "NUM"}:
        verb -= 1
    if kind_at(tokens, verb) != "VERB" and (kind_at(tokens, verb) != "BE" or verb > 0):
        return
    is_place = tokens[verb].detail == "place"
    first = verb
    while kind_at(tokens, first - 1) == "FILLER" or (
        kind_at(tokens, first - 1) == "VERB" and (tokens[first - 1].detail == "place") == is_place
    ):
        first -= 1
    before = first - 1 - (kind_at(tokens, first - 1) == "NOT")
    has_subject = kind_at(tokens, before) in NOUNS | TERMS | {"LINK", "EITHER"} and has(
        tokens[clause_around(tokens, verb)[0] : first], TERMS
    )
    rest = find(tokens, lambda token: token.kind not in NOUNS | {"LINK", "DIRECT"}, link)
    locates = (
        is_place
        and rest is not None
        and tokens[rest].post
        and not has(tokens[rest + 1 : rest + 2], ("LINK",))
    )
    if verb == link - 1 or not (has_subject or locates):
        for token in tokens[first : verb + 1]:
            token.kind = "FILLER" if token.kind == "FILLER" else "ASIDE"


def _demote_after_relative(tokens: list[Token], relative: int, lexicon: Lexicon) -> None:
    if kind_at(tokens, relative - 1) in _PAUSES:
        return  # ", who …" is a clause of its own
    at = relative + 1
    while kind_at(tokens, at) in NOUNS | TERMS | {"POSS", "DET", "FILLER", "EXACTLY"} and at - relative < 7:
        is_verb = tokens[at].kind == "WORD" and tokens[relative].detail != "whose" and at == relative + 1
        if is_verb and not lexicon.ends(tokens[at].text, "adverb"):
            tokens[at].kind = "ASIDE"
            return
        at += 1
    _demote_verbs(tokens, at, lexicon)


def _follows_inner_subject(tokens: list[Token], at: int) -> bool:
    """As in "the farm Michael will dust"."""
    named = at > 2 and tokens[at - 1].capital and kind_at(tokens, at - 2) in NOUNS
    return named and not tokens[at - 2].capital and has(tokens[at - 3 : at - 1], ("DET",))


def _demote_verbs(tokens: list[Token], at: int, lexicon: Lexicon) -> None:
    while kind_at(tokens, at) in VERBS | {"FILLER", "NOT"}:
        was = tokens[at].kind
        if was in VERBS:
            tokens[at].kind = "ASIDE"
        at += 1
        if (
            was == "VERB"
            and tokens[at - 1].stem not in lexicon.setting("perfect_verbs")
            and not (kind_at(tokens, at) == "VERB" and lexicon.ends(tokens[at].text, "gerund"))
        ):
            break


def _looks_like_verb(tokens: list[Token], at: int, lexicon: Lexicon) -> bool:
    token = tokens[at]
    if kind_at(tokens, at - 1) in ("AUX", "NOT") and not token.capital and kind_at(tokens, at - 2) != "BE":
        return kind_at(tokens, at + 1) in TERMS | {"DET", "PREP"}
    inflected = lexicon.ends(token.text.lower(), "plural", "past")
    after_noun = kind_at(tokens, at - 1) in NOUNS | TERMS | CONNECTIVES | {"FILLER"}
    takes_object = kind_at(tokens, at + 1) in TERMS | {"DET", "AMOUNT", "SOMEWHERE"} or (
        lexicon.ends(token.text, "past") and kind_at(tokens, at + 1) in RELATIONS | {"PREP", "DIRECT"}
    )
    return inflected and after_noun and takes_object and token.stem not in lexicon.units


def _is_modifier(tokens: list[Token], at: int, lexicon: Lexicon) -> bool:
    """The "order" of "Ann's order"; the "built" of "the jet built by Ann"."""
    previous, token = kind_at(tokens, at - 1), tokens[at]
    if previous in ("DET", "POSS", "PREP", "AMOUNT", "ASIDE") and not (
        previous == "ASIDE"
        and kind_at(tokens, at - 2) != "DET"
        and not has(tokens[max(0, at - 3) : at], ("POSS",))
    ):
        return previous != "ASIDE" or not lexicon.ends(token.text, "plural", "past")
    if previous in VERBS | {"NOT"}:
        return False
    start = at
    while start > 0 and tokens[start - 1].kind not in CONNECTIVES | PREDICATES | {"JOIN"}:
        start -= 1
    phrase = tokens[start:at]
    described = has(phrase, ("DET", "HEAD"))
    if lexicon.ends(token.text.lower(), "gerund"):
        return True
    if described and not has(phrase, TERMS) and (start > 0 or has(tokens[at + 1 :], VERBS)):
        return True
    ends_phrase = kind_at(tokens, at + 1) in CONNECTIVES | VERBS | {""}
    return ends_phrase and described and has(phrase, TERMS)


def split_clauses(tokens: list[Token], lexicon: Lexicon) -> list[Clause]:
    """Connectives between noun phrases stay in their clause, as JOIN tokens."""
    parts = _parts(tokens)
    clauses: list[Clause] = []
    for index, (connective, pause, part) in enumerate(parts):
        if clauses and connective and _joins_phrases(clauses[-1].tokens, parts, index, lexicon):
            detail = connective.kind if connective.kind != "COMMA" else ""
            detail = "" if connective.detail == "list" and index + 1 < len(parts) else detail
            clauses[-1].tokens += [
                Token(
                    "JOIN",
                    connective.start,
                    connective.end,
                    connective.text,
                    "",
                    detail,
                    weak=connective.detail == "inclusive",
                ),
                *part,
            ]
        elif (
            clauses
            and connective
            and connective.detail == "noun"
            and not pause
            and has(part, RELATIONS | {"SOCIAL"})
            and not has(clauses[-1].tokens, RELATIONS)
            and kind_at(clauses[-1].tokens, len(clauses[-1].tokens) - 1) in VERBS | {"NOT"}
        ):
            clauses[-1].tokens += [
                Token("PREP", connective.start, connective.end, connective.text, "", "with"),
                *part,
            ]
        else:
            join = connective.kind if connective else ""
            clauses.append(Clause("COMMA" if join in _PAUSES else join, list(part)))
    return clauses


Part = tuple[Token | None, bool, list[Token]]
"""A connective, whether a comma comes with it, and the words up to the next one."""


def _parts(tokens: list[Token]) -> list[Part]:
    parts: list[Part] = []
    connective: Token | None = None
    pause = False
    words: list[Token] = []
    for token in [*tokens, Token("STOP", 0, 0, "", "")]:
        if (
            token.detail == "noun"
            and token.kind == "AND"
            and not has(words, TERMS)
            and (words or connective)
            and not (pause and connective and connective.kind == "COMMA" and parts and _is_bare(parts[-1][2]))
        ):
            token.kind, token.detail = "PREP", "with"  # 和 with nothing before it to join
        if token.kind not in CONNECTIVES:
            words.append(token)
            continue
        if words and not all(word.kind in ("FILLER", "SPAN") for word in words):
            parts.append((connective, pause, words))
            connective, pause = None, False
        words = []
        pause |= token.kind in _PAUSES
        if connective is None or connective.kind in _PAUSES or token.kind in ("OR", "NOR"):
            connective = token
    return parts


def _is_bare(tokens: list[Token]) -> bool:
    return has(tokens, TERMS) and not has(tokens, PREDICATES)


def _opens_phrase(tokens: list[Token]) -> bool:
    first = find(tokens, lambda token: token.kind in TERMS)
    return first is not None and not has(tokens[:first], PREDICATES) and kind_at(tokens, 0) != "WHO"


def _last_phrase(tokens: list[Token]) -> list[Token]:
    joins = [at for at, token in enumerate(tokens) if token.kind == "JOIN"]
    return tokens[joins[-1] + 1 :] if joins else tokens


def _joins_phrases(left: list[Token], parts: list[Part], index: int, lexicon: Lexicon) -> bool:
    connective, pause, right = parts[index]
    assert connective is not None
    if (
        connective.kind not in ("AND", "OR", "NOR", "COMMA")
        or not _opens_phrase(right)
        or not has(left, TERMS)
    ):
        return False
    if connective.kind == "COMMA":
        return _is_in_list(left, parts, index)
    between = find(left, lambda token: token.kind == "BETWEEN" and not token.post)
    if (
        between is not None
        and connective.kind == "AND"
        and not has(left[between:], ("JOIN",))
        and has(left[between:], TERMS)
        and not has(left[:between], ("JOIN",))
    ):
        return True
    if not has(left, PREDICATES) and not has(
        left[find(left, lambda t: t.kind in TERMS) :], ("EITHER", "NEITHER")
    ):
        whole = _one_entity(_last_phrase(left), lexicon)
        if whole or connective.detail != "noun":
            return whole
    if connective.detail in ("noun", "list") or (lexicon.head_final and not pause):
        ends = find(right, lambda token: token.kind in RELATIONS)
        noun_phrase = (
            right[:ends]
            if ends is not None and (right[ends].post or right[ends].weak or connective.detail == "noun")
            else right
        )
        if (
            (connective.detail == "noun" or any(token.detail == "with" for token in left))
            and ends is None
            and sum(t.kind in TERMS for t in right) == 1
            and not has(right, ("NOT", "BE"))
        ):
            noun_phrase = right[: find(right, lambda token: token.kind in PREDICATES)]
        own_relation = ends is not None and any(t.post and t.kind != "BETWEEN" for t in left)
        if (
            not own_relation
            and not has(noun_phrase, PREDICATES)
            and _one_entity(noun_phrase, lexicon)
            and not (pause and ends is not None)
        ):
            return True
    if not _is_bare(right) or not _one_entity(right, lexicon) or has(right[:1], ("NEITHER", "EITHER")):
        return False
    if right[0].kind == "PREP" and has(left, RELATIONS):
        return False
    if index + 1 < len(parts) and (following := parts[index + 1][0]) and following.kind in ("AND", "OR"):
        starts_subject = _opens_phrase(parts[index + 1][2]) and not _is_bare(parts[index + 1][2])
        return not (
            starts_subject
            and not parts[index + 1][1]
            and connective.kind == "AND"
            and (pause or not has(left, ("BETWEEN",)))
        )
    return True


def _one_entity(tokens: list[Token], lexicon: Lexicon) -> bool:
    """False for a clause that has lost its verb: "Bob the cat", 乙第二."""
    terms = [at for at, token in enumerate(tokens) if token.kind in TERMS]
    return all(_is_tight(tokens[a + 1 : b], tokens[b], lexicon) for a, b in itertools.pairwise(terms))


def _is_in_list(left: list[Token], parts: list[Part], index: int) -> bool:
    """Whether a comma is one of those in "A, B and C"."""
    if not has(_last_phrase(left), TERMS):
        return False
    for position in range(index, min(len(parts), index + 61)):
        connective, _, words = parts[position]
        if connective is None or not _opens_phrase(words):
            return False
        if connective.kind in ("AND", "OR", "NOR"):
            return _is_bare(words) or not has(left, PREDICATES)
        if (
            connective.kind != "COMMA"
            or not _is_bare(words)
            or (sum(t.kind in TERMS for t in words) > 1 and not has(words, ("ASIDE", "PREP", "POSS")))
        ):
            return False
    return False


def _is_tight(gap: list[Token], term: Token, lexicon: Lexicon) -> bool:
    if has(gap, PREDICATES | {"EITHER", "NEITHER"}):
        return False
    if lexicon.head_final:
        joins_people = any(token.detail == "with" for token in gap) and not has(gap[-1:], ("LINK",))
        has_unknown_verb = (
            has(gap, ("WORD",)) and not has(gap, ("LINK", "NOUN", "ASIDE", "HEAD")) and len(gap) > 1
        )
        return not (joins_people or has_unknown_verb) and (
            term.kind != "PLACE" or has(gap, ("LINK", "ASIDE"))
        )
    if not gap:
        return term.kind != "PLACE"
    return not all(token.kind in ("DET", "FILLER") or token.kind in BOUNDS for token in gap)


def groups_in(tokens: list[Token], lexicon: Lexicon) -> list[Group]:
    groups: list[Group] = []
    for at, token in enumerate(tokens):
        if token.kind not in TERMS:
            continue
        gap = tokens[groups[-1].end : at] if groups else []
        joins = [each for each in gap if each.kind == "JOIN"]
        if joins:
            groups[-1].phrases.append([token])
            groups[-1].join = joins[-1].detail or groups[-1].join or "AND"
        elif groups and _is_tight(gap, token, lexicon):
            groups[-1].phrases[-1].append(token)
        else:
            groups.append(Group(at, at, [[token]]))
        groups[-1].end = at + 1
    return groups
