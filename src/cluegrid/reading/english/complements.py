"""What follows a verb: objects, places, adjuncts and manners."""

from dataclasses import replace

from cluegrid.reading.english.numbers import is_an_origin
from cluegrid.reading.english.relations import is_a_cover
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import phrases
from cluegrid.reading.semantics.parts import (
    UNUSUAL,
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
    Sense,
    Who,
)
from cluegrid.reading.semantics.phrases import beyond, followed, pair, says
from cluegrid.reading.semantics.scene import Scene

rule = Rules()
Parts = tuple[Part, ...]


def _or_better(scene: Scene, place: Range | Rank, sense: Sense) -> Part | None:
    """ "25 or younger", "house 2 or higher"."""
    if not isinstance(place, Range) or place.amount.bound != "in":
        return None
    return Relation("as", phrases.with_words(sense, *place.words), place.amount)


def _between_numbers(scene: Scene, low: Amount, high: Amount) -> Part:
    low = replace(low, unit=low.unit or high.unit)
    return Group("and", (Range(replace(low, bound=">=")), Range(replace(high, bound="<="))))


def _mixed(kind: GroupKind, first: Part, second: Part) -> Part | None:
    """Two plain items are a choice already; "in A or B" is too."""
    is_plain = not isinstance(second, Object | Relation) and not isinstance(first, Relation)
    return (
        None
        if is_plain and not (isinstance(first, Object) and kind == "neither")
        else Group(kind, (first, second))
    )


def _further(scene: Scene, parts: Parts, adjunct: Part) -> Parts | None:
    """In "to the left of Ann" and "second to the left of Ann", the place and what follows it are one."""
    last = parts[-1].who if isinstance(parts[-1], Object) else parts[-1]
    is_of = isinstance(adjunct, Object) and adjunct.preposition == "of"
    is_aside = isinstance(adjunct, Relation) and adjunct.sense.dimension in ("side", "turn")
    return None if isinstance(last, Rank) and (is_of or is_aside) else followed(scene, parts, adjunct)


def _second_object(parts: Parts, who: Who) -> Parts | None:
    """ "Gave Ann the lamp"."""
    first = parts[0].members[0] if isinstance(parts[0], Group) else parts[0]
    is_person = (
        len(parts) == 1 and isinstance(first, Who) and (first.person or (first.is_idle and not who.is_idle))
    )
    return (*parts, replace(who, guesses=(*who.guesses, UNUSUAL))) if is_person and not who.person else None


rule("item", "entity", "phrase")
rule("item", "place", "spot")
rule("item", "measure", "measure")
rule("item", "or better", "measure 'or' MORE", _or_better)
rule("item", "place or better", "numbered 'or' MORE", _or_better)
rule(
    "item",
    "none of a thing",
    "'no' nominal",
    lambda s, who: Denial(says(Object(who))) if who.values else None,
)
rule(
    "item",
    "none of something else",
    "'no' nominal -PAUSE",
    lambda s, who: None if who.values else Manner("aside"),
)
rule(
    "item",
    "anything but",
    "'anything_but|anyone_but|something_other_than|someone_other_than|far_from' item",
    lambda s, item: Denial(says(item)),
)
rule(
    "item",
    "other than",
    "simple 'other_than' item",
    lambda s, who, item: Denial(says(item)) if who.is_idle else None,
)

rule("choice", "one item", "item")
rule("choice", "items", "items")
rule("choice", "both", "'both' items", phrases.regrouped("and", "and"))
rule("choice", "either", "'either' items", phrases.regrouped("either", "or"))
rule("choice", "neither", "'neither' denied_items")
rule("choice", "one of", "'one_of' items", lambda s, group: Group("or", group.members))

rule("items", "and", "item ','? 'and|&' item", pair("and"))
rule("items", "or", "item ','? 'or|or_indeed|or_even' item", pair("or"))
rule("items", "longer list", "item ',' items", phrases.extended)

rule("denied_items", "nor", "item ','? 'nor' item", pair("neither"))
rule("denied_items", "longer denial", "item ',|nor|,_nor' denied_items", phrases.extended)

rule(
    "adjunct",
    "prepositional",
    "PREP choice",
    lambda s, word, item: None if is_an_origin(word, item) else Object(item, word),
)
rule("adjunct", "relation", "relation")
rule(
    "adjunct",
    "relation after a preposition",
    "+'in|on|at|for|with|to' relation",
    lambda s, word, r: (
        r
        if r.sense.words
        or (word == "for" and r.sense.dimension == "amount")
        or (r.amount and r.amount.unit in s.vocabulary.units)
        else None
    ),
)
rule("adjunct", "between two numbers", "'between' quantity 'and' quantity -PLAIN?", _between_numbers)
rule("adjunct", "adverb", "-FILLER", lambda s: Manner("aside"))
rule("adjunct", "manner", "manner")
rule("adjunct", "manner after a comma", "',|(' manner ',|)'?")
rule("adjunct", "aside in brackets", "bracket", lambda s, word: Manner("aside", word))
rule(
    "adjunct",
    "exactly there",
    "'exactly|right|dead|precisely|squarely' PREP spot",
    lambda s, word, spot: Object(spot, word),
)
rule("adjunct", "every day", "'every' WORD", lambda s, word: Manner("aside", word))
rule("adjunct", "there", "'there'", lambda s: Manner("aside"))

rule("manner", "respectively", "'respectively|in_that_order|in_this_order'", lambda s: Manner("respectively"))
rule(
    "manner",
    "in some order",
    "'but|though'? 'in_some_order|in_either_order|in_any_order|in_no_particular_order|"
    "not_necessarily_in_that_order|not_necessarily_respectively|not_necessarily_in_this_order|"
    "one_way_or_the_other|one_way_round_or_the_other|between_them'",
    lambda s: Manner("any order"),
)
rule(
    "manner",
    "reversed",
    "'but'? 'not_in_that_order|in_reverse_order|the_other_way_round'",
    lambda s: Manner("reversed"),
)
rule(
    "manner",
    "in all",
    "+'in_all|altogether|in_total|combined|between_them|together'",
    lambda s, word: Manner("together", word),
)
rule(
    "manner",
    "different",
    "'all'? NUM? 'different|distinct|separate' counted?",
    lambda s, count, _: Manner("different", count=count),
)
rule(
    "manner",
    "different people",
    "'all'? NUM? 'different|distinct|separate' -PERSON",
    lambda s, count: Manner("different", count=count),
)

rule("part", "object", "choice")
rule("part", "adjunct", "adjunct")
rule(
    "part",
    "either part",
    "+'either'? part_alone 'or' part_alone",
    lambda s, word, a, b: _mixed("either" if word else "or", a, b),
)
rule(
    "part",
    "neither part",
    "'neither' part_alone ','? 'nor' part_alone",
    lambda s, a, b: _mixed("neither", a, b),
)
rule(
    "part",
    "neither way",
    "'neither' -DIRECT BEYOND 'nor' -DIRECT BEYOND ground",
    lambda s, a, b, ground: Group("neither", (beyond(a, ground, "directly"), beyond(b, ground, "directly"))),
)

rule("part_alone", "lone object", "item")
rule("part_alone", "lone adjunct", "adjunct")

rule("parts", "first part", "part", lambda s, part: (part,))
rule("parts", "further adjunct", "parts adjunct", lambda s, parts, adjunct: _further(s, parts, adjunct))
rule(
    "parts",
    "object after an adverb",
    "parts choice",
    lambda s, parts, item: (*parts, item) if all(isinstance(p, Manner) for p in parts) else None,
)
rule(
    "parts",
    "place after an object",
    "parts spot",
    lambda s, parts, spot: (
        (*parts, spot)
        if isinstance(last := parts[-1], Who)
        and not (last.is_idle and last.indefinite)
        and not any(value in axis.refs for value in last.values for axis in (s.axes.position, *s.axes.listed))
        else None
    ),
)
rule("parts", "second object", "parts -THE head", lambda s, parts, who: _second_object(parts, who))
rule(
    "parts",
    "second object, indefinite",
    "parts -A head",
    lambda s, parts, who: _second_object(parts, phrases.indefinite(s, who)),
)
rule(
    "adjunct",
    "under a cover",
    "-UNDER ground",
    lambda s, ground: Object(ground, "in") if is_a_cover(s, ground) else None,
)
rule(
    "parts",
    "manner within a prepositional",
    "PREP ',|(' manner ',|)' choice",
    lambda s, word, manner, item: (manner, Object(item, word)),
)
