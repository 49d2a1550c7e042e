"""Builds the phrases that stand for an entity, and says things of them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from cluegrid.model.builders import all_of
from cluegrid.model.category import Ref
from cluegrid.model.clues import At, Clue, Count, Not, Same, conjuncts, is_or
from cluegrid.model.forms import Each, Quantified, Quantifier, is_variable, variable
from cluegrid.reading.ambiguity import inner_clues
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.parts import (
    HIS,
    IDLE,
    IT,
    PRONOUN,
    UNUSUAL,
    Ambiguous,
    Group,
    Guess,
    Who,
)
from cluegrid.reading.semantics.scene import Scene

SEX: Final = "sex"  # the narrowing under which he, Mrs. and "the woman" count
ALWAYS = Count(0, 0, ())
Test = Callable[[Ref], Clue]


class Notes:
    """What is taken for granted, and what is guessed, while one thing is said."""

    def __init__(self) -> None:
        self.given: list[Clue] = []
        self.guesses: list[Guess] = []
        self.others: list[Ref] = []  # those named after the subject
        self.grounds: list[Ref] = []  # those of them that it is placed against


def renamed(clue: Clue, old: Ref, new: Ref) -> Clue:
    return clue._renamed(lambda value: new if value == old else value)


def same(a: Ref, b: Ref) -> Clue:
    if isinstance(b, int) and not isinstance(a, int):
        return At(a, (b,))
    return At(b, (a,)) if isinstance(a, int) else Same(a, b)


def of_sex(scene: Scene, value: Ref, sex: str) -> Clue:
    return Ambiguous(SEX, ALWAYS, At(value, (1 if sex == "man" else 2,), scene.sex))


def is_about_sex(clue: Clue) -> bool:
    return isinstance(clue, Ambiguous) and clue.narrowing == SEX


def person(scene: Scene, sex: str | None = "") -> Who:
    return Who(tests=(of_sex(scene, IT, sex),) if sex else (), person=True)


def pronoun(scene: Scene, sex: str) -> Who:
    """`sex` is "man", "woman", "person" or "thing"."""
    tests = (of_sex(scene, IT, sex),) if sex in ("man", "woman") else ()
    return Who((PRONOUN,), tests, person=sex != "thing")


def possessive(scene: Scene, sex: str) -> Who:
    """In a predicate it is the subject's, which "him" is not."""
    return replace(pronoun(scene, sex), values=(HIS,), owned=True)


def merged(a: Who, b: Who, is_person: bool, owned: bool = False) -> Who:
    values = a.values + tuple(value for value in b.values if value not in a.values)
    return Who(
        values,
        a.tests + b.tests,
        a.words + b.words,
        is_person,
        owned or a.owned or b.owned,
        False,
        False,
        a.given + b.given,
        a.guesses + b.guesses,
    )


def have_a_category_in_common(scene: Scene, a: Who, b: Who) -> bool:
    """Then they are two entities, unless they are the same value."""
    own = {scene.category_of(value) for value in a.values if value not in b.values} - {""}
    return any(scene.category_of(value) in own for value in b.values if value not in a.values)


def compound(scene: Scene, first: Who, second: Who) -> Who | None:
    """Words side by side: "red Ford", "cat owner", "Vic Santos"."""
    if have_a_category_in_common(scene, first, second):
        return None
    if first.is_name and len(second.values) == 1 and not second.words:
        whole = replace(merged(first, second, True), is_name=True)
        if scene.owners[second.values[0]].is_surname:
            return whole
        is_proper = scene.grid.qualified(second.values[0])[1].istitle() and not scene.has_partners
        return replace(whole, guesses=(*whole.guesses, UNUSUAL)) if is_proper else None
    if first.values and second.values and (first.is_name or second.is_name):
        return None
    if second.is_name:
        return replace(merged(first, second, True), is_name=True)
    return merged(first, second, second.person or first.person, owned=first.person and not second.person)


def belonging(scene: Scene, owner: Who | Group, thing: Who | None) -> Who | Group | None:
    """ "Ann's dog", or just "Ann's"."""
    if isinstance(owner, Group):
        members = [
            belonging(scene, member, thing) for member in owner.members if isinstance(member, Who | Group)
        ]
        whole = tuple(member for member in members if member is not None)
        return (
            Group(owner.kind, whole)
            if len(whole) == len(owner.members) and not (thing and thing.values)
            else None
        )
    if thing is None:
        return replace(owner, owned=True, is_name=False)
    if have_a_category_in_common(scene, owner, thing):
        return None
    return merged(owner, thing, owner.person or thing.person, owned=not thing.person)


def relative(scene: Scene, who: Who, noun: Who) -> Who:
    """ "Ann's brother": one row with her if the rows hold two people, and else somebody else."""
    lists_them = any(not listing.frames.isdisjoint(noun.words) for listing in scene.inventory.listings)
    is_named = all(scene.owners[value].people == "name" for value in who.values if value in scene.owners)
    if (scene.has_partners and who.values and is_named) or (lists_them and scene.has_partners) or who.is_idle:
        return replace(merged(who, noun, True), tests=who.tests, owned=False)
    if sum(listing.people == "name" for listing in scene.inventory.listings) > 1 and any(
        not listing.frames.isdisjoint(noun.words) for listing in map(scene.owners.get, who.values) if listing
    ):
        return merged(who, noun, True)
    notes = Notes()
    test = about(scene, who, lambda value: Not(same(IT, value)), notes)
    return Who(noun.values, (test,), noun.words, True, given=tuple(notes.given), guesses=tuple(notes.guesses))


def restricted(who: Who, test: Clue, notes: Notes) -> Who:
    """With a further test about `IT`. What it says plainly becomes a value."""
    values, tests = [*who.values], [*who.tests]
    for part in conjuncts(test):
        if (value := value_tested(part)) is not None:
            values += [value] * (value not in values)
        elif part is not IDLE:
            tests.append(part)
    return Who(
        tuple(values),
        tuple(tests),
        who.words or ("",) * (test is IDLE),
        who.person,
        who.owned,
        False,
        who.indefinite,
        who.given + tuple(notes.given),
        who.guesses + tuple(notes.guesses) + (UNUSUAL,) * (test is IDLE and who.is_idle),
    )


def value_tested(clue: Clue) -> Ref | None:
    if isinstance(clue, Same) and clue.a == IT and clue.b != IT:
        return clue.b
    is_place = isinstance(clue, At) and clue.value == IT and clue.scale == "position" and len(clue.ranks) == 1
    return clue.ranks[0] if isinstance(clue, At) and is_place else None


def anchor(who: Who, notes: Notes) -> Ref:
    """The value by which to speak of it. That its other values and tests are its own is given."""
    values = who.values
    first = next((value for value in values if not isinstance(value, int)), values[0])
    notes.given += who.given
    notes.guesses += who.guesses
    if len(values) > 1:
        notes.given += [same(first, value) for value in values if value != first]
    if who.tests:
        notes.given += [renamed(test, IT, first) for test in who.tests]
    return first


def about(scene: Scene, who: Who, test: Test, notes: Notes) -> Clue:
    """The test holds of the entity; if that is only described, of one that fits the description."""
    if who.values and who.indefinite and len(who.values) + len(who.tests) > 1:
        inner = Notes()
        value = anchor(replace(who, given=()), inner)
        notes.given += who.given
        notes.guesses += inner.guesses
        return all_of(test(value), *inner.given)
    if who.values:
        return test(anchor(who, notes))
    notes.given += who.given
    notes.guesses += who.guesses
    if not who.tests:
        return IDLE
    said = quantified(scene, "some", 0, who.tests, test, notes)
    if isinstance(said, Not) and not who.indefinite and not is_only_another(who.tests):
        exists = quantified(scene, "some", 0, who.tests, lambda _: ALWAYS, notes)
        notes.given.append(Ambiguous("presupposed", ALWAYS, exists))  # "the house left of Ann's" is there
    return said


def quantified(
    scene: Scene, word: Quantifier, number: int, tests: tuple[Clue, ...], test: Test, notes: Notes
) -> Clue:
    """So many entities fit the description and pass the test."""
    scene.variables += 1
    own, before = variable(f"v{scene.variables}"), len(notes.given)
    said = test(own)
    if said is IDLE or (isinstance(said, Not) and is_only_another(tests)):
        return IDLE
    local = [clue for clue in notes.given[before:] if mentions(clue, own)]
    notes.given[before:] = [clue for clue in notes.given[before:] if not mentions(clue, own)]
    body = all_of(*(renamed(each, IT, own) for each in tests), said, *local)
    if word in ("some", "no"):
        is_denied = isinstance(said, Not) and bool(tests) and word == "some"
        for part in conjuncts(said.clue if isinstance(said, Not) and is_denied else said):
            value = value_tested(renamed(part, own, IT))
            value = part.a if isinstance(part, Same) and part.b == own != part.a else value
            if value is not None and is_denied and len(conjuncts(~said)) == 1:
                return _without_fit(scene, [renamed(each, IT, value) for each in tests])
            if value is not None and not is_denied:
                rest = [renamed(each, own, value) for each in conjuncts(body) if each is not part]
                return all_of(*rest) if word == "some" else _without_fit(scene, rest)
    name = "xyzw"[min(3, depth_of(body))]
    return Quantified(word, number, Each(name, scene.everyone, renamed(body, own, variable(name))))


def _without_fit(scene: Scene, tests: list[Clue]) -> Clue:
    if not tests:
        raise UnclearError("unread_relation")
    return denied(all_of(*tests))


def denied(clue: Clue) -> Clue:
    """Where sex is not to count, a denial that rests on it says nothing."""
    parts = conjuncts(clue)
    if isinstance(clue, Count) and is_or(clue):
        return all_of(*map(denied, clue.clues))
    if not any(map(is_about_sex, parts)):
        return ~clue
    plain = [part.narrow if isinstance(part, Ambiguous) and is_about_sex(part) else part for part in parts]
    return Ambiguous(SEX, ALWAYS, ~all_of(*plain))


def values_of(clue: Clue) -> list[Ref]:
    """Every value and variable in it."""
    found: list[Ref] = []

    def noted(value: Ref) -> Ref:
        found.append(value)
        return value

    clue._renamed(noted)
    return found


def mentions(clue: Clue, value: Ref) -> bool:
    return value in values_of(clue)


def depth_of(clue: Clue) -> int:
    """How deeply its quantifiers nest."""
    return isinstance(clue, Quantified) + max(map(depth_of, inner_clues(clue)), default=0)


def is_known(value: Ref | None) -> bool:
    return value is not None and not is_variable(value)


def is_only_another(tests: tuple[Clue, ...]) -> bool:
    """Ann's brother is not Ann; but not all who are not Ann are her brother, so to deny it says nothing."""
    telling = [test for test in tests if not is_about_sex(test)]
    return bool(telling) and all(isinstance(test, Not) and isinstance(test.clue, Same) for test in telling)
