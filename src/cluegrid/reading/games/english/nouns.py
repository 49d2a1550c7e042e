"""Numbers, nouns and the terms made of them."""

from dataclasses import replace

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import Rank, constant
from cluegrid.reading.games.logic import MANY, NONE, ONE, SOME, Bounds
from cluegrid.reading.games.meanings import (
    ME,
    OUTSIDER,
    Does,
    Kind,
    Not,
    Only,
    Pronoun,
    Several,
    Some,
    named_in,
)
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Sense

rule = Rules()

rule(
    "bounds",
    "exactly so many",
    "'exactly|only|precisely|just|a_total_of|a_total_of_exactly'? NUM",
    make.exactly,
)
rule(
    "bounds",
    "at least so many",
    "'at_least|no_fewer_than|no_less_than|not_less_than|not_fewer_than|a_minimum_of' NUM",
    make.bounded(0, None),
)
rule(
    "bounds",
    "at most so many",
    "'at_most|no_more_than|not_more_than|up_to|a_maximum_of' NUM",
    make.bounded(None, 0),
)
rule("bounds", "more than so many", "'more_than' NUM", make.bounded(1, None))
rule("bounds", "fewer than so many", "'fewer_than|less_than' NUM", make.bounded(None, -1))
rule("bounds", "so many or more", "NUM 'or_more'", make.bounded(0, None))
rule("bounds", "so many or fewer", "NUM 'or_fewer|or_less|at_most'", make.bounded(None, 0))
rule(
    "bounds",
    "so many or one more",
    "'either|exactly'? NUM 'or' NUM",
    lambda game, low, high: Bounds(low, high) if high == low + 1 else None,
)
rule("bounds", "from so many to so many", "'between|from' NUM 'and|to' NUM", make.from_to)
rule("limits", "one limit", "bounds")
rule(
    "limits",
    "two limits",
    "bounds ','? 'but|and' bounds ','?",
    lambda game, a, b: a.meet(b) if a.high == MANY and not b.low else None,
)
rule("often", "once", "'exactly|only|just'? 'once' 'only'?", constant(ONE))
rule("often", "twice", "'exactly|only|just'? 'twice'", constant(Bounds(2, 2)))
rule("often", "at least once", "'at_least_once'", constant(SOME))
rule("often", "at most once", "'at_most_once|no_more_than_once'", constant(Bounds(0, 1)))
rule("often", "more than once", "'more_than_once|at_least_twice'", constant(Bounds(2)))
rule("often", "so many times", "limits 'times'")

rule("idle", "a word of the setting", "KNOWN")
rule("idle", "a word of any setting", "MILD", lambda game, word: (word,))
rule("idles", "an idle noun", "idle")
rule("idles", "a longer idle noun", "idles -GENITIVE? idle", lambda game, a, b: a + b)
rule("thing", "something in the setting", "'the|a|an|its|his|her|their|this|his_or_her|that'? idles")

rule("noun", "a sort or a class", "KIND")
rule("noun", "a class before its sort", "KIND 'of'? 'the'? KIND", make.common)
rule("noun", "a value before a noun", "label KIND", make.having)
rule("noun", "those with a value", "MEMBER", make.holders)
rule("noun", "others", "'other|remaining' noun", lambda game, kind: replace(kind, is_other=True))
rule("noun", "odd or even places", "ZONE KIND?", make.with_parity)
rule("single", "so many different ones", "limits 'different|separate' head", make.counted)
rule(
    "noun",
    "the first few",
    "rank NUM KIND?",
    lambda game, rank, count, kind: (
        make.first_few(game, count, rank.sense, kind) if rank.number == 1 else None
    ),
)
rule("head", "a bare noun", "noun")
rule("head", "a noun and what picks it out", "noun modifier", make.restricted)
rule("head", "a noun that another acts on", "noun 'that|which|whom'? term gapped", make.with_gap)
rule("head", "a noun after a preposition", "noun -PREP 'which|whom' term predicate", make.with_gap)
rule("modifier", "a relative clause", "'that|who|which' predicate")
rule("modifier", "a participle", "participle")
rule("modifier", "a preposition", "adjunct")
rule("modifier", "an infinitive", "'to' predicate")
rule("modifier", "a place in the setting", "PREP thing", lambda game, _, words: Does(words))

rule("rank", "an ordinal", "ORD", lambda game, number: Rank(number))
rule("rank", "a superlative", "ORD? most", lambda game, number, sense: Rank(number or 1, sense))
rule(
    "rank",
    "an ordinal from an end",
    "ORD 'to|from' 'the'? end",
    lambda game, number, sense: Rank(number, sense),
)
rule(
    "most", "a listed superlative", "MOST", lambda game, sense: None if sense.dimension == "amount" else sense
)
rule(
    "most",
    "most or least of a quality",
    "MOST KNOWN",
    lambda game, sense, word: Sense(word[0], sense.sign) if sense.dimension == "amount" else None,
)
rule("end", "the last", "most")
rule("end", "a side", "SIDE 'end'?")
rule("ranks", "one rank", "rank", lambda game, rank: ((rank,), None))
rule(
    "ranks",
    "one rank or another",
    "rank ','? 'or|or_else' -PREP? 'the'? rank",
    lambda game, a, b: ((a, b), SOME),
)
rule("ranks", "one rank and another", "rank ','? 'and' 'the'? rank", lambda game, a, b: ((a, b), None))
rule(
    "ranks",
    "more ranks",
    "rank ',' 'the'? ranks",
    lambda game, first, rest: ((first, *rest[0]), rest[1]) if rest[0][1:] else None,
)
rule("place", "a place by its rank", "ranks KIND?", make.places_at)
rule("place", "something in the setting by its rank", "ranks -idles", make.places_at)
rule("place", "a rank among those that do something", "ranks KIND -doing", make.places_at)
rule(
    "place",
    "a place counted from an end",
    "ORD KIND 'from_the' end",
    lambda game, number, kind, sense: make.nth(game, number, sense, kind),
)
rule(
    "place",
    "the middle",
    "'middle|center' KIND?",
    lambda game, kind: (
        make.nth(game, len(game.order.members) // 2 + 1, None, kind)
        if game.order and len(game.order.members) % 2
        else None
    ),
)
rule("doing", "what all of them do", "'to|to_be|that_is|that_are|who|that'? DONE", make.idle)
rule("doing", "what all of them are to do", "'to|who|that' idle", make.idle)
rule("doing", "where all of them are", "-PREP thing", make.idle)

rule("label", "a member", "MEMBER")
rule("label", "a member after its noun", "KIND 'of'? MEMBER", make.apposed)
rule("label", "a numbered member", "KIND 'number|numbered'? NUM", make.numbered)
rule("name", "a label", "label")
rule(
    "name",
    "a member before its noun",
    "MEMBER KIND",
    lambda game, member, kind: make.apposed(game, kind, member),
)
rule("name", "a member before an idle noun", "label -idles")
rule("name", "a member after an idle noun", "-idles -PREP? 'the'? MEMBER")
rule("name", "a member's own", "label -GENITIVE -idles")
rule("name", "a member's, with no noun", "label -GENITIVE -CLOSED")
rule(
    "name",
    "a member's own, by its noun",
    "MEMBER -GENITIVE KIND",
    lambda game, member, kind: make.apposed(game, kind, member),
)
rule("name", "the one of a member", "KIND -DONE? -PREP 'the'? MEMBER", make.apposed)
rule("name", "a place", "place")
rule("numbers", "one number or another", "NUM ','? 'or|or_else' NUM", lambda game, a, b: ((a, b), SOME))
rule("numbers", "one number and another", "NUM ','? 'and' NUM", lambda game, a, b: ((a, b), None))
rule(
    "numbers",
    "more numbers",
    "NUM ',' numbers",
    lambda game, first, rest: ((first, *rest[0]), rest[1]) if rest[0][1:] else None,
)
rule(
    "single",
    "several numbered members",
    "KIND numbers",
    lambda game, kind, numbers: make.all_found(
        [make.numbered(game, kind, each) for each in numbers[0]], numbers[1]
    ),
)

rule("single", "a name", "'the|a|an'? name")
rule("single", "one described", "'the|those' head", make.definite)
rule(
    "single",
    "all so many",
    "'the|all|all_the|all_of_the' NUM head",
    lambda game, count, kind: Some("every", kind) if count == len(kind.members) and not kind.tests else None,
)
rule(
    "single",
    "a member's",
    "'the'? label -GENITIVE noun",
    lambda game, member, kind: (own := make.having(game, member, kind)) and make.definite(game, own),
)
rule("single", "that of a member", "'that_of' single")
rule("single", "some one", "'a|an|some' head", make.with_article("a"))
rule("single", "another", "'another' head", lambda game, kind: Some("a", replace(kind, is_other=True)))
rule("single", "any one", "'any|any_one|any_given|a_given' head", make.with_article("any"))
rule("single", "each one", "'each|every' head", make.with_article("each"))
rule("single", "all", "'all|all_the' head", make.with_article("every"))
rule(
    "single",
    "both",
    "'both' head",
    lambda game, kind: Some("every", kind) if len(kind.members) == 2 and not kind.tests else None,
)
rule(
    "single",
    "a bare plural",
    "head",
    lambda game, kind: Some("any", kind) if kind.is_plural and not (kind.is_other and kind.tests) else None,
)
rule("single", "no one of a kind", "'no|neither' head", lambda game, kind: make.counted(game, NONE, kind))
rule("single", "no two", "'no_two|no_two_of_the' head", make.with_article("pairs"))
rule("single", "so many of a kind", "limits head", make.counted)
rule("single", "so many of them", "limits 'of' term", make.so_many_of)
rule(
    "single",
    "so many of a stated few",
    "limits 'of' NUM KIND",
    lambda game, bounds, count, kind: (
        make.counted(game, bounds, kind) if count == len(kind.members) else None
    ),
)
rule("single", "none of them", "'none|neither' 'of' term", make.none_of)
rule(
    "single",
    "each of them",
    "'each_of|every_one_of' term",
    lambda game, term: (
        replace(term, article="each")
        if isinstance(term, Some) and term.article == "every"
        else make.so_many_of(game, None, term)
    ),
)
rule("single", "all of them", "'all_of|both_of' term", lambda game, term: make.so_many_of(game, None, term))
rule(
    "single",
    "any of them",
    "'any_of|either_of|any_one_of|one_or_both_of' term",
    lambda game, term: (
        replace(term, article="any")
        if isinstance(term, Some) and term.article == "every"
        else make.so_many_of(game, SOME, term)
    ),
)
rule("single", "the only one", "'the_only' head", make.with_article("only"))
rule(
    "single",
    "anyone",
    "'anyone|anybody' modifier?",
    lambda game, test: Some("any", Kind(game.cast, tests=(test,) if test else ())),
)
rule(
    "single",
    "everyone",
    "'everyone|everybody' modifier?",
    lambda game, test: Some("every", Kind(game.cast, tests=(test,) if test else ())),
)
rule(
    "single",
    "whoever",
    "'whoever' predicate",
    lambda game, test: Some("every", Kind(game.cast, tests=(test,))),
)
rule(
    "single",
    "no one",
    "'no_one|nobody' modifier?",
    lambda game, test: Some("count", Kind(game.cast, tests=(test,) if test else ()), NONE),
)
rule(
    "single",
    "someone",
    "'someone|somebody' modifier?",
    lambda game, test: Some("a", Kind(game.cast, tests=(test,) if test else ())),
)
rule("single", "he, she or it", "'he|she|it|he_or_she|him|him_or_her'", constant(Pronoun("it")))
rule("single", "that one", "'that|this|that_same' KIND", lambda game, kind: Pronoun("that", kind.sort))
rule("single", "they", "'they|them|they_both|both_of_them|the_two'", constant(Pronoun("they")))
rule("subject", "both", "'both'", constant(Pronoun("they")))
rule("single", "theirs", "'their' -measure", constant(Pronoun("they")))
rule(
    "single", "either of them", "'either_of_them|either_one_of_them'", constant(Pronoun("they", bounds=SOME))
)
rule("single", "the speaker", "'i|me'", constant(ME))
rule(
    "single",
    "we",
    "'we|us|the_three_of_us|the_four_of_us|us_all'",
    lambda game: Some("every", Kind(game.cast)),
)

rule("anded", "one and another", "single 'and|and_also|as_well_as' single", make.several(None))
rule("anded", "three with a last comma", "single ',' single ',_and' single", make.several(None))
rule("anded", "more of a list with and", "single ',' anded", make.longer)
rule("ored", "one or another", "single ','? 'or|or_else' single", make.several(SOME))
rule("ored", "more of a list with or", "single ',|or' ored", make.longer)
rule("ored", "one, the other or both", "single ',|or' single ','? 'or_both' ','?", make.several(SOME))
rule("nored", "one nor another", "single ','? 'nor' single", make.several(NONE))
rule("nored", "more of a list with nor", "single ',|nor' nored", make.longer)
rule("term", "a single term", "single")
rule("term", "all of a list", "'both'? anded")
rule("term", "some of a list", "'either'? ored")
rule("term", "just one of a list", "'either'? ored ',|('? 'but_not_both' ',|)'?", make.rebound(SOME, ONE))
rule("term", "none of a list", "'neither' nored")
rule("term", "a list after its noun", "KIND named", make.apposed)
rule(
    "term",
    "a list before its noun",
    "'both|either'? named KIND",
    lambda game, term, kind: make.apposed(game, kind, term),
)
rule("named", "names with and", "anded", lambda game, group: group if make.are_names(group) else None)
rule("named", "names with or", "ored", lambda game, group: group if make.are_names(group) else None)
rule(
    "term",
    "only those",
    "'only' term",
    lambda game, term: None if isinstance(term, Some | Only) else Only(term),
)
rule(
    "term",
    "those only",
    "term 'only'",
    lambda game, term: None if isinstance(term, Some | Only) else Only(term),
)
rule(
    "term",
    "those and no others",
    "term ','? 'and' -PREP? 'no_other|no_others' -KIND?",
    lambda game, term: None if isinstance(term, Some | Only) else Only(term),
)
rule("term", "at least those", "'at_least' term", lambda game, term: term if named_in(term) else None)
rule("noun", "the other so many", "'other' -NUM noun", lambda game, kind: replace(kind, is_other=True))
rule("subject", "a term", "term")
rule("subject", "someone in the setting", "'the|a|an'? -idles -doing?", constant(OUTSIDER))
rule(
    "subject",
    "so many of the cast",
    "limits",
    lambda game, bounds: make.counted(game, bounds, Kind(game.cast)),
)

rule(
    "limits",
    "but not all",
    "bounds ','? 'but_not_all' NUM",
    lambda game, bounds, count: bounds.meet(Bounds(0, count - 1)),
)
rule("label", "a numbered something", "-idle 'number'? NUM", make.bare_number)
rule(
    "single",
    "each of so many",
    "'each_of' single",
    lambda game, term: term if isinstance(term, Some) and term.article == "count" else None,
)
rule("single", "all so many, named", "'the' -NUM KIND named", make.apposed)

rule(
    "single",
    "all so many that",
    "'the' NUM head",
    lambda game, count, kind: Some("only", kind, Bounds(count, count)) if kind.tests else None,
)
rule(
    "single",
    "all so many of them",
    "'all' NUM 'of' term",
    lambda game, count, term: term if len(named_in(term) or ()) == count else None,
)
rule(
    "term",
    "something of each",
    "'the'? -idles -PREP term",
    lambda game, term: term if isinstance(term, Several | Pronoun) else None,
)
rule("noun", "a sort of something", "KIND 'of' -idles")
rule(
    "head", "those that are not", "noun -NOT modifier", lambda game, kind, test: make.tested(kind, Not(test))
)
rule(
    "head",
    "the ones that",
    "+'one|ones' modifier",
    lambda game, word, test: Kind(game.cast, tests=(test,), is_plural=word == "ones"),
)
rule(
    "subject",
    "all those chosen",
    "'the' -idles 'of' KIND",
    lambda game, kind: OUTSIDER if kind.sort is game.cast and kind.is_plural else None,
)
rule(
    "single",
    "those that",
    "'those' modifier",
    lambda game, test: Some("every", Kind(game.cast, tests=(test,))),
)
rule(
    "head", "those that someone in the setting has", "noun 'that|which'? 'the' -idles gapped", make.restricted
)
rule(
    "head",
    "those that she has",
    "noun 'that|which'? 'he|she' gapped",
    lambda game, kind, verb: make.tested(kind, verb),
)
rule("single", "its own", "'its|his|her|his_or_her' noun", make.with_article("a"))
rule(
    "noun",
    "those with a value, by an idle noun",
    "MEMBER -idles",
    lambda game, member: make.holders(game, member, is_plural=True),
)
rule("noun", "the few at an end", "NUM most -DONE? KIND?", make.first_few)
rule(
    "head",
    "a noun in the setting after a preposition",
    "noun -doing -PREP 'which|whom' term predicate",
    make.with_gap,
)
rule("place", "a rank of them all", "ranks 'of_the' -NUM -doing?", make.places_at)
rule("doing", "what all of them are to take", "'to' idle -thing", make.idle)
rule(
    "single",
    "at least one other",
    "limits 'other|others' -CLOSED",
    lambda game, bounds: make.counted(game, bounds, Kind(game.cast, is_other=True)),
)
rule("noun", "a new one of a sort", "'new' KIND")
rule(
    "term",
    "either end",
    "'either_end|one_of_the_ends|one_end_or_the_other|an_end' -doing?",
    lambda game: game.order and Several((game.order.members[0], game.order.members[-1]), SOME),
)
rule("place", "a rank and one", "ranks 'one'", make.places_at)
rule("doing", "what she does to all of them", "'that'? 'she|he|they|it' -WORD -PARTICLE?", make.idle)
rule(
    "noun",
    "others than some",
    "noun 'other_than' term",
    lambda game, kind, term: (
        replace(kind, subset=tuple(each for each in kind.members if each not in named))
        if (named := named_in(term))
        else None
    ),
)
rule(
    "single",
    "all but some",
    "'all_of_the|all_the|all|every|each' noun 'except|but|except_for' term",
    lambda game, kind, term: (
        Some("every", replace(kind, subset=tuple(each for each in kind.members if each not in named)))
        if (named := named_in(term))
        else None
    ),
)
rule(
    "single",
    "whatever",
    "'whatever|whichever' -KIND? predicate",
    lambda game, test: Some("every", Kind(game.cast, tests=(test,))),
)
rule("noun", "ones with a value", "MEMBER 'one|ones'", make.holders)
