"""The pieces of a setting that say how many go with how many."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import MANY, ONE, SOME, Bounds
from cluegrid.reading.games.meanings import Kind, Link, named_in
from cluegrid.reading.games.quotas import Amount, Each, Quota, at_most_one_each, denied_amount, share_of
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Sense

rule = Rules()

rule("sorted", "a sort, with its adjectives", "-adjectives? KIND")
rule("sorted", "a list", "'a|an|the'? LISTED")
rule("adjectives", "an adjective", "WORD")
rule(
    "adjectives",
    "an adjective of plenty",
    "'different|following|consecutive|successive|separate|same'",
    make.idle,
)
rule("adjectives", "another adjective", "adjectives ','? WORD", lambda game, a, _: a)
rule("whole", "a sort", "'the|its|his|her|their|these|those|the_following'? sorted")
rule(
    "whole",
    "all so many",
    "'the|its|his|her|their|these|those|the_following|a_group_of|a_total_of|a_pool_of'? "
    "-owner? 'exactly'? NUM sorted",
    lambda game, count, kind: kind if count == len(kind.members) else None,
)
rule(
    "whole",
    "all so many of the cast",
    "'the|these|those' NUM",
    lambda game, count: Kind(game.cast) if count == len(game.cast.members) else None,
)
rule("whole", "them", "'them|whom|which|these'", lambda game: Kind(game.cast))
rule("whole", "the following list", "'the_following' -WORD? ':' LISTED")
rule("owner", "an owner", "'a|an'? WORD -WORD? -GENITIVE")

rule("piece", "a mention", "whole", lambda game, kind: None if kind.tests else kind)
rule(
    "piece",
    "each of a sort",
    "'each|every|per|each_of|every_one_of|any_given|any_one|a_given|each_one_of' whole",
    lambda game, kind: Each(kind),
)
rule("piece", "each, bare", "'each|apiece'", constant(Each()))
rule(
    "piece",
    "a sort, each",
    "whole '—|,|)'? 'will|must|are|is|will_be|were|who'? 'each|each_of_which|each_of_whom'",
    lambda game, kind: Each(kind),
)
rule(
    "piece",
    "so many each",
    "limits sorted 'each|apiece'",
    lambda game, bounds, kind: (
        Quota(Kind(others[0]), kind, bounds)
        if len(others := [sort for sort in game.sorts if sort is not kind.sort]) == 1
        else None
    ),
)
rule("piece", "so many of a sort", "limits sorted", lambda game, bounds, kind: Amount(kind, bounds))
rule(
    "piece",
    "so many from a sort",
    "limits -sorted? ','? 'of|from|from_among|out_of|of_either' whole",
    lambda game, bounds, kind: Amount(kind, bounds),
)
rule(
    "piece",
    "a different one",
    "'a_different|a_separate|its_own|his_or_her_own|a_unique' 'one_of'? whole",
    lambda game, kind: Amount(kind, ONE, is_own=True),
)
rule("piece", "a single one", "'a_single' sorted", lambda game, kind: Amount(kind, ONE))
rule(
    "piece",
    "either of a list",
    "'either' -PREP? 'as'? 'a|an|the'? LISTED 'but_not_both|,_but_not_both'?",
    lambda game, kind: Amount(kind, ONE),
)
rule(
    "piece",
    "so many of a list",
    "limits -WORD? -WORD? ':|—|(|,' 'either'? 'a|an|the'? LISTED",
    lambda game, bounds, kind: Amount(kind, bounds),
)
rule(
    "piece",
    "some of a sort",
    "'some|several|any_number' 'of' whole",
    lambda game, kind: Amount(kind, Bounds(0)),
)
rule("piece", "so often", "often", lambda game, bounds: Amount(None, bounds))
rule(
    "piece",
    "groups of so many",
    "NUM 'person|member|people' -WORD? KIND",
    lambda game, count, kind: Quota(kind, Kind(game.cast), Bounds(count, count)),
)
rule(
    "piece",
    "groups that hold so many",
    "KIND 'of' limits sorted 'each'?",
    lambda game, group, bounds, kind: (
        Quota(group, kind, bounds)
        if group.is_plural and group.sort is not kind.sort and bounds.low < len(kind.members)
        else None
    ),
)
rule(
    "piece",
    "so many groups of so many",
    "NUM NUM 'person|member|people' -WORD? KIND",
    lambda game, _, count, kind: Quota(kind, Kind(game.cast), Bounds(count, count)),
)
rule(
    "piece",
    "one group of so many",
    "'a|an' NUM 'person|member'",
    lambda game, count: Amount(Kind(game.cast), Bounds(count, count)),
)
rule("piece", "chooses so many", "-CHOOSES limits", lambda game, bounds: Amount(Kind(game.cast), bounds))
rule(
    "piece",
    "so many are chosen",
    "limits 'will|must'? -BE 'to_be'? -CHOOSES",
    lambda game, bounds: Amount(Kind(game.cast), bounds),
)
rule(
    "piece",
    "none has more than so many",
    "'no|none_of' whole -linking 'more_than' NUM 'of'? whole",
    denied_amount,
)
rule(
    "piece",
    "none more than once",
    "'no' sorted -linking 'more_than_once|twice'",
    lambda game, kind: Quota(kind, None, Bounds(0, 1)),
)
rule(
    "piece",
    "no two have the same",
    "'no_two' 'of'? whole -linking 'the_same' sorted 'as_each_other|as_one_another'?",
    at_most_one_each,
)
rule("piece", "no two at once", "'no_two' 'of'? -whole? -linking? -ONCE", constant("single file"))
rule(
    "piece",
    "no two alike",
    "'no_two' 'of'? -whole? -linking? 'the_same|equal' -WORD 'as_each_other|as_one_another'?",
    constant("single file"),
)
rule("piece", "one at a time", "-SINGLY", constant("single file"))
rule("piece", "one of them at a time", "'one' -sorted 'at_a_time|after_another'", constant("single file"))
rule("linking", "a linking word", "FREE")
rule("linking", "more linking words", "linking -FREE")
rule("piece", "which end is first", "'from'? 'the'? end", lambda game, sense: sense)
rule(
    "piece",
    "a span of numbers",
    "'numbered|from|numbered_from|numbered_consecutively'? -KIND? -mark 'through|to|—' 'the'? -KIND? -mark",
    constant("harmless"),
)
rule("mark", "a number", "NUM")
rule("mark", "an ordinal", "ORD")
rule("mark", "a member", "MEMBER")
rule("piece", "the first of them", "'first|the_first' 'to_last|through_last'?", constant("harmless"))
rule("piece", "one thing", "'exactly|only'? 'one'", constant("harmless"))
rule(
    "piece",
    "as many things as there are of a sort",
    "'exactly'? NUM",
    lambda game, count: (
        "number"
        if any(count == len(own) for sort in game.sorts for own in (sort.members, *sort.classes.values()))
        else None
    ),
)
rule("piece", "a stock phrase", "-STOCK", constant("harmless"))
rule(
    "piece", "no others", "'and'? 'no_other|no_others|no_one_else|nothing_else' -WORD?", constant("harmless")
)

rule("piece", "the same for all", "'the_same' -KNOWN", constant("harmless"))
rule(
    "piece",
    "which number is which end",
    "'number'? -KIND? 'number'? NUM 'being|is|as|(|for' 'the'? end",
    lambda game, number, sense: sense if number == 1 else Sense(sense.dimension, -sense.sign),
)
rule(
    "piece",
    "the ends of a circle",
    "-KIND 'number'? -NUM 'is'? -NEXT -KIND 'number'? -NUM",
    lambda game: "harmless" if game.is_round else None,
)
rule(
    "piece",
    "never more than once in each",
    "'never_more_than_once|no_more_than_once' -PREP 'a_given|any|any_given|a|any_one' -KIND",
    constant("harmless"),
)
rule("piece", "a time of no list", "-NUM? -TIME", constant("harmless"))

rule(
    "whole",
    "all of them by name",
    "anded",
    lambda game, group: (
        Kind(named[0].sort) if (named := named_in(group)) and {*named} == {*named[0].sort.members} else None
    ),
)
rule("whole", "those so many that are chosen", "'the' -NUM sorted -CHOOSES?")
rule(
    "sorted",
    "those with a value",
    "MEMBER KIND?",
    lambda game, member, kind: (
        None
        if member.sort is game.cast or (kind and kind.sort is member.sort)
        else Kind(game.cast, tests=(Link(member),))
    ),
)
rule(
    "piece",
    "one at each time of day",
    "'one' -sorted? -PREP 'the'? LISTED",
    lambda game, kind: (
        tuple(Amount(Kind(game.cast, tests=(Link(each),)), ONE) for each in kind.members)
        if kind.sort.form == "daytime"
        else None
    ),
)
rule(
    "piece",
    "with none in more than so many",
    "'with_no' sorted -linking 'more_than' NUM 'of'? whole",
    denied_amount,
)
rule(
    "piece",
    "none at the same time as another",
    "'no' -sorted -linking 'at_the_same_time_as|simultaneously_with|tied_with|the_same_as' "
    "'any_other|another' -sorted?",
    constant("single file"),
)
rule("piece", "not two at once", "-NOT -WORD 'any_two' -sorted -ONCE", constant("single file"))
rule("piece", "none twice", "'no' -WORD -linking 'more_than_once'", constant("harmless"))
rule("piece", "the other has none", "'no' -sorted 'has|have' 'any_other' -sorted", constant("harmless"))
rule(
    "piece",
    "so many have a value",
    "'the_other|the_remaining'? limits -portion? 'will|must'? -BE? -DONE? -PREP? 'the|a|an'? MEMBER -KIND?",
    share_of,
)
rule(
    "portion",
    "of the cast",
    "'of'? whole",
    lambda game, kind: kind if len(kind.members) == len(game.cast.members) else None,
)
rule(
    "piece",
    "the so many",
    "'the|these|its|all' NUM",
    lambda game, count: (
        "harmless"
        if any(count == len(own) for sort in game.sorts for own in (sort.members, *sort.classes.values()))
        else None
    ),
)
rule(
    "piece",
    "so many of them, listed",
    "'the_other|the_remaining'? NUM -portion? '—|(|:|,' LISTED",
    lambda game, count, kind: kind if count == len(kind.members) else None,
)
rule(
    "piece",
    "a single winner",
    "'a_single|only_one|just_one|exactly_one' 'winner|culprit|thief'",
    lambda game: Amount(Kind(game.cast), ONE),
)
rule(
    "piece",
    "at least so many but at most so many",
    "bounds 'of_the'? -NUM? sorted ','? 'but|and' -PREP? bounds",
    lambda game, a, kind, b: Amount(kind, a.meet(b)) if a.high == MANY and not b.low else None,
)
rule(
    "piece",
    "so many, with no noun",
    "limits 'will|must|are|is|can'",
    lambda game, bounds: Amount(Kind(game.cast), bounds) if bounds != ONE else None,
)
rule(
    "piece",
    "none is left empty",
    "'no' sorted 'is|will_be|remains|may_be|can_be' 'left'? 'empty|vacant|unused|unoccupied'",
    lambda game, kind: Quota(kind, Kind(game.cast), SOME),
)
rule(
    "piece",
    "none is done again",
    "'no' sorted -BE? 'will'? 'be'? 'repeated|split|divided|shared'",
    lambda game, kind: "harmless" if kind.sort is game.cast else None,
)
rule(
    "piece",
    "one of so many classes",
    "'exactly'? 'one_of' NUM -WORD",
    lambda game, count: "harmless" if count == len({*game.cast.classes.values()}) else None,
)
