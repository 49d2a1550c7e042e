"""Says a predicate of one entity. "The same entity" is never a default: `_linked` says when it is meant."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from cluegrid.model.builders import all_of, any_of, exactly
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import Clue, Gap, Not, conjuncts
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics import places
from cluegrid.reading.semantics.axes import Axis
from cluegrid.reading.semantics.entities import (
    ALWAYS,
    Notes,
    Test,
    about,
    denied,
    have_a_category_in_common,
    is_about_sex,
    is_only_another,
    quantified,
    renamed,
    restricted,
    same,
    value_tested,
)
from cluegrid.reading.semantics.parts import (
    HIS,
    IDLE,
    IT,
    PRONOUN,
    THAT,
    UNUSUAL,
    Ambiguous,
    Amount,
    Denial,
    Group,
    GroupKind,
    Guess,
    Manner,
    Object,
    Part,
    Range,
    Rank,
    Relation,
    Saying,
    Sense,
    Who,
    Words,
    unknown_word,
)
from cluegrid.reading.semantics.scene import Scene


def described(scene: Scene, who: Who, predicate: Part) -> Who | None:
    """ "The man who …", "the house next to …"."""
    notes = Notes()
    subject = who.values[0] if who.values else IT
    test = Telling(scene, who, subject, notes, is_restrictive=True).part(predicate)
    linked = Who(
        tuple(value for part in conjuncts(renamed(test, subject, IT)) if (value := value_tested(part)))
    )
    if have_a_category_in_common(scene, who, linked) or len({*map(scene.category_of, linked.values)}) < len(
        linked.values
    ):
        return None
    is_adjunct = isinstance(predicate, Saying) and not predicate.verbs  # it could go with the verb
    if who.values and test is not IDLE:
        given = (*who.given, *notes.given, test)
        guesses = (*who.guesses, *notes.guesses, *[UNUSUAL] * is_adjunct)
        return replace(who, is_name=False, given=given, guesses=guesses)
    is_named = any(
        value in scene.owners and scene.owners[value].people in ("name", "role") for value in linked.values
    )
    notes.guesses += [UNUSUAL] * (is_adjunct and is_named and not who.person)  # "plays golf with Ann"
    return restricted(who, test, notes)


def joined(kind: GroupKind, clues: list[Clue]) -> Clue:
    if all(clue is IDLE for clue in clues):
        return IDLE
    if kind not in ("and", "neither") and any(clue is IDLE for clue in clues):
        raise UnclearError("unread_condition")
    if kind == "neither":
        return all_of(*map(denied, clues))
    if kind == "not all":
        return ~all_of(*clues)
    if kind in ("either", "one"):
        return exactly(1, *clues)
    return any_of(*clues) if kind == "or" else all_of(*clues)


class Telling:
    """One subject, by the `value` that stands for it, and the verbs of the predicate in hand."""

    def __init__(
        self, scene: Scene, who: Who, value: Ref, notes: Notes, is_restrictive: bool = False
    ) -> None:
        self.scene = scene
        self.who = who
        self.value = value
        self.notes = notes
        self.is_restrictive = is_restrictive
        self.is_denied = False
        self.verbs: Words = ()
        self.nouns: Words = ()  # of the objects that are not in the grid

    def part(self, part: Part, preposition: str = "") -> Clue:
        if isinstance(part, Object):
            return self.part(part.who, part.preposition or preposition)
        if isinstance(part, Who):
            return self._linked(self._own(part, preposition), preposition)
        if isinstance(part, Saying):
            return self._saying(part)
        if isinstance(part, Relation):
            return self._relation(part)
        if isinstance(part, Denial):
            self.is_denied = not self.is_denied
            said = self.part(part.predicate)
            self.is_denied = not self.is_denied
            if isinstance(said, Gap) and said.comparison == ">=" and said.amounts == (0,):
                return Gap(said.b, said.a, ">", (0,), said.scale)  # not as old as
            return said if isinstance(said, Ambiguous) and said.narrowing == "two people" else denied(said)
        if isinstance(part, Group):
            return self._group(part, preposition)
        if isinstance(part, Rank):
            bearing = places.bearing_of(self.scene, part.sense, None, self.notes, *self._hints)
            self._check_verbs(bearing.axis)
            return places.ranked(self.scene, part, self.value, bearing, self.notes)
        if isinstance(part, Range):
            axis = places.range_axis(self.scene, part, self.notes, *self._hints)
            self._check_verbs(axis)
            return places.in_range(self.scene, part.amount, self.value, axis)
        if part.kind != "aside":
            raise UnclearError("unread_relation")
        self.notes.guesses += [("aside", part.word)] * bool(part.word)
        return IDLE

    @property
    def _hints(self) -> tuple[Words, ...]:
        return self.nouns, self.verbs, self.who.words

    def _own(self, who: Who, preposition: str) -> Who:
        """ "Brought her dog" is "brought a dog"; "made it" has no object."""
        is_held = not self.scene.stems("holding").isdisjoint(self.verbs[-1:]) and not preposition
        if who.values == (PRONOUN,) and not who.person and is_held:
            return replace(who, values=(THAT,))
        if who.values[:1] == (HIS,) and self.who.person and not self.who.owned:
            self.notes.given += [
                renamed(test, IT, self.value) for test in who.tests if is_about_sex(test) and self.value != IT
            ]
        if who.values[:1] == (HIS,) and who.values[1:] and self.is_denied and self.verbs:
            self.notes.guesses.append(("verb", self.verbs[-1]))  # who never took off his hat has one
        if who.values[:1] == (HIS,) or (who.values == (PRONOUN,) and (who.owned or not who.person)):
            return replace(
                who,
                values=who.values[1:],
                tests=tuple(t for t in who.tests if not is_about_sex(t)),
                person=False,
                owned=False,
            )
        return who

    def _saying(self, saying: Saying) -> Clue:
        outer = self.verbs, self.nouns
        self.verbs = saying.verbs or self.verbs
        objects = [part.who if isinstance(part, Object) else part for part in saying.parts]
        self.nouns += tuple(
            word for who in objects if isinstance(who, Who) and who.is_idle for word in who.words
        )
        clues = [clue for part in saying.parts if (clue := self.part(part)) is not IDLE]
        self.notes.guesses += unknown_words(self.scene, saying.parts) if clues else []
        if len(clues) > 1 and any(isinstance(clue, Not) for clue in clues) and self.verbs:
            self.notes.guesses.append(
                ("verb", self.verbs[-1])
            )  # who gave the lamp to another may not have it
        self.verbs, self.nouns = outer
        return clues[0] if len(clues) == 1 else all_of(*clues) if clues else IDLE

    def _group(self, group: Group, preposition: str) -> Clue:
        if group.kind == "only":
            raise UnclearError("unread_relation")
        self.notes.guesses += [UNUSUAL] * (self.is_restrictive and group.kind == "and")
        kind = "or" if group.kind == "either" and self.is_denied else group.kind
        self.is_denied ^= kind == "neither"
        clues = [self.part(member, preposition) for member in group.members]
        self.is_denied ^= kind == "neither"
        if kind == "neither":
            people = [m for m in group.members if isinstance(m, Who) and m.values and not m.indefinite]
            is_copula = not self.verbs and not preposition
            if is_copula and (apart := distinct(self.scene, people)):
                self.notes.given.append(Ambiguous("not the same", ALWAYS, all_of(*apart)))
            clues = [
                ~clue if isinstance(clue, Ambiguous) and clue.narrowing == "two people" else clue
                for clue in clues
            ]
        return joined(kind, clues)

    def _linked(self, target: Who, preposition: str) -> Clue:
        scene, notes = self.scene, self.notes
        if target.is_idle:
            notes.given += target.given
            notes.guesses += target.guesses
            return IDLE
        notes.others += target.values[:1]
        if self._are_two(target, preposition):
            if not any(not is_about_sex(test) for test in target.tests) and not target.values:
                return IDLE
            listings = [scene.owners.get(value) for value in target.values]
            notes.guesses += [UNUSUAL] * all(listing and listing.scale for listing in listings)
            if self.verbs and not (self._is_alive() or have_a_category_in_common(scene, self.who, target)):
                notes.guesses.append(("verb", self.verbs[-1]))
            notes.guesses += [UNUSUAL] * (not self.verbs)
            apart = about(scene, target, lambda value: Not(same(self.value, value)), notes)
            return Ambiguous("two people", ALWAYS, apart) if self.is_denied else apart
        if target.values:
            self._check_frames(target)
        elif self.is_denied and is_only_another(target.tests):
            return Ambiguous("two people", ALWAYS, about(scene, target, partial(same, self.value), notes))
        return about(scene, target, lambda value: same(self.value, value), notes)

    def _are_two(self, target: Who, preposition: str) -> bool:
        """Between two people only a copula says "the same", unless the puzzle pairs people."""
        scene, who = self.scene, self.who
        is_copula = not self.verbs or self.verbs[-1] in scene.stems("becoming")
        if (is_copula and not preposition) or (preposition in scene.stems("roles") and not target.is_name):
            return False
        if have_a_category_in_common(scene, who, target) or self._names_its_kind(target):
            return True
        if self._is_a_label(target):
            return False
        is_met = target.person and not target.owned and preposition in ("", *scene.stems("company"))
        if is_met and not who.is_idle and self._is_alive() and not scene.has_partners:
            return True
        if who.person and self._is_alive() and target.words and not target.owned and not scene.has_partners:
            return True
        if not (who.person and target.person) or (who.owned and not target.owned and not self._is_alive()):
            return False
        if target.owned and (is_copula or not target.values or who.owned):
            return who.owned and not is_copula
        if scene.has_partners and (target.is_name or who.is_name):
            return False
        listing = scene.owners.get(target.values[0]) if target.values else None
        if listing is None and not (preposition or scene.stems("riding").isdisjoint(self.verbs[-1:])):
            return False  # "rode the winner"
        is_agent = preposition in scene.stems("agency") and not self._is_alive()
        if self.is_restrictive and who.is_idle and (is_agent or not (self.verbs or who.words)):
            return False  # "the one led by Ann" and "the one with Ann" are things
        if self.is_restrictive and who.is_idle and listing and not listing.people:
            self.notes.guesses += [("aside", self.verbs[-1])] if self.verbs else []
            return False  # nobody is picked out by being other than the tea drinker
        if (
            listing
            and listing.people in ("role", "nation")
            and not (target.words or self.nouns or self._is_alive())
        ):
            is_origin = listing.people == "nation" and preposition in scene.stems("origins")
            is_taken = not preposition and not scene.stems("taking").isdisjoint(self.verbs[-1:])
            return not (is_origin or is_taken or not listing.frames.isdisjoint(self.verbs[-1:]))
        return True

    def _is_a_label(self, target: Who) -> bool:
        """Under the heading "Captains", to captain a team is to be in its row."""
        if not self.verbs:
            return False
        listings = [self.scene.owners.get(value) for value in (*self.who.values, *target.values)]
        labels = (word for listing in listings if listing for word in listing.label.lower().split())
        stem = self.scene.vocabulary.stem
        return any(
            stem(word) in self.verbs or stem(word.removesuffix("s").removesuffix("er")) in self.verbs
            for word in labels
        )

    def _is_alive(self) -> bool:
        """A verb of dealings between people makes even "Ann's dog" someone."""
        return not self.scene.stems("dealings").isdisjoint(self.verbs)

    def _names_its_kind(self, target: Who) -> bool:
        """ "Ann's pet chased the dog": that is another pet."""
        if not (self.who.owned and self._is_alive()):
            return False
        listings = [listing for value in target.values if (listing := self.scene.owners.get(value))]
        labels = {self.scene.vocabulary.stem(word) for listing in listings for word in listing.label.split()}
        return not labels.isdisjoint(self.who.words)

    def _check_frames(self, target: Who) -> None:
        scene = self.scene
        if not self.verbs:
            return
        self._refuse_the_bygone()
        category = next((name for value in target.values if (name := scene.category_of(value))), "")
        general = scene.frames[POSITION] if category == POSITION else scene.stems("having")
        frames = scene.frames.get(category, ())
        for verb in self.verbs:
            if verb not in general and verb not in frames:
                self.notes.guesses.append(("verb", f"{verb}|{category}"))

    def _refuse_the_bygone(self) -> None:
        if self.verbs and self.verbs[0] in self.scene.stems("bygone") and not self.is_denied:
            raise UnclearError("unread_relation")

    def _check_verbs(self, axis: Axis) -> None:
        scene = self.scene
        self._refuse_the_bygone()
        for verb in self.verbs:
            is_known = verb in scene.frames[POSITION] or verb in axis.words or verb in scene.stems("having")
            is_measuring = axis.name != POSITION and verb in scene.vocabulary.dimensions
            if not (is_known or is_measuring or verb in scene.frames.get(axis.name, ())):
                self.notes.guesses.append(("verb", f"{verb}|{axis.name}"))

    def _relation(self, relation: Relation) -> Clue:
        scene, ground = self.scene, relation.ground
        if ground is None:
            raise UnclearError("unread_other_side")
        if relation.kind == "same" and not isinstance(ground, Amount):
            if relation.reach == "unlisted" and not self.is_denied:
                self.notes.guesses.append(unknown_word(relation.sense.words or ("",)))
                return self._acquainted(ground)
            return self._grounded(ground, lambda other: same(self.value, other))
        if relation.reach == "neighbourly" and not (scene.setting.has_places or isinstance(ground, Amount)):
            return self._acquainted(ground)
        is_spatial = relation.kind in ("next", "opposite") and scene.axes.is_placed
        hints = (*self._hints, ground.words if isinstance(ground, Who) and not is_spatial else ())
        is_compared = relation.kind in ("beyond", "as") and not relation.amount
        sense = self._by_its_ground(relation.sense, ground) if is_compared else relation.sense
        if isinstance(ground, Amount):
            return self._against_number(relation, ground)
        bearing = places.bearing_of(scene, sense, relation.amount, self.notes, *hints)
        self._check_verbs(bearing.axis)
        if relation.amount and not bearing.axis.numbers:
            self.notes.guesses.append(("scale", bearing.axis.name))  # only the direction counts
        if relation.kind == "between":
            return self._between(relation, ground, bearing.axis)
        return self._grounded(
            ground, lambda other: places.related(scene, relation, self.value, other, bearing)
        )

    def _acquainted(self, ground: Who | Group) -> Clue:
        """Where nobody has a place, neighbours are only two people."""
        apart = self._grounded(ground, lambda other: Not(same(self.value, other)))
        return Ambiguous("two people", ALWAYS, apart) if self.is_denied else apart

    def _by_its_ground(self, sense: Sense, ground: object) -> Sense:
        """ "More than $8" and "before Friday" are on the axis of the bare value that they name."""
        if isinstance(ground, Who) and len(ground.values) == 1 and not (ground.person or sense.words):
            for axis in self.scene.axes.listed:
                if ground.values[0] in axis.refs and axis.words.issuperset(ground.words):
                    return replace(sense, axis=axis.name)
        return sense

    def _against_number(self, relation: Relation, number: Amount) -> Clue:
        if relation.kind not in ("beyond", "as") or relation.amount:
            raise UnclearError("unread_relation")
        scene, sense = self.scene, relation.sense
        dimension = "" if sense.dimension in ("amount", "level", "size") else sense.dimension
        axis = places.range_axis(scene, Range(number, sense.words, dimension), self.notes, *self._hints)
        sign = sense.sign if not dimension else scene.axes.bearing_on(axis, sense).sign
        return places.in_range(
            scene, places.bounded(number, sign, relation.kind == "beyond"), self.value, axis
        )

    def _grounded(self, ground: Who | Group, test: Test) -> Clue:
        if isinstance(ground, Who):
            if ground.is_idle and not ground.person:
                raise UnclearError("unread_other_side")
            self.notes.guesses += [("aside", "")] * ground.is_idle
            is_vague = not (ground.values or ground.indefinite) and all(map(is_about_sex, ground.tests))
            self.notes.guesses += [UNUSUAL] * is_vague  # "the man" is waiting for its description
            self.notes.others += ground.values[:1]
            self.notes.grounds += ground.values[:1]
            return about(self.scene, ground, test, self.notes)
        members = [member for member in ground.members if isinstance(member, Who | Group)]
        if len(members) < len(ground.members):
            raise UnclearError("unread_relation")
        clues = [self._grounded(member, test) for member in members]
        if ground.kind == "only":
            others = quantified(self.scene, "exactly", len(clues), (), test, self.notes)
            return all_of(*clues, others)
        if ground.kind in ("and", "neither"):
            self.notes.given += distinct(
                self.scene, [member for member in members if isinstance(member, Who)]
            )
        kind = "or" if ground.kind == "either" else ground.kind
        return joined(kind, clues)

    def _between(self, relation: Relation, ground: Who | Group, axis: Axis) -> Clue:
        ends = ground.members if isinstance(ground, Group) and ground.kind == "and" else ()
        if len(ends) != 2 or not (isinstance(ends[0], Who) and isinstance(ends[1], Who)):
            raise UnclearError("unread_other_side")
        scene, last = self.scene, ends[1]

        def from_first(a: Ref) -> Clue:
            return self._grounded(
                last, lambda b: places.lying_between(scene, relation, self.value, (a, b), axis)
            )

        return self._grounded(ends[0], from_first)


def distinct(scene: Scene, members: list[Who]) -> list[Clue]:
    """That they are so many entities, where the categories don't already say so."""
    known = [member for member in members if member.values]
    return [
        Not(same(a.values[0], b.values[0]))
        for at, a in enumerate(known)
        for b in known[at + 1 :]
        if not have_a_category_in_common(scene, a, b) and a.values[0] != b.values[0]
    ]


def aside(word: str = "") -> Manner:
    return Manner("aside", word)


def unknown_words(scene: Scene, parts: Iterable[Part]) -> list[Guess]:
    """In "is absent from house 3", a word with no article may change everything."""
    bare = (part for part in parts if isinstance(part, Who) and part.is_bare and part.is_idle)
    return [unknown_word(who.words) for who in bare if not scene.knows(who.words)]
