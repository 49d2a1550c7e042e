"""Joins statements, and settles what the later one leaves unsaid."""

from collections.abc import Callable
from dataclasses import replace

from cluegrid.model.builders import all_of, exactly, iff, implies
from cluegrid.model.clues import Clue
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.entities import (
    denied,
    is_known,
    values_of,
)
from cluegrid.reading.semantics.parts import (
    FORMER,
    HIS,
    IDLE,
    LATTER,
    PRONOUN,
    THAT,
    Ambiguous,
    Claim,
    Denial,
    Group,
    GroupKind,
    Part,
    Relation,
    Saying,
    Sense,
    Who,
)
from cluegrid.reading.semantics.predicates import distinct, joined
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import positive, resolved, stated


def after(first: Claim, second: Claim) -> Claim:
    """The second, with its pronouns pointing into the first."""
    for pronoun, value in (
        (PRONOUN, first.subject),
        (HIS, first.subject),
        (FORMER, first.subject),
        (LATTER, first.other),
        (THAT, first.thing),
    ):
        is_of_a_pair = pronoun in (FORMER, LATTER) and first.subject in (FORMER, LATTER)
        if value is not None and not is_of_a_pair and not (pronoun in (PRONOUN, HIS) and first.is_plural):
            found = resolved(second, pronoun, value)
            if found is not second and pronoun in (PRONOUN, HIS) and first.has_rival:
                found.guesses += (("pronoun", ""),)
            second = found
    return second


def linked(join: Callable[[Clue, Clue], Clue], first: Claim, second: Claim, is_and: bool = False) -> Claim:
    second = after(first, second)
    pieces = (first.pieces or (first.clue,)) + (second.pieces or (second.clue,)) if is_and else ()
    subject = first if second.subject is None else second
    unsaid = [
        each for each in (first, second) if each.clue is IDLE and not each.given and is_known(each.subject)
    ]
    return replace(
        subject,
        clue=join(first.clue, second.clue),
        given=first.given + second.given,
        guesses=first.guesses + second.guesses + (("aside", ""),) * len(unsaid),
        predicate=second.predicate or first.predicate,
        pieces=pieces,
    )


def both(scene: Scene, first: Claim, second: Claim) -> Claim:
    return linked(all_of, first, second, is_and=True)


def either(scene: Scene, first: Claim, second: Claim, kind: GroupKind = "or") -> Claim:
    """`kind` is "or"; "either", which may mean not both; or "one", which does."""

    def join(a: Clue, b: Clue) -> Clue:
        return Ambiguous("exclusive", a | b, exactly(1, a, b)) if kind == "either" else joined(kind, [a, b])

    return linked(join, first, second)


def conditional(scene: Scene, condition: Claim, consequence: Claim) -> Claim:
    return linked(lambda a, b: implies(_firm(a), b), condition, consequence)


def provided(scene: Scene, consequence: Claim, condition: Claim) -> Claim:
    return linked(lambda b, a: implies(_firm(a), b), consequence, condition)


def equivalent(scene: Scene, first: Claim, second: Claim) -> Claim:
    return linked(lambda a, b: iff(_firm(a), _firm(b)), first, second)


def needing(scene: Scene, condition: Claim, claim: Claim) -> Claim:
    """ "Only if …, then …"."""
    return linked(lambda a, b: implies(_firm(b), _firm(a)), condition, claim)


def unless(scene: Scene, condition: Claim, consequence: Claim) -> Claim:
    _firm(condition.clue)
    return either(scene, condition, consequence)


def _firm(condition: Clue) -> Clue:
    if condition is IDLE:
        raise UnclearError("unread_condition")
    return condition


def denial(scene: Scene, claim: Claim) -> Claim:
    return replace(claim, clue=denied(claim.clue), pieces=())


def likewise(scene: Scene, first: Claim, subject: Who | Group, is_denied: bool) -> Claim | None:
    """ "…, and so does Bob"; "…, but Bob does not"."""
    predicate = positive(first.predicate)
    if predicate is None or isinstance(predicate, Group):
        return None
    return both(scene, first, stated(scene, subject, Denial(predicate) if is_denied else predicate))


def contrast(scene: Scene, other: Who | Group, claim: Claim) -> Claim | None:
    """ "Unlike Bob, …"."""
    return likewise(scene, claim, other, not isinstance(claim.predicate, Denial))


def with_aside(scene: Scene, claim: Claim, word: str) -> Claim:
    return replace(claim, guesses=(*claim.guesses, ("aside", word)))


def gapped(scene: Scene, first: Claim, subject: Who, parts: tuple[Part, ...]) -> Claim | None:
    """ "Ann has the cat, and Bob the dog"."""
    said = first.predicate
    if not isinstance(said, Saying) or subject.is_idle or len(parts) != len(said.parts):
        return None
    if not all(type(new) is type(old) for new, old in zip(parts, said.parts, strict=True)):
        return None
    second = stated(scene, subject, Saying(said.verbs, parts))
    return None if second.clue is IDLE else both(scene, first, second)


def picked_from(scene: Scene, group: Group, claim: Claim) -> Claim | None:
    """ "Of Ann and Bob, the latter …"."""
    values = [member.values[0] for member in group.members if isinstance(member, Who) and member.values]
    if len(values) != 2 or claim.subject not in (FORMER, LATTER):
        return None
    return resolved(resolved(claim, FORMER, values[0]), LATTER, values[1])


def _named_in(claim: Claim) -> list[Who]:
    return [Who((value,), person=True) for value in dict.fromkeys(values_of(claim.clue))]


def all_different(scene: Scene, claim: Claim) -> Claim:
    return replace(claim, clue=all_of(claim.clue, *distinct(scene, _named_in(claim))))


def of_them(scene: Scene, first: Claim, predicate: Part) -> Claim | None:
    """ "…, and they are not neighbours"."""
    named = _named_in(first)
    return (
        both(scene, first, stated(scene, Group("and", tuple(named)), predicate)) if len(named) == 2 else None
    )


def which_is_more(scene: Scene, claim: Claim, who: Who, sense: Sense) -> Claim | None:
    """ "Ann is next to Bob, Ann being the further left"."""
    others = {claim.subject, claim.other} - {*who.values}
    if len(others) != 1 or (other := others.pop()) is None:
        return None
    relation = Relation("beyond", sense, Who((other,)), reach="somewhere")
    return both(scene, claim, stated(scene, who, Saying((), (relation,))))
