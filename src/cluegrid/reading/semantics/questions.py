"""What a question asks, and what an option offers."""

from dataclasses import dataclass, replace

from cluegrid.model.builders import all_of
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Same
from cluegrid.model.question import Mode, Question
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.entities import mentions, renamed
from cluegrid.reading.semantics.parts import ASKED, IDLE, Claim, Denial, Object, Part, Saying, Who, Words
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import stated


@dataclass(slots=True)
class Wanted:
    """A question word. `kind` is "person", "thing", "place" or a dimension; `words` are its noun."""

    kind: str
    words: Words = ()


@dataclass(slots=True)
class Query:
    """A `claim` about `ASKED`, which is a value of the `category`; or, with neither, a choice of statements.

    `is_order` asks for all the names in order, and `is_general` for the whole table.
    """

    mode: Mode = "must"
    claim: Claim | None = None
    category: str = ""
    premise: Claim | None = None
    told: Claim | None = None  # a fact that stands in the same sentence
    is_order: bool = False
    is_general: bool = False


def wanted_as_subject(scene: Scene, wanted: Wanted, predicate: Part) -> Query:
    """ "Who has the cat?" and "which pet is Ann's?"."""
    claim = stated(scene, Who((ASKED,), words=wanted.words, person=wanted.kind == "person"), predicate)
    parts = predicate.parts if isinstance(predicate, Saying) else ()
    if claim.clue is IDLE and any(
        isinstance(part, Who) and part.words and not part.indefinite for part in parts
    ):
        raise UnclearError("unread_question")  # it asks about something that is in no list
    return _query(scene, wanted, claim, ())


def wanted_as_object(scene: Scene, wanted: Wanted, subject: Who, predicate: Part) -> Query | None:
    """ "What does Ann drink?" and "where does the vet live?"."""
    inner = predicate.predicate if isinstance(predicate, Denial) else predicate
    if not isinstance(inner, Saying):
        return None
    asked = Saying(
        () if wanted.kind != "person" else inner.verbs,
        (Object(Who((ASKED,), person=wanted.kind == "person")), *inner.parts),
    )
    claim = stated(scene, subject, Denial(asked) if isinstance(predicate, Denial) else asked)
    return _query(scene, wanted, claim, (*inner.verbs, *(subject.words if not inner.verbs else ())))


def _query(scene: Scene, wanted: Wanted, claim: Claim, hints: Words) -> Query:
    if claim.clue is IDLE or not mentions(claim.clue, ASKED):
        return Query(is_general=True)
    told = {scene.category_of(value) for value in _beside_asked(claim.clue)}
    return Query(claim=claim, category=_category(scene, wanted, hints, told))


def _beside_asked(clue: Clue) -> list[Ref]:
    if isinstance(clue, Same) and ASKED in (clue.a, clue.b):
        return [clue.b if clue.a == ASKED else clue.a]
    is_place = (
        isinstance(clue, At) and clue.value == ASKED and clue.scale == POSITION and len(clue.ranks) == 1
    )
    return [clue.ranks[0]] if isinstance(clue, At) and is_place else []


def _category(scene: Scene, wanted: Wanted, hints: Words, told: set[str]) -> str:
    """By its noun, its kind of question word, or its verb; never the category that the question tells."""
    listings = [each for each in scene.inventory.listings if each.name not in told]
    axes, vocabulary = scene.axes, scene.vocabulary

    def framed(words: Words) -> list[str]:
        labelled = [
            each.name
            for each in listings
            if any(word in vocabulary.stemmed(each.label or each.name.lower()) for word in words if word)
        ]
        return labelled or [each.name for each in listings if not scene.frames[each.name].isdisjoint(words)]

    def measured(dimensions: set[str]) -> list[str]:
        return [
            axis.name
            for axis in axes.listed
            if axis.name not in told and not axis.dimensions.isdisjoint(dimensions)
        ]

    people = [each.name for kind in ("name", "nation", "role") for each in listings if each.people == kind]
    is_placed = POSITION not in told and (axes.is_placed or not measured({"order"}))
    nouns = {dimension for word in wanted.words for dimension in vocabulary.dimensions.get(word, ())}
    found = framed(wanted.words)
    if not found and not axes.position.words.isdisjoint(wanted.words) and POSITION not in told:
        found = measured({"order"}) or [POSITION]
    found = found or measured(nouns)
    if wanted.kind == "person":
        found = found or people[:1] or [each.name for each in listings[:1]]
    elif wanted.kind == "place":
        towns = [
            each.name for each in listings if each.kind and each.kind.name in ("hometown", "nationality")
        ]
        is_origin = not scene.stems("origins").isdisjoint(hints)
        found = (
            found
            or (towns if is_origin else [])
            or measured({"order"})
            or (
                [POSITION]
                if axes.is_placed and is_placed
                else framed(hints) or framed(tuple(axes.position.words)) or towns
            )
        )
        found = found or ([POSITION] if len(scene.inventory.listings) == 1 else [])
    elif wanted.kind != "thing":
        found = (
            found
            or measured({wanted.kind, "year"} if wanted.kind == "time" else {wanted.kind})
            or framed(hints)
            or [axis.name for axis in axes.listed if wanted.kind == "amount"]
        )
    names = [each.name for each in listings if each.people == "name"][:1]
    found = found or [name for name in framed(hints) if name not in names]
    if not found and is_placed and not axes.position.words.isdisjoint(hints):
        found = [POSITION]
    if not found and wanted.kind == "thing" and wanted.words and people:
        found = people[:1]
    is_had = wanted.kind == "thing" and len(hints) == 1 and hints[0] in scene.stems("having")
    things = [each.name for each in listings if not (each.people or each.scale)]
    found = found or ([listings[0].name] if len(listings) == 1 else things * is_had)
    if len(found) != 1:
        raise UnclearError("unread_question")
    return found[0]


def supposed(scene: Scene, premise: Claim, query: Query) -> Query:
    return replace(query, premise=premise)


def in_mode(query: Query, mode: Mode) -> Query:
    return replace(query, mode=mode)


def whole(claim: Claim) -> Clue:
    return all_of(claim.clue, *claim.given)


def filled(query: Query, value: Ref) -> Clue:
    assert query.claim is not None
    return renamed(whole(query.claim), ASKED, value)


def open_question(scene: Scene, query: Query, text: str, premise: Clue | None) -> Question:
    """One with no options."""
    assert query.claim is not None
    beside = _beside_asked(query.claim.clue)
    if beside and query.mode == "must":
        return Question(text, beside[0], query.category, premise=premise)
    options = {
        scene.grid.qualified(value)[1]: filled(query, value) for value in scene.grid.refs(query.category)
    }
    return Question(text, mode=query.mode, options=options, premise=premise)
