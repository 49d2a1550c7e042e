"""What may follow a verb: an object, a place, an order, a likeness or a count."""

from dataclasses import replace

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import ALL, NONE, ONE, SOME, Bounds
from cluegrid.reading.games.meanings import (
    Alike,
    Between,
    Does,
    Kind,
    Link,
    Not,
    Order,
    Outdo,
    Pronoun,
    Several,
    Some,
    sort_of,
)
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Sense

rule = Rules()

rule("ground", "the other side", "term")
rule("ground", "the other side with its verb", "term -echo -PAUSE")
rule("ground", "a rank as the other side", "-PREP place")
rule("echo", "a repeated auxiliary", "'is|are|was|were|does|do|did|has|will_be|will' -DONE?", make.idle)
rule("echo", "a repeated verb", "-idle", make.idle)
rule("echo", "more that is repeated", "echo 'out'? -PREP -thing")

rule("degree", "a comparative", "MORE")
rule(
    "degree",
    "more or less of a quality",
    "MORE KNOWN",
    lambda game, sense, word: Sense(word[0], sense.sign) if sense.dimension == "amount" else None,
)
rule("way", "before or after", "BEYOND", make.along)
rule("way", "to one side", "'to_the|on_the'? SIDE 'of'", make.along)
rule(
    "way",
    "directly to one side",
    "'to_the_immediate|on_the_immediate' SIDE 'of'",
    lambda game, sense: make.along(game, sense, ONE),
)
rule("way", "more than", "degree -doing? 'than'", make.along)
rule(
    "way",
    "a greater one than",
    "-PREP? 'a|an' degree measure -doing? 'than'",
    lambda game, sense, measure: make.measured(game, make.along(game, sense), measure),
)
rule("way", "followed by", "VERSUS", make.along)
rule("way", "next to", "NEXT", constant(Order(0, None, ONE)))
rule(
    "measure",
    "what places are called",
    "KIND",
    lambda game, kind: (
        kind if kind.subset is None and (kind.sort.form or game.is_entity(kind.sort)) else None
    ),
)
rule("measure", "what is measured", "idles")
rule("ways", "one way", "way")
rule(
    "ways",
    "directly",
    "-DIRECT way",
    lambda game, order: None if order.way and order.distance else replace(order, distance=ONE),
)
rule("ways", "somewhere", "-LOOSE way")
rule(
    "ways",
    "so far",
    "limits measure way",
    lambda game, bounds, measure, order: (
        None
        if game.order and game.order.form == "clock"
        else make.at_distance(game, bounds, order)
        and make.measured(game, replace(order, distance=bounds), measure)
    ),
)
rule(
    "ways",
    "opposite",
    "-DIRECT? 'opposite|across_from'",
    lambda game: (
        Order(0, None, Bounds(half, half))
        if game.is_round
        and game.order
        and not len(game.order.members) % 2
        and (half := len(game.order.members) // 2)
        else None
    ),
)
rule("relation", "a plain relation", "ways")
rule(
    "relation",
    "either of two ways",
    "'either'? ways 'or|or_else' ways",
    lambda game, a, b: make.joined(SOME)(
        game, a, b if b.distance or not a.distance else replace(b, distance=a.distance)
    ),
)
rule("relation", "neither of two ways", "'neither' ways 'nor' ways", make.joined(NONE))
rule(
    "relation",
    "no later than",
    "'no' degree 'than'",
    lambda game, sense: (order := make.along(game, sense)) and make.joined(NONE)(game, order),
)
rule("order", "a relation to another", "relation ground", make.grounded)
rule(
    "order",
    "a relation with a gap",
    "order ','? 'with' limits 'other'? -measure -DONE? 'intermediate'? "
    "-aside? 'between_them|in_between|separating_them'",
    lambda game, order, bounds: (
        make.at_distance(game, make.gap_of(bounds).distance or SOME, order)
        if isinstance(order, Order)
        else None
    ),
)
rule("order", "a relation among them", "relation 'each_other|one_another'")
rule("order", "in a row", "-TOGETHER", constant(Order(0, None, ONE)))
rule(
    "order",
    "in neighbouring places",
    "-PREP -NUM? 'consecutive|adjacent|consecutively_numbered|successive' measure",
    lambda game, measure: make.measured(game, Order(0, None, ONE), measure),
)
rule(
    "order",
    "between two",
    "DIRECT? 'between' term",
    lambda game, direct, pair: (
        Between(*pair.terms, direct is not None)
        if isinstance(pair, Several) and len(pair.terms) == 2 and pair.bounds is None
        else None
    ),
)
rule(
    "order",
    "so far from another",
    "'separated_from' term 'by' limits 'other'? -measure",
    lambda game, term, bounds: make.grounded(game, make.gap_of(bounds), term),
)
rule(
    "order",
    "so far apart",
    "'separated|separated_from_each_other|separated_from_one_another' 'by' limits 'other'? -measure",
    lambda game, bounds: make.gap_of(bounds),
)
rule(
    "order",
    "in places so related",
    "-PREP -measure 'that_are' order",
    lambda game, order: order if isinstance(order, Order) and order.ground is None else None,
)

rule("aspect", "a sort", "KIND")
rule("aspect", "something else in the setting", "idles", constant(""))
rule("likeness", "the same as another", "-PREP? 'the_same' aspect 'as' ground", make.alike(SOME))
rule(
    "likeness",
    "the same as each other",
    "-PREP? 'the_same' aspect 'as_each_other|as_one_another'?",
    make.alike(SOME),
)
rule(
    "likeness",
    "different from another",
    "-PREP? 'a_different|different' aspect 'from|than' ground",
    make.alike(NONE),
)
rule(
    "likeness",
    "different from each other",
    "-PREP? 'different|separate' aspect 'from_each_other|from_one_another|than_each_other'?",
    make.alike(NONE),
)
rule("likeness", "in one with another", "-PREP 'a|any|the' KIND 'with|together_with' term", make.alike(SOME))
rule(
    "likeness",
    "so many in common",
    "count KIND 'in_common' 'with_each_other|with_one_another'?",
    lambda game, bounds, kind: Alike(kind.sort, None, bounds),
)
rule(
    "likeness",
    "so many in common with another",
    "count KIND 'in_common_with' term",
    lambda game, bounds, kind, term: Alike(kind.sort, term, bounds),
)
rule("count", "a number", "limits")
rule("count", "none", "'no'", constant(NONE))
rule("count", "any", "'any|a|an'", constant(SOME))

rule(
    "adjunct",
    "after a preposition",
    "PREP term",
    lambda game, preposition, term: Link(term, preposition == "with"),
)
rule("adjunct", "in company", "'together_with|along_with' term", lambda game, term: Link(term, True))
rule("adjunct", "an order", "order")
rule("adjunct", "a likeness", "likeness")
rule("part", "an adjunct", "adjunct")
rule("part", "an object", "term", make.link)
rule(
    "part",
    "one of those that",
    "'one_of_the|among_the|one_of_those|among_those' head",
    lambda game, kind: Link(Some("a", kind)),
)
rule("part", "more than another", "limits? MORE 'of_the'? noun 'than' ground", make.outdoing)
rule(
    "part",
    "as many as another",
    "'the_same_number_of|as_many|exactly_as_many' noun 'as' ground",
    lambda game, kind, ground: Outdo(kind, ground, NONE),
)
rule(
    "part",
    "at least as many as another",
    "'at_least_as_many' noun 'as' ground",
    lambda game, kind, ground: Outdo(kind, ground, Bounds(0)),
)
rule("part", "so often", "often", make.times)
rule("parts", "one part", "part")
rule("parts", "one part or another", "'either'? part ','? 'or|or_else' adjunct", make.joined(SOME))
rule(
    "parts",
    "one part or another, not both",
    "'either'? part ','? 'or|or_else' adjunct ',|('? 'but_not_both' ',|)'?",
    make.joined(ONE),
)
rule("parts", "neither part", "'neither' part ','? 'nor' adjunct", make.joined(NONE))
rule("parts", "both parts", "'both'? part ','? 'and|but|and_also' adjunct", make.joined(None))
rule(
    "parts",
    "one part but not another",
    "part ','? 'but_not|and_not' part",
    lambda game, a, b: make.joined(None)(game, a, Not(b)),
)
rule("manner", "together", "'together|with_each_other|with_one_another'", make.mannered("together"))
rule("manner", "respectively", "','? 'respectively' ','?", make.mannered("respectively"))
rule("manner", "alone", "'alone|by_itself|by_himself|by_herself'", make.mannered("alone"))
rule("aside", "a place in the setting", "-PREP? thing", lambda game, words: Does(words))
rule("aside", "a particle", "-PARTICLE", make.idle)
rule("aside", "a filler", "-FILLER", make.idle)
rule("aside", "a purpose", "'to_be|to' idle", make.idle)

rule("likeness", "the same one that", "-PREP? 'the_same' aspect 'who|that' -WORD term", make.alike(SOME))
rule("likeness", "the same one in which", "-PREP? 'the_same' aspect -PREP 'which' ground", make.alike(SOME))
rule(
    "order",
    "but not both",
    "relation 'either'? ored ',|('? 'but_not' -way 'both' ')'?",
    lambda game, relation, group: make.grounded(game, relation, replace(group, bounds=ONE)),
)
rule("degree", "greater", "MORE", make.by_its_measure)
rule(
    "manner",
    "the whole of one alone",
    "'an_entire' -KIND 'by_itself|by_himself|by_herself|alone'",
    make.mannered("alone"),
)

rule(
    "ways",
    "next after",
    "-PREP? 'the'? 'next|very_next' -measure? -doing? way",
    lambda game, order: replace(order, distance=ONE),
)
rule(
    "way",
    "nearer to the first end",
    "'closer|nearer' 'to' thing 'than'",
    lambda game, words: Order(-1) if words == game.start else None,
)
rule(
    "parts",
    "one object but none of another",
    "term ','? 'but|and' term",
    lambda game, a, b: (
        make.joined(None)(game, Link(a), Link(b)) if sort_of(a) is not sort_of(b) or make.denies(b) else None
    ),
)

rule("part", "some of so many that", "NUM 'of' 'the'? NUM counted", make.among_so_many)
rule("counted", "a described kind", "head")
rule("counted", "those who", "'who|that' predicate", lambda game, test: Kind(game.cast, tests=(test,)))
rule(
    "way",
    "so many numbers higher",
    "'numbered'? bounds MORE 'than'",
    lambda game, bounds, sense: (
        make.along(game, Sense("number", sense.sign), bounds) if sense.dimension == "level" else None
    ),
)
rule(
    "likeness",
    "just the same ones",
    "-PREP? 'exactly_the_same|all_and_only_the_same' 'set_of'? KIND 'as' ground",
    lambda game, kind, ground: Alike(kind.sort, ground, ALL),
)
rule(
    "likeness",
    "just the same ones as each other",
    "-PREP? 'exactly_the_same|all_and_only_the_same' 'set_of'? KIND 'as_each_other'?",
    lambda game, kind: Alike(kind.sort, None, ALL),
)
rule(
    "likeness",
    "the same as",
    "'the_same|equal' 'as|to' ground",
    lambda game, ground: Alike(game.order, ground) if game.order else None,
)
rule("likeness", "teammates", "'teammates|partners|roommates|paired'", constant(Alike(None)))
rule(
    "order",
    "one place or another, by one ground",
    "'either' 'the' -measure ways 'or' 'the' -measure ways ground",
    lambda game, a, b, ground: make.grounded(game, make.joined(SOME)(game, a, b), ground),
)
rule("likeness", "other than another", "'different_from' term", lambda game, term: Not(Link(term)))
rule(
    "order",
    "in any two neighbouring places",
    "-PREP 'any_two' 'consecutive|adjacent|successive' measure",
    lambda game, measure: make.measured(game, Order(0, None, ONE), measure),
)
rule("order", "in a row, for one", "'twice_in_a_row|in_a_row'", constant(Order(0, None, ONE)))
rule(
    "part",
    "the next place",
    "-PREP? 'the_next|the_following|the_immediately_following' KIND",
    lambda game, kind: (
        Link(Some("a", Kind(kind.sort, tests=(Order(1, Pronoun("that", kind.sort), ONE, kind.sort),))))
        if kind.sort.form
        else None
    ),
)
rule(
    "part",
    "the place before",
    "-PREP? 'the_previous|the_preceding|the_immediately_preceding' KIND",
    lambda game, kind: (
        Link(Some("a", Kind(kind.sort, tests=(Order(-1, Pronoun("that", kind.sort), ONE, kind.sort),))))
        if kind.sort.form
        else None
    ),
)
rule("aside", "to be", "'to_be'", make.idle)
rule("manner", "in that order", "','? 'in_that_order' ','?", make.mannered("in turn"))
rule("aside", "it, the deed", "'it'", lambda game: None if game.ties else Does())
rule(
    "aside",
    "as one of a sort",
    "'as' 'a|an|its|his|her|their'? KIND -PAUSE",
    lambda game, kind: None if kind.subset else Does(),
)
rule("ground", "what she does to the other side", "'she|he|it|they' -WORD -PREP? term")
rule(
    "parts",
    "one part or another, but not that of both",
    "'either'? adjunct 'or' adjunct ',|('? 'but_not' -way 'both' ')'?",
    make.joined(ONE),
)
rule(
    "likeness",
    "shares one with another",
    "'a|an|the' KIND 'with' term",
    lambda game, kind, term: Alike(kind.sort, term) if game.is_shared(kind.sort) else None,
)
rule("aside", "each, at the end", "'each|apiece' -PAUSE", make.idle)
