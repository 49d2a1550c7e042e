"""Small builders that rules of any language can name as they are."""

from dataclasses import replace

from cluegrid.model.category import Number
from cluegrid.model.clues import Comparison
from cluegrid.reading.parsing.rules import Builder
from cluegrid.reading.semantics.entities import Notes, have_a_category_in_common, merged, of_sex
from cluegrid.reading.semantics.parts import (
    IDLE,
    IT,
    Amount,
    Denial,
    Group,
    GroupKind,
    Manner,
    Object,
    Part,
    Range,
    Rank,
    Relation,
    Saying,
    Sense,
    Who,
    Zone,
    unknown_word,
)
from cluegrid.reading.semantics.predicates import Telling, described
from cluegrid.reading.semantics.scene import Scene

FIRST, LAST = Sense("order", -1), Sense("order", 1)


def noun(scene: Scene, stem: str) -> Who:
    return Who(words=(stem,))


def agent(scene: Scene, stem: str) -> Who:
    return Who(words=(stem,), person=True)


def titled(scene: Scene, sex: str, who: Who) -> Who:
    tests = (of_sex(scene, IT, sex),) if sex else ()
    return replace(who, tests=who.tests + tests, person=True, is_name=True)


def definite(scene: Scene, who: Who) -> Who:
    return replace(who, indefinite=False) if who.indefinite else who


def indefinite(scene: Scene, who: Who) -> Who:
    return replace(who, indefinite=True, is_name=False)


def narrowed(scene: Scene, who: Who, part: Part) -> Who | None:
    """With a restriction, which a name doesn't take, nor a phrase that is only a pronoun."""
    is_pronoun = len(who.values) == 1 and not scene.category_of(who.values[0]) and not who.owned
    is_amount = (
        (who.indefinite or (who.words[:1] and who.words[0] in scene.vocabulary.units))
        and who.is_idle
        and _is_a_unit(scene, who)
        and isinstance(part, Saying)
        and not part.verbs
        and any(
            isinstance(each, Relation) and each.kind == "beyond" and not each.reach for each in part.parts
        )
    )
    if who.is_bare and not scene.knows(who.words):
        who = replace(who, guesses=(*who.guesses, unknown_word(who.words)))
    return None if is_pronoun or is_amount or who.is_name else described(scene, who, part)


def remarked(scene: Scene, who: Who, part: Part) -> Who | None:
    """ "Ann, who …": it is given, and picks nobody out."""
    if not who.values:
        return described(scene, who, part)
    other = part.parts[0] if isinstance(part, Saying) and not part.verbs and part.parts else None
    if isinstance(other, Who) and have_a_category_in_common(scene, who, other):
        return None
    notes = Notes()
    said = Telling(scene, who, who.values[0], notes).part(part)
    given = (*who.given, *notes.given, *([] if said is IDLE else [said]))
    return replace(who, given=given, guesses=who.guesses + tuple(notes.guesses))


def apposed(scene: Scene, who: Who, other: Who) -> Who | None:
    """ "Ann, the vet,". An aside such as "his old friend," gives way to the name beside it."""
    if not who.values:
        return replace(other, given=who.given + other.given) if other.values and who.is_idle else None
    return remarked(scene, who, Saying((), (other,)))


def with_aside(scene: Scene, who: Who, word: str) -> Who:
    return replace(who, guesses=(*who.guesses, ("aside", word)))


def placed(scene: Scene, place: Rank | Range, head: Who | None) -> Who | None:
    """ "The oldest (girl)", "the $4 item", "house 3"."""
    unit = place.amount.unit if isinstance(place, Range) and place.amount.numbers == (scene.size,) else ""
    if (
        unit
        and unit not in scene.vocabulary.units
        and not any(scene.axes.takes(axis, unit) for axis in scene.axes.listed)
    ):
        return None  # "the four fliers" is a head count
    if head is not None and head.values:
        found = described(scene, replace(head, values=(), tests=()), place)
        return found and merged(found, replace(head, words=()), head.person)
    return described(
        scene, head or Who(person=isinstance(place, Rank) and place.sense.dimension == "age"), place
    )


def ordinal(scene: Scene, number: int, sense: Sense | None = None) -> Rank:
    return Rank(sense or FIRST, (number,))


def utmost(scene: Scene, sense: Sense) -> Rank:
    return Rank(sense, (1,))


def zone(scene: Scene, name: Zone) -> Rank:
    return Rank(FIRST, zone=name)


def first_few(scene: Scene, sense: Sense, count: Number) -> Rank | None:
    """ "The two youngest", "the first three"."""
    return (
        Rank(sense, tuple(range(1, count + 1))) if isinstance(count, int) and 1 < count < scene.size else None
    )


def worded(part: Rank, *words: str | None) -> Rank:
    return replace(part, sense=with_words(part.sense, *words))


def with_words(sense: Sense, *words: str | None) -> Sense:
    return replace(sense, words=(*sense.words, *(word for word in words if word)))


def number(scene: Scene, value: Number, unit: str | None = None) -> Amount:
    return Amount((value,), unit or "")


def bound(amount: Amount, comparison: Comparison) -> Amount | None:
    is_plain = amount.bound == "in" and (len(amount.numbers) == 1 or amount.form == "clock")
    return replace(amount, bound=comparison) if is_plain else None


def alternatives(scene: Scene, first: Amount, second: Amount) -> Amount | None:
    """ "Two or three years"."""
    is_plain = first.bound == second.bound == "in" and first.form == second.form
    fits = is_plain and (first.unit in ("", second.unit) or first.unit in scene.stems("plain_nouns"))
    return replace(second, numbers=first.numbers + second.numbers) if fits else None


def beyond(
    sense: Sense, ground: Who | Group | Amount | None, reach: str | None = "", amount: Amount | None = None
) -> Relation:
    return Relation("beyond", sense, ground, amount, reach or "")


def beside(scene: Scene, ground: Who | Group | None) -> Relation:
    return Relation("next", LAST, ground)


def reaching(scene: Scene, reach: str, relation: Relation) -> Relation | None:
    if relation.amount and relation.kind == "beyond" and reach == "directly":
        return relation  # "exactly two to the left"
    return None if relation.reach or relation.amount else replace(relation, reach=reach)


def by_amount(scene: Scene, amount: Amount, relation: Relation) -> Relation | None:
    if (
        relation.kind != "beyond"
        or relation.amount
        or amount.form != "cardinal"
        or relation.reach == "somewhere"
    ):
        return None
    return replace(relation, amount=amount, reach="")


def says(*parts: Part | None, verbs: tuple[str, ...] = ()) -> Saying:
    return Saying(verbs, tuple(part for part in parts if part is not None))


def negated(scene: Scene, predicate: Part) -> Denial:
    return Denial(predicate)


def pair(kind: GroupKind) -> Builder:
    return lambda scene, *members: Group(kind, tuple(members))


def extended(scene: Scene, first: Part, group: Group) -> Group:
    """ "A, B and C", from "B and C"."""
    return Group(group.kind, (first, *group.members))


def regrouped(kind: GroupKind, was: GroupKind) -> Builder:
    return lambda scene, group: Group(kind, group.members) if group.kind == was else None


def followed(scene: Scene, parts: tuple[Part, ...], part: Part) -> tuple[Part, ...] | None:
    """An amount just before a relation belongs to it, and a relation's ground takes what follows it."""
    last = parts[-1]
    if isinstance(part, Relation) and not part.amount and part.kind in ("beyond", "apart"):
        is_measure = isinstance(last, Who) and last.is_idle and _is_a_unit(scene, last)
        if isinstance(last, Range) or is_measure:
            return None
    if (
        isinstance(last, Relation)
        and last.ground is not None
        and not is_idle(part)
        and not isinstance(part, Manner)
    ):
        return None
    return (*parts, part)


def _is_a_unit(scene: Scene, who: Who) -> bool:
    units = scene.vocabulary.units.keys() | scene.axes.position.words
    return len(who.words) == 1 and (
        who.words[0] in units or any(who.words[0] in axis.unit_words for axis in scene.axes.listed)
    )


def is_idle(part: Part) -> bool:
    who = part.who if isinstance(part, Object) else part
    return isinstance(who, Who) and who.is_idle


def versus(scene: Scene, sense: Sense, ground: Who | Group) -> Saying:
    """Where nobody is ranked, to beat someone is only to be somebody else."""
    is_ranked = (
        scene.setting.is_ranking
        or len(scene.listings) == 1
        or any(a.dimensions & {"order", "score"} for a in scene.axes.listed)
    )
    return (
        says(beyond(sense, ground))
        if is_ranked or sense.dimension not in ("rank", "good")
        else says(ground, verbs=(min(scene.stems("dealings")),))
    )


def neighbour(scene: Scene, who: Who | Group, side: Sense | None) -> Who | None:
    relation = neighbourly(scene, who) if side is None else beyond(side, who, "directly")
    return described(scene, Who(person=True, indefinite=True), relation)


def same_in(scene: Scene, words: tuple[str, ...], ground: Who | Group | Amount | None) -> Relation:
    """To share a listed thing is to be one entity. Whether they share anything else or not, they are two."""
    is_listed = any(words[-1] in frames for frames in scene.frames.values()) or any(
        not axis.dimensions.isdisjoint(scene.vocabulary.dimensions.get(words[-1], ()))
        for axis in scene.axes.listed
    )
    return Relation(
        "same",
        with_words(LAST, *words),
        ground,
        reach="" if is_listed or words[-1] in ("person", "one") else "unlisted",
    )


def neighbourly(scene: Scene, ground: Who | Group | None = None) -> Relation:
    return Relation("next", LAST, ground, reach="neighbourly")
