"""The logic of a sentence: conditions, pairs, counts and the connectives between its clauses."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from math import prod

from cluegrid.model.builders import all_of, any_of, exactly, implies
from cluegrid.model.clues import Clue, Count, Same
from cluegrid.reading.grammar.clauses import Said, claim_of
from cluegrid.reading.grammar.describing import DescriptionReader
from cluegrid.reading.grammar.phrases import PREDICATES, Clause, mark_verbs, split_clauses
from cluegrid.reading.grammar.places import with_terms
from cluegrid.reading.grammar.relating import RelationReader
from cluegrid.reading.grammar.relations import link_in
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import Ambiguous, Entity, NotUnderstoodError, Term
from cluegrid.reading.text.tokens import (
    BOUNDS,
    COMPARATIVES,
    CONNECTIVES,
    NOUNS,
    TERMS,
    VERBS,
    Token,
    clause_around,
    find,
    has,
    kind_at,
    split,
)

_MOST_READINGS = 8
_CONDITIONS = ("IF", "ONLY_IF", "IFF", "UNLESS")


@dataclass
class Reading:
    """One fact for each thing said. `dropped` if some part was about nothing in the grid."""

    facts: list[Clue] = field(default_factory=list)
    dropped: bool = False

    def add(self, other: "Reading") -> None:
        self.facts += other.facts
        self.dropped |= other.dropped

    def whole(self) -> Clue:
        """As one clue, where a part left out would change the meaning of the rest."""
        if self.dropped or not self.facts:
            raise NotUnderstoodError("unread_other_side")
        return all_of(*self.facts)


def read_sentence(source: list[Token], scene: Scene) -> Reading:
    choices = [scene.frames.narrow(source, at) or (None,) for at in range(len(source))]
    if not 1 < prod(map(len, choices)) <= _MOST_READINGS:
        return _read_plainly(source, scene)
    # Nothing says which category a word is in. That one of the readings holds is still sure.
    readings = []
    for chosen in product(*choices):
        tokens = [
            replace(t, candidates=(value,)) if value else t for t, value in zip(source, chosen, strict=True)
        ]
        with suppress(NotUnderstoodError):
            readings.append(_read_plainly(tokens, scene).whole())
    if not readings:
        return _read_plainly(source, scene)
    scene.unsure = True
    return Reading([any_of(*readings)])


def _read_plainly(source: list[Token], scene: Scene) -> Reading:
    reading = Reading()
    opinion = find(source, lambda token: token.kind in ("THINK", "KNOW"))
    if opinion is not None and kind_at(source, opinion - 1) != "BE":  # "is believed to be" states it
        if sum(token.kind == "VALUE" for token in source[opinion:]) < 2:
            return Reading(dropped=True)
        if source[opinion].kind == "THINK":
            raise NotUnderstoodError("unread_word", source[opinion].text)
        source = source[opinion + 1 :]
    tokens = with_terms(source, scene)
    for at, token in enumerate(tokens):
        if (
            token.kind == "STOP"
            and kind_at(tokens, at + 1) in ("AND", "OR", "NOR", "THEN")
            and not (
                scene.lexicon.head_final
                and kind_at(tokens, at + 1) == "OR"
                and has(tokens[at + 2 :], ("OR",))
            )
        ):
            token.kind = "COMMA"
    for part in split(tokens, {"STOP"}):
        part = _with_alternatives(_without_reason(part, scene))
        mark_verbs(part, scene.lexicon)
        said = _conditional(part, scene)
        neither = next((token for token in part if token.kind == "NEITHER"), None)
        if neither and said.facts and all(isinstance(fact, Same) for fact in said.facts):
            raise NotUnderstoodError("unread_word", neither.text)
        reading.add(said)
    return reading


def _without_reason(tokens: list[Token], scene: Scene) -> list[Token]:
    """In "it is shut on Monday, so she goes another day", only what follows "so" is a clue."""
    at = find(tokens, lambda token: token.detail == "therefore")
    if at is None or sum(token.kind in TERMS for token in tokens[at:]) < 2 or has(tokens[at:], ("PRONOUN",)):
        return tokens
    scene.unsure = True
    return tokens[at + 1 :]


def _with_alternatives(tokens: list[Token]) -> list[Token]:
    """Rewrite 要么…要么, 或者…或者 and 不是…就是 as either … or."""
    for at, token in enumerate(tokens):  # "directly before or after" is "next to"
        other = at + 2 + (kind_at(tokens, at + 2) == "DIRECT")
        if (
            token.kind in COMPARATIVES
            and kind_at(tokens, at + 1) == "OR"
            and kind_at(tokens, other) in COMPARATIVES
            and tokens[other].sign != token.sign
        ):
            tokens[other].kind = "APART" if has(tokens, ("AMOUNT",)) else "NEXT"
            tokens[other].post |= token.post
            for word in (*tokens[at:other], *(t for t in tokens[other : other + 2] if t.kind == "THAN")):
                word.kind = "FILLER"
    eithers = [token for token in tokens if token.kind == "EITHER"]
    if len(eithers) > 1 and not has(tokens, ("OR",)):
        for token in eithers[1:]:
            token.kind = "OR"
    ors = [at for at, token in enumerate(tokens) if token.kind == "OR"]
    if (
        len(ors) > 1
        and sum(t.kind in TERMS for t in tokens[: ors[0]]) < 2
        and kind_at(tokens, ors[0] + 1) in VERBS | TERMS
        and (not has(tokens[: ors[0]], TERMS) or kind_at(tokens, ors[0] + 1) in VERBS)
    ):
        tokens[ors[0]].kind = "FILLER"
    if not has(tokens, _CONDITIONS):
        for at, token in enumerate(tokens):
            denial = next(
                (
                    t
                    for i, t in reversed([*enumerate(tokens[:at])])
                    if t.kind == "NOT" and kind_at(tokens, i + 1) in VERBS
                ),
                None,
            )
            if (
                token.kind == "THEN"
                and token.weak
                and denial
                and kind_at(tokens, at + 1) in VERBS
                and (
                    kind_at(tokens, at - 1) == "COMMA" or denial in tokens[clause_around(tokens, at)[0] : at]
                )
            ):
                denial.kind, token.kind = "FILLER", "OR"
    return tokens


def _conditional(tokens: list[Token], scene: Scene) -> Reading:
    if (tokens[0].kind == "DENY" or tokens[0].detail == "deny") and len(tokens) > 1:
        return Reading([~_conditional(tokens[1:], scene).whole()])
    at = find(
        tokens,
        lambda t: t.kind in _CONDITIONS and not (t.weak and not any(u.detail == "only" for u in tokens)),
    )
    if at is None:
        return _counted(tokens, scene) or _clauses(tokens, scene)
    word, before, after = tokens[at].kind, tokens[:at], tokens[at + 1 :]
    reading = Reading()
    then = find(after, lambda token: token.kind == "THEN")
    leads = then is not None or sum(token.kind in TERMS for token in before) < 2
    if leads:
        condition, consequence = _cut_at_then(after, then)
        pause = max((i for i, token in enumerate(before) if token.kind in CONNECTIVES), default=-1)
        if has(before[: pause + 1], TERMS) and has(before[: pause + 1], PREDICATES):
            reading, before = _conditional(before[:pause], scene), before[pause + 1 :]
        condition = before + condition
        first, said = _whole(condition, scene, None)
        second, _ = _whole(consequence, scene, said)
    else:
        second, said = _whole(before, scene, None)
        first, _ = _whole(after, scene, said)
    only = then is not None and after[then].detail == "only"
    if word == "IFF":
        reading.facts.append(exactly(1, first, ~second))
    elif word == "ONLY_IF" or only:
        reading.facts.append(implies(second, first))
    elif word == "IF" and then is not None and after[then].detail == "else":
        raise NotUnderstoodError("unread_word", after[then].text)
    else:
        reading.facts.append(implies(~first if word == "UNLESS" else first, second))
    return reading


def _cut_at_then(tokens: list[Token], then: int | None) -> tuple[list[Token], list[Token]]:
    commas = [
        at
        for at, token in enumerate(tokens[:then])
        if token.kind == "COMMA" and kind_at(tokens, at + 1) not in CONNECTIVES
    ]
    if then is not None and not (tokens[then].weak and commas):
        return tokens[:then], tokens[then + 1 :]
    if not commas:
        raise NotUnderstoodError()
    cut = commas[0] if then is None else commas[-1]
    return tokens[:cut], [token for at, token in enumerate(tokens) if at > cut and at != then]


def _whole(tokens: list[Token], scene: Scene, previous: Said | None) -> tuple[Clue, Said | None]:
    if counted := _counted(tokens, scene):
        return counted.whole(), None
    reading, last = _joined(split_clauses(tokens, scene.lexicon), scene, previous)
    return reading.whole(), last


def _clauses(tokens: list[Token], scene: Scene) -> Reading:
    return _joined(split_clauses(tokens, scene.lexicon), scene, None)[0]


def _joined(clauses: list[Clause], scene: Scene, previous: Said | None) -> tuple[Reading, Said | None]:
    reading = Reading()
    waiting: list[Said] = []
    options: list[Clue] = []  # of the "or" in hand
    either = exclusive = inclusive = False

    def close_options() -> None:
        if len(options) == 1:
            reading.facts.append(options[0])
        elif options:
            some, one = any_of(*options), exactly(1, *options)
            reading.facts.append(
                one if exclusive else Ambiguous("exclusive", some, one) if either and not inclusive else some
            )
        options.clear()

    for clause in _with_afterwords(clauses):
        said = _read_clause(clause, previous, scene)
        some = previous.subject.entities if previous and previous.subject and previous.is_selection else []
        if 1 < len(some) < scene.grid.size and any(token.detail == "extreme" for token in clause.tokens):
            raise NotUnderstoodError("unread_scale")  # of these three, Ann is the oldest
        if said.subject and waiting:
            reading.facts += [claim_of(said.subject, each.predicate) for each in waiting if each.predicate]
            waiting = []
        if said.waiting:
            waiting.append(said)
        else:
            reading.dropped |= said.dropped
        alternative = clause.join == "OR" and not (
            said.negated and previous and previous.negated and not has(clause.tokens, ("NOT",))
        )
        if alternative and (said.claim is None or not options):
            raise NotUnderstoodError("unread_other_side")
        if not alternative:
            close_options()
            either, exclusive, inclusive = has(clause.tokens, ("EITHER",)), False, False
        exclusive |= has(clause.tokens, ("EXCLUSIVE",)) or (
            either and alternative and not has(clause.tokens[:1], TERMS | {"DET"})
        )
        inclusive |= has(clause.tokens, ("INCLUSIVE",))
        exclusive &= not inclusive
        if said.claim is not None:
            options.append(all_of(said.claim, *said.granted))
        elif said.granted:
            reading.facts.append(all_of(*said.granted))
        previous = said if not said.waiting else previous
    close_options()
    if any(not said.dropped for said in waiting):
        raise NotUnderstoodError("unread_other_side")
    reading.dropped |= bool(waiting)
    return reading, previous


def _read_clause(clause: Clause, previous: Said | None, scene: Scene) -> Said:
    link = link_in(clause.tokens, scene)
    return (RelationReader if link else DescriptionReader)(clause, link, previous, scene).read()


def _with_afterwords(clauses: list[Clause]) -> list[Clause]:
    """ ", in that order" and "(not necessarily adjacent)" belong to the clause before them."""
    kept: list[Clause] = []
    qualifiers = {"SOMEWHERE", "RESPECTIVELY", "INCLUSIVE", "EXCLUSIVE"}
    for clause in clauses:
        kinds = {token.kind for token in clause.tokens}
        if kept and kinds & qualifiers and not kinds & (TERMS - {"THEY", "PRONOUN"}) and not kinds & {"NOT"}:
            kept[-1].tokens += [token for token in clause.tokens if token.kind in qualifiers]
        elif (
            not kept
            and clause is not clauses[-1]
            and not kinds & (TERMS | {"NOT", "DIRECT", "LOGIC", "AMOUNT"})
        ):
            continue  # an opening such as "after the race"
        elif kept and kinds >= {"NOT", "DIRECT"} and kinds <= {"NOT", "DIRECT", "FILLER"}:
            relation = [replace(t) for t in kept[-1].tokens if t.kind in ("MORE", "LESS")]
            for token in relation:
                token.post = False
            kept.append(Clause(clause.join, clause.tokens + relation))
        else:
            kept.append(clause)
    return kept


def _counted(tokens: list[Token], scene: Scene) -> Reading | None:
    """Of A and B, one is … and the other …; exactly one of A, B and C is …."""
    marks = [at for at in range(len(tokens)) if _is_count_word(tokens, at, scene)]
    if not marks:
        return None
    first = marks[0]
    if (
        tokens[first].kind == "NUM"
        and kind_at(tokens, first + 1) == "PREP"
        and tokens[first + 1].detail == "of"
        and not has(tokens[:first], TERMS)
    ):
        end = find(tokens, lambda token: token.kind in PREDICATES, first)
        if end is None:
            return None
        group = tokens[first + 2 : end]
        marks = [first, *(at for at in marks if at > end)]
        bodies = [
            tokens[a:b]
            for a, b in zip([end, *(m + 1 for m in marks[1:])], [*marks[1:], len(tokens)], strict=True)
        ]
    else:
        group = tokens[:first]
        bodies = [tokens[a + 1 : b] for a, b in zip(marks, [*marks[1:], len(tokens)], strict=True)]
    members = _members(group, scene)
    if len(members) < 2 or not all(has(body, TERMS) for body in bodies):
        return None
    granted = scene.distinct(members) + [fact for member in members for fact in scene.facts_of(member)]
    claims = [[_said_of(member, body, scene) for member in members] for body in bodies]
    if len(bodies) == 1:
        count = int(tokens[first].number)
        bound = {token.kind for token in tokens[max(0, first - 3) : first]} & BOUNDS
        low, high = ((0 if "AT_MOST" in bound else count), (len(members) if "AT_LEAST" in bound else count))
        return Reading([all_of(Count(low, max(low, high), tuple(claims[0])), *granted)])
    if len(bodies) > len(members) or len(members) > 5 or any(tokens[at].number > 1 for at in marks):
        raise NotUnderstoodError()
    orders = permutations(range(len(members)), len(bodies))
    ways = [all_of(*(claim[at] for claim, at in zip(claims, order, strict=True))) for order in orders]
    return Reading([all_of(any_of(*ways), *granted, *_owned_apart(claims, members[0], scene))])


def _owned_apart(claims: list[list[Clue]], member: Entity, scene: Scene) -> list[Clue]:
    """What "one" has and what "the other" has are two entities too: a person marks that at once."""
    owned = [
        claim.b if claim.a == member[0].value else claim.a
        for claim, *_ in claims
        if isinstance(claim, Same) and member[0].value in (claim.a, claim.b)
    ]
    return scene.distinct([(Term(value),) for value in owned])


def _is_count_word(tokens: list[Token], at: int, scene: Scene) -> bool:
    token = tokens[at]
    if token.kind == "OTHER":
        return True
    if token.kind != "NUM" or token.unit or token.text.isdigit():
        return False
    back = at - 1
    while kind_at(tokens, back) in BOUNDS | {"FILLER", "ONLY_IF"} or (
        kind_at(tokens, back) == "VERB"
        and scene.lexicon.head_final
        and back == at - 1
        and tokens[back].detail == "there"
    ):
        back -= 1
    opens = kind_at(tokens, back) in CONNECTIVES | {""} or tokens[back].detail == "of"
    if scene.lexicon.spaced:
        return (opens and tokens[back].detail != "of") or (
            token.number == 1 and kind_at(tokens, at + 1) in VERBS and has(tokens[at:], ("OTHER",))
        )
    in_group = has(tokens[:at], ("AND", "THEY")) and not has(tokens[: back + 1], VERBS | {"NOT"})
    bounded = has(tokens[back + 1 : at], BOUNDS | {"ONLY_IF"})
    return (opens or in_group) and (token.number == 1 or bounded)


def _members(tokens: list[Token], scene: Scene) -> list[Entity]:
    if has(tokens, ("NOT", "OR")):
        return []
    members = []
    for phrase in split(tokens, CONNECTIVES):
        if terms := [token.term for token in phrase if token.term]:
            members.append(tuple(terms))
    if not members and has(tokens, ("THEY",)):
        return scene.memory.pair
    return members


def _said_of(member: Entity, body: list[Token], scene: Scene) -> Clue:
    words = [replace(token) for token in body]
    while words and (words[-1].kind in CONNECTIVES | BOUNDS):
        words.pop()
    while words and words[0].kind in NOUNS | {"THEY"}:
        words.pop(0)
    subject = [Token("VALUE", 0, 0, "", "", term=term) for term in member[:1]]
    verb = [] if kind_at(words, 0) in PREDICATES else [Token("BE", 0, 0, "", "")]
    if kind_at(words, 0) == "ASIDE":
        words[0].kind = "VERB"
    return _clauses(subject + verb + words, scene).whole()
