"""Makes statements of subjects and predicates."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, permutations

from cluegrid.model.builders import all_of, any_of, exactly
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Not, Same, compares, conjuncts
from cluegrid.model.forms import Linear, Place, Sum
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics import places
from cluegrid.reading.semantics.entities import (
    Notes,
    about,
    anchor,
    denied,
    depth_of,
    is_about_sex,
    is_known,
    mentions,
    quantified,
    renamed,
)
from cluegrid.reading.semantics.parts import (
    HIS,
    IDLE,
    PRONOUN,
    Ambiguous,
    Amount,
    Claim,
    Denial,
    Group,
    Manner,
    Object,
    Part,
    Range,
    Relation,
    Saying,
    Sense,
    Who,
    unknown_word,
)
from cluegrid.reading.semantics.predicates import Telling, distinct, joined, unknown_words
from cluegrid.reading.semantics.scene import Scene

_ORDERS = ("respectively", "any order", "reversed")


def stated(scene: Scene, subject: Who | Group, predicate: Part) -> Claim:
    notes = Notes()
    clue = said_of(scene, subject, predicate, notes)
    named = [subject] if isinstance(subject, Who) else [m for m in subject.members if isinstance(m, Who)]
    known = [who.values[0] for who in named if who.values] + notes.others
    first = known[0] if known and named and named[0].values else None
    is_linked = (
        isinstance(subject, Who)
        and subject.indefinite
        and all(map(is_about_sex, subject.tests))
        and not isinstance(predicate, Denial)
    )
    if first is None and is_linked and len(known) == 1 and not notes.grounds and known[0] in scene.owners:
        first = None if scene.owners[known[0]].people else known[0]  # "a woman had the torch, and she …"
    claim = Claim(
        clue, tuple(notes.given), tuple(notes.guesses), first, known[1] if known[1:] else None, predicate
    )
    things = [value for value in known if value in scene.owners and not scene.owners[value].people]
    claim.thing = things[0] if len(things) == 1 or things[:1] == [first] else None
    claim.is_plural = isinstance(subject, Group)
    claim.has_rival = any(
        value in scene.owners and scene.owners[value].people == "name" for value in notes.others
    )
    earlier = notes.grounds if any(map(is_known, notes.grounds)) else notes.others
    if is_known(first) and len({*filter(is_known, earlier)}) == 1 and is_known(earlier[0]):
        claim = resolved(claim, PRONOUN, earlier[0])  # "left of Cy, but not next to him"
    if first is not None and first != HIS and isinstance(subject, Who):
        return resolved(claim, HIS, first)
    return claim


def said_of(scene: Scene, subject: Who | Group, predicate: Part, notes: Notes) -> Clue:
    if isinstance(subject, Group):
        return _said_of_group(scene, subject, predicate, notes)
    if subject.is_idle:  # it may still take things for granted: "the dog that chased Ann's cat"
        about(scene, subject, lambda _: IDLE, notes)
        return _said_of_a_stranger(scene, subject, predicate, notes)
    return about(scene, subject, lambda value: Telling(scene, subject, value, notes).part(predicate), notes)


def _said_of_a_stranger(scene: Scene, subject: Who, predicate: Part, notes: Notes) -> Clue:
    """ "A boy in a cap has the cat" says nothing; "someone has the cat and the Ford" does."""
    if isinstance(predicate, Denial) and not (subject.words or subject.indefinite or subject.person):
        said = _said_of_a_stranger(scene, subject, predicate.predicate, notes)  # "they didn't … on Monday"
        return said if said is IDLE else denied(said)
    said = quantified(
        scene, "some", 0, (), lambda value: Telling(scene, subject, value, notes).part(predicate), notes
    )
    is_someone = subject.indefinite or not subject.words
    is_plain = said is not IDLE and not depth_of(said) and bool(conjuncts(said))
    if is_plain and not is_someone:
        notes.guesses.append(("aside", subject.words[-1]))
    return said if is_plain else IDLE


def _said_of_group(scene: Scene, group: Group, predicate: Part, notes: Notes) -> Clue:
    members = [member for member in group.members if isinstance(member, Who)]
    if len(members) < len(group.members):
        raise UnclearError("unread_relation")
    if group.kind == "only":
        said = [said_of(scene, member, predicate, notes) for member in members]
        if all(_picks_one(clue) for clue in said):
            return all_of(*said)
        return all_of(*said, counted(scene, Amount((len(members),)), Who(person=True), predicate, notes))
    inner = positive(predicate)
    parts = inner.parts if isinstance(inner, Saying) else (predicate,)
    are_one = any(isinstance(part, Relation) and part.kind == "same" for part in parts)
    is_couple = scene.has_partners and all(m.is_name for m in members) and all(map(_is_idle, parts))
    are_apart = isinstance(predicate, Saying) and any(
        isinstance(part, Relation) and part.kind in ("next", "gap", "opposite") and part.ground is None
        for part in parts
    )
    if group.kind in ("and", "neither", "not all") and not (are_one or are_apart or is_couple):
        notes.given += distinct(scene, members)
    if group.kind == "and" and (together := _collective(scene, members, predicate, notes)) is not None:
        return together
    if group.kind == "neither":
        return joined("and", [said_of(scene, member, Denial(predicate), notes) for member in members])
    clues = [said_of(scene, member, predicate, notes) for member in members]
    if group.kind == "either":
        return Ambiguous("exclusive", any_of(*clues), exactly(1, *clues))
    return joined(group.kind, clues)


def _picks_one(clue: Clue) -> bool:
    return isinstance(clue, Same) or (isinstance(clue, At) and len(clue.ranks) == 1)


def _collective(scene: Scene, members: list[Who], predicate: Part, notes: Notes) -> Clue | None:
    """What is said of several together; None if it is said of each."""
    if isinstance(predicate, Denial):
        said = _collective(scene, members, predicate.predicate, notes)
        return None if said is None else denied(said)
    if isinstance(predicate, Group) and predicate.kind == "and":
        parts = [_collective(scene, members, part, notes) for part in predicate.members]
        each = Group("and", tuple(members))
        whole = [
            _each(scene, each, p, notes) if c is None else c
            for c, p in zip(parts, predicate.members, strict=True)
        ]
        return joined("and", whole)
    if not isinstance(predicate, Saying):
        return None
    manners = {part.kind for part in predicate.parts if isinstance(part, Manner)} - {"aside"}
    rest = [part for part in predicate.parts if not (isinstance(part, Manner) and part.kind in manners)]
    if "each" in manners:
        return _each(scene, Group("and", tuple(members)), Saying(predicate.verbs, tuple(rest)), notes)
    if "different" in manners:
        _values(members, notes)
        if any(
            isinstance(part, Manner) and part.count not in (None, len(members)) for part in predicate.parts
        ):
            raise UnclearError("unread_relation")
        notes.guesses += unknown_words(scene, rest)
        return all_of(*distinct(scene, members)) if all(_is_idle(part) for part in rest) else None
    if Manner("together", "together") in predicate.parts and all(map(_is_idle, rest)):
        return IDLE
    if "together" in manners:
        return _total(scene, members, predicate, [part for part in rest if not _is_idle(part)], notes)
    for at, part in enumerate(rest):
        if isinstance(part, Relation) and part.ground is None and len(members) == 2:
            saying = Saying(predicate.verbs, (*rest[:at], replace(part, ground=members[1]), *rest[at + 1 :]))
            return said_of(scene, members[0], saying, notes) if part.kind != "beyond" else None
        listed = part.who if isinstance(part, Object) else part
        if isinstance(listed, Group) and listed.kind == "and" and len(listed.members) == len(members):
            sayings: list[Part] = [
                Saying(
                    predicate.verbs,
                    (
                        *rest[:at],
                        replace(part, who=each) if isinstance(part, Object) else each,
                        *rest[at + 1 :],
                    ),
                )
                for each in listed.members
            ]
            return matched(scene, members, sayings, next((m for m in manners if m in _ORDERS), ""), notes)
    return None


def _each(scene: Scene, group: Group, predicate: Part, notes: Notes) -> Clue:
    return joined(
        "and", [said_of(scene, who, predicate, notes) for who in group.members if isinstance(who, Who)]
    )


def _is_idle(part: Part) -> bool:
    who = part.who if isinstance(part, Object) else part
    return (isinstance(who, Who) and who.is_idle) or (isinstance(who, Manner) and who.kind == "aside")


def _values(members: list[Who], notes: Notes) -> list[Ref]:
    if not all(member.values for member in members):
        raise UnclearError("unread_other_side")
    return [anchor(member, notes) for member in members]


def _total(scene: Scene, members: list[Who], saying: Saying, parts: list[Part], notes: Notes) -> Clue:
    parts = [part.who if isinstance(part, Object) else part for part in parts]
    if len(parts) != 1 or not isinstance(parts[0], Range):
        raise UnclearError("unread_relation")
    words = tuple(word for member in members for word in member.words)
    part = parts[0] if parts[0].amount.unit or parts[0].words else replace(parts[0], words=("",))
    axis = places.range_axis(scene, part, notes, saying.verbs, words)
    return places.summed(scene, _values(members, notes), part.amount, axis)


def matched(scene: Scene, members: list[Who], predicates: list[Part], order: str, notes: Notes) -> Clue:
    """Each member has one of the predicates."""
    if len(members) != len(predicates) or len(members) > 5:
        raise UnclearError("unread_relation")
    table = [[said_of(scene, member, predicate, notes) for predicate in predicates] for member in members]
    if all(isinstance(clue, Not) or clue is IDLE for row in table for clue in row):  # they met the other two
        return joined("and", [clue for row in table for clue in row])
    ways = [
        all_of(*(row[at] for row, at in zip(table, way, strict=True)))
        for way in permutations(range(len(members)))
    ]
    notes.given += distinct(scene, members)
    if order in ("respectively", "reversed"):
        return ways[0] if order == "respectively" else ways[-1] if len(members) == 2 else any_of(*ways[1:])
    notes.given += distinct(scene, [Who((clue.b,)) for clue in table[0] if isinstance(clue, Same)])
    return any_of(*ways) if order else Ambiguous("respectively", any_of(*ways), ways[0])


def one_each(scene: Scene, group: Group, *predicates: Part) -> Claim | None:
    """ "Of A and B, one … and the other …"."""
    members, notes = [member for member in group.members if isinstance(member, Who)], Notes()
    if group.kind != "and" or len(members) != len(predicates):
        return None
    clue = matched(scene, members, [*predicates], "any order", notes)
    return Claim(clue, tuple(notes.given), tuple(notes.guesses))


def extreme(
    scene: Scene, group: Group, sense: Sense, predicate: Part | None, named: Who | None = None
) -> Claim | None:
    """ "Of A and B, the younger …"; or, with one of them `named`, "of A and B, A is the younger"."""
    members, notes = [member for member in group.members if isinstance(member, Who)], Notes()
    values = _values(members, notes)
    if group.kind != "and" or (named and named.values[:1] not in [(value,) for value in values]):
        return None
    cases = []
    for member in [named] if named else members:
        others = Group(
            "and", tuple(Who((value,), person=True) for value in values if value != member.values[0])
        )
        leads = said_of(scene, member, Relation("beyond", sense, others, reach="somewhere"), notes)
        cases.append(leads if predicate is None else all_of(leads, said_of(scene, member, predicate, notes)))
    return Claim(any_of(*cases), (*notes.given, *distinct(scene, members)), tuple(notes.guesses))


def counted(scene: Scene, amount: Amount, noun: Who, predicate: Part, notes: Notes) -> Clue:
    """So many entities, as in "two people live left of Ann" and "nobody is between Ann and Bob"."""
    saying = predicate if isinstance(predicate, Saying) else Saying((), (predicate,))
    parts = [part for part in saying.parts if not _is_idle(part)]
    notes.guesses += unknown_words(scene, saying.parts)
    notes.guesses += [unknown_word((verb,)) for verb in saying.verbs if verb not in scene.frames[POSITION]]
    if noun.values:
        raise UnclearError("unread_relation")
    if (
        len(parts) == 1
        and isinstance(relation := parts[0], Relation)
        and not noun.tests
        and not relation.amount
    ):
        if relation.kind == "between" and isinstance(relation.ground, Group) and relation.reach != "directly":
            gap = Relation("gap", Sense("order", 1, noun.words), amount=amount)
            return said_of(scene, relation.ground, Saying(saying.verbs, (gap,)), notes)
        if relation.kind == "beyond" and isinstance(relation.ground, Who) and relation.reach != "directly":
            bearing = places.bearing_of(scene, relation.sense, None, notes, saying.verbs, noun.words)
            if bearing.axis.numbers and not (bearing.axis.name == POSITION and scene.setting.is_circle):
                counts = [n for n in range(scene.size) if compares(n, amount.bound, amount.numbers)]
                ranks = [scene.size - n if bearing.sign > 0 else n + 1 for n in counts]
                return about(
                    scene, relation.ground, lambda value: places.at_ranks(value, ranks, bearing.axis), notes
                )
    counts = [n for n in range(scene.size + 1) if compares(n, amount.bound, amount.numbers)]

    def so_many(count: int) -> Clue:
        def test(value: Ref) -> Clue:
            return Telling(scene, noun, value, notes).part(predicate)

        return quantified(scene, "exactly" if count else "no", count, noun.tests, test, notes)

    if not counts:
        raise UnclearError("unread_relation")
    return joined("or", [*map(so_many, counts)])


def count_claim(scene: Scene, amount: Amount, noun: Who, predicate: Part) -> Claim:
    notes = Notes()
    clue = counted(scene, amount, noun, predicate, notes)
    return Claim(clue, tuple(notes.given), tuple(notes.guesses))


def resolved(claim: Claim, pronoun: Ref, value: Ref) -> Claim:
    if not (mentions(claim.clue, pronoun) or any(mentions(each, pronoun) for each in claim.given)):
        return claim

    def each(clues: tuple[Clue, ...]) -> tuple[Clue, ...]:
        return tuple(renamed(clue, pronoun, value) for clue in clues)

    subject = value if claim.subject == pronoun else claim.subject
    return replace(
        claim,
        clue=renamed(claim.clue, pronoun, value),
        given=each(claim.given),
        pieces=each(claim.pieces),
        subject=subject,
    )


def positive(predicate: "Part | None") -> "Part | None":
    return predicate.predicate if isinstance(predicate, Denial) else predicate


def in_order(scene: Scene, first: Sense, group: Group) -> Claim | None:
    """ "From oldest to youngest: Ann, Bob, Cy"."""
    members, notes = [member for member in group.members if isinstance(member, Who)], Notes()
    if group.kind != "and" or len(members) < max(3, len(group.members)):
        return None
    clues = [
        said_of(scene, a, Relation("beyond", first, b, reach="somewhere"), notes)
        for a, b in pairwise(members)
    ]
    return Claim(all_of(*clues), tuple(notes.given), tuple(notes.guesses))


def as_many(scene: Scene, factor: Number, first: Relation, second: Relation) -> Claim | None:
    """ "(Twice) as many are ahead of Ann as behind Bob"."""
    notes, terms, constant = Notes(), [], Fraction(0)
    for relation, weight in ((first, 1), (second, -factor)):
        ground = relation.ground
        if relation.kind != "beyond" or relation.amount or not (isinstance(ground, Who) and ground.values):
            return None
        bearing = places.bearing_of(scene, relation.sense, None, notes)
        if bearing.axis.name != POSITION or scene.setting.is_circle:
            return None
        terms.append((Place(anchor(ground, notes), POSITION), -bearing.sign * weight))
        constant += weight * (scene.size if bearing.sign > 0 else -1)
    clue = Linear(Sum(tuple(terms), exact(constant)), "in", (0,))
    return Claim(clue, tuple(notes.given), tuple(notes.guesses))
