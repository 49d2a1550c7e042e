"""Questions, with or without options."""

from dataclasses import replace

from cluegrid.reading.games import asks
from cluegrid.reading.games import builders as make
from cluegrid.reading.games.asks import Asking, Blank, Extreme, Plan, Settling, Swap, Table
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.meanings import Clause, Kind, Link, Modal, Not, Pronoun
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("question", "a plain question", "-OPENER? ','? ask", lambda game, ask: Asking(ask))
rule(
    "question",
    "a premise first",
    "'if|given_that|assuming_that|when' statement ',|then|,_then' question",
    asks.supposing,
)
rule(
    "question",
    "two premises",
    "'if' statement ','? 'and' question",
    lambda game, premise, asking: asking.premise and asks.supposing(game, premise, asking),
)
rule(
    "question",
    "a premise last",
    "ask ','? 'if|assuming_that|given_that' statement",
    lambda game, ask, premise: Asking(ask, premise),
)
rule("question", "a supposition", "'suppose|assume' 'that'? statement '.' question", asks.supposing)

rule("which", "which of the following", "'which|which_one' 'of_the_following|of_these'", make.idle)
rule("each", "each of the following", "'each|any|any_one|all|every_one' 'of_the_following'", make.idle)
rule("truth", "be true", "MODAL 'also'? 'be' VERDICT -topic?", asks.choice)
rule("truth", "is true", "'is' VERDICT -topic?", lambda game, verdict: asks.choice(game, "must", verdict))
rule("topic", "of the setting", "'of|about|for' -described", make.idle)
rule("described", "a word that describes", "FREE")
rule("described", "more words that describe", "described -FREE")
rule(
    "described",
    "all so many",
    "described NUM",
    lambda game, words, count: words if count in [len(sort.members) for sort in game.sorts] else None,
)
rule("ask", "which must be true", "-which 'statements'? truth")
rule("ask", "each must be true except", "-each 'statements'? truth 'except'", asks.excepted)

rule("gap", "which of them", "-which kinds?", asks.gap_for)
rule("gap", "who", "'who|whom'", lambda game: Pronoun("blank", game.cast))
rule("gap", "which one", "'which|what' KIND", asks.gap_for)
rule("gaps", "each of them", "-each kinds?", asks.gap_for)
rule("kinds", "a noun", "'pairs_of|pair_of|groups_of|two|three'? noun")
rule("kinds", "a noun with an idle one", "-idles KIND")
rule("kinds", "an idle noun", "'pairs_of'? -idles", lambda game: Kind(game.cast))
rule("single", "a gap", "gap")
rule("single", "a gap for each", "gaps")
rule("asked", "a statement with a gap", "clause", asks.blank)
rule(
    "asked",
    "a pair that",
    "single 'is|are' 'a'? -several 'that|who|which|both_of_which|both_of_whom' predicate",
    lambda game, gap, predicate: asks.blank(game, Clause(gap, predicate)),
)
rule(
    "asked",
    "could be a pair that",
    "single MODAL 'be' 'a' -several 'that|who|which|both_of_which|both_of_whom' predicate",
    lambda game, gap, modality, predicate: asks.blank(game, Clause(gap, Modal(modality, predicate))),
)
rule(
    "asked",
    "a pair neither of which",
    "single 'is' 'a' -several 'neither_of_which|neither_of_whom' MODAL plain",
    lambda game, gap, modality, plain: (
        asks.blank(game, Clause(gap, Modal("must", Not(plain)))) if modality == "could" else None
    ),
)
rule(
    "asked",
    "another that",
    "single 'is' 'another|among_the' -KIND 'that|who' predicate",
    lambda game, gap, predicate: asks.blank(game, Clause(gap, predicate)),
)
rule(
    "asked",
    "a pair of which one",
    "gap 'is_such_that' limits 'member_of_the_pair|of_the_two|of_them' predicate",
    lambda game, gap, bounds, predicate: Blank(Clause(replace(gap, bounds=bounds), predicate)),
)
rule("several", "a pair or a group", "'pair_of|pairs_of|group_of|list_of' -NUM? kinds")
rule(
    "asked",
    "a gap before the modal verb",
    "-PREP? gap MODAL subject plain",
    lambda game, gap, modality, subject, plain: (
        (full := make.led_by(game, Link(gap), plain)) and Blank(Clause(subject, Modal(modality, full)))
    ),
)
rule(
    "asked",
    "a gap before do",
    "-PREP? gap -DO subject deed",
    lambda game, gap, subject, deed: (
        (full := make.followed(game, deed, Link(gap))) and Blank(Clause(subject, full))
    ),
)
rule("ask", "fill the gap", "asked")
rule("ask", "fill the gap, except", "asked 'except'", asks.excepted)

rule("listing", "a list", "'a|an|the'? -qualities? 'list|listing|roster'", constant(Plan()))
rule(
    "listing",
    "a partial list",
    "'a|an' -qualities? ','? 'partial' -qualities? 'list|matching|assignment|schedule'",
    constant(Plan(is_partial=True)),
)
rule("qualities", "a quality", "'complete|accurate|acceptable|possible|correct'", make.idle)
rule("qualities", "another quality", "qualities 'and|,'? 'complete|accurate'")
rule("plan", "a plan", "'a|an|the' -qualities? -WORD? -PLAN", constant(Plan()))
rule(
    "plan",
    "an order",
    "'a|an|the' -qualities? -idle? 'order|ordering|sequence|ranking'",
    constant(Plan(way=1)),
)
rule("plan", "a list as a plan", "listing")
rule(
    "plan",
    "all of a sort",
    "'the' -NUM? KIND",
    lambda game, kind: Plan() if kind.is_plural and not kind.subset else None,
)
rule("plan", "a word about a plan", "plan -FREE")
rule(
    "plan",
    "of one of the groups",
    "plan 'one_of_the|any_of_the|any_one_of_the' KIND",
    lambda game, plan, kind: replace(plan, holder=kind.sort),
)
rule(
    "plan",
    "a number about a plan",
    "plan NUM",
    lambda game, plan, count: (
        plan if count in [len(sort.members) for sort in game.sorts] or game.selects else None
    ),
)
rule("plan", "in order", "plan 'order'", lambda game, plan: replace(plan, way=plan.way or 1))
rule(
    "plan",
    "from one end",
    "plan 'from|with|starting_with|beginning_with'? 'the'? extremity 'to|through|—' 'the'? -extremity",
    lambda game, plan, way: replace(plan, way=way),
)
rule("extremity", "an end by name", "name", asks.way_from)
rule("extremity", "an end by number", "NUM", lambda game, number: 1 if number == 1 else -1)
rule("extremity", "an end by side", "SIDE", lambda game, sense: -game.way(sense))
rule("roster", "a plain plan", "plan", lambda game, plan: plan)
rule(
    "roster",
    "a list of some",
    "listing 'of' 'the|those|all_the|all_of_the|each_of_the' -NUM? able",
    asks.roster,
)
rule(
    "roster",
    "a group of some",
    "'the' -qualities? 'group|set|selection' 'of' 'the'? head",
    lambda game, kind: asks.roster(game, Plan(), kind),
)
rule(
    "roster",
    "a list for each in turn",
    "plan term ','? 'respectively|in_that_order|listed_in_that_order'",
    asks.in_turn,
)
rule(
    "ask",
    "which could be the plan",
    "-which MODAL 'be' roster",
    lambda game, modality, plan: replace(plan, modality=modality),
)
rule(
    "ask",
    "each could be the plan except",
    "-each MODAL 'be' roster 'except'",
    lambda game, modality, plan: replace(plan, modality=modality, is_excepted=True),
)
rule(
    "ask",
    "which is an acceptable plan",
    "-which 'is|represents|accurately_represents|lists' roster",
    asks.acceptable,
)
rule(
    "ask",
    "which plan is acceptable",
    "-which -idle? -PLAN -described? 'is_acceptable|is_possible|conforms_to_the_conditions'",
    constant(Plan()),
)

rule("able", "those that could", "head")
rule(
    "able",
    "any one of which could",
    "noun -doing? ','? 'any_one_of|any_of|each_of' 'which|whom' predicate",
    make.restricted,
)
rule("able", "those of the setting that could", "noun -doing modifier", make.restricted)
rule(
    "ask",
    "a list of all that could",
    "-which 'is' -listing 'of' 'the|those|all_the|all_of_the|all'? able",
    asks.survey("list"),
)
rule(
    "ask",
    "how many could",
    "'exactly'? 'how_many' 'of_the'? -NUM? noun predicate",
    lambda game, kind, predicate: asks.how_many(make.tested(kind, predicate)),
)
rule(
    "ask",
    "how many are there that could",
    "'exactly'? 'how_many' 'of_the'? -NUM? noun 'are_there' "
    "'any_one_of|any_of|each_of'? 'which|whom|that|who' predicate",
    lambda game, kind, predicate: asks.how_many(make.tested(kind, predicate)),
)
rule(
    "ask",
    "there are how many that could",
    "'there_are' 'exactly'? 'how_many' able",
    lambda game, kind: asks.how_many(kind),
)
rule("what", "what is", "'what_is|what_are'", make.idle)
rule("what", "which is", "-which 'is'", make.idle)
rule(
    "extreme",
    "the most",
    "'the' 'maximum|greatest|largest|highest' 'possible|total'? 'number_of' 'the|different'? -NUM? able",
    lambda game, kind: Extreme(kind, "max"),
)
rule(
    "extreme",
    "the fewest",
    "'the' 'minimum|smallest|least|lowest|fewest' 'possible|total'? 'number_of' 'the'? -NUM? head",
    lambda game, kind: Extreme(kind, "min"),
)
rule(
    "extreme",
    "the number",
    "'the' 'exact|total'? 'number_of' 'the'? able",
    lambda game, kind: asks.how_many(kind),
)
rule("extreme", "the earliest place", "'the' most 'possible'? head", asks.furthest)
rule(
    "extreme",
    "the earliest that one can",
    "'the' most 'that'? term MODAL plain",
    lambda game, sense, term, modality, plain: (
        game.order
        and (kind := make.with_gap(game, Kind(game.order), term, Modal(modality, plain)))
        and asks.furthest(game, sense, kind)
    ),
)
rule("ask", "what is the extreme", "-what extreme")
rule("ask", "the extreme is", "extreme 'is|is_the' -KIND?")

rule(
    "settled",
    "is fully determined",
    "'is|are|will_be|would_be|can_be|could_be' 'completely|fully|entirely' 'determined|resolved'",
    make.idle,
)
rule(
    "ask",
    "is determined if which",
    "-described -settled 'if' -which 'statements'? 'is_true|were_true' -described?",
    constant(Settling()),
)
rule(
    "ask",
    "it is determined if which",
    "'it' -settled -described 'if' -which 'is_true' -described?",
    constant(Settling()),
)
rule(
    "ask",
    "which would determine",
    "-which ','? 'if_true|if_known' ','? 'would'? 'completely|fully|allow_one_to' "
    "'determine|determines' -described",
    constant(Settling()),
)
rule(
    "ask",
    "for how many is it determined",
    "'for' 'exactly'? 'how_many' -described 'can_it_be_exactly_determined|can_it_be_determined|"
    "can_one_determine|is_it_possible_to_determine|can_it_be_deduced' -described",
    constant(Settling("cast")),
)
rule(
    "ask",
    "which could stand in",
    "-which ','? 'if_substituted_for_the' -RULES 'that' sentence ','? "
    "'would_have_the_same_effect' -described?",
    lambda game, statement: Swap(statement),
)
rule(
    "ask",
    "who is what",
    "'who_is' 'a|an|the'? -MEMBER ','? 'and_who_is' 'a|an|the'? -MEMBER",
    constant(Table()),
)
rule("ask", "what is each", "'what|who' 'is|are' 'each|each_of_them|they|what|who'", constant(Table()))

rule(
    "ask",
    "a plan under headings",
    "ask '?' headings",
    lambda game, ask, keys: replace(ask, slots=keys) if isinstance(ask, Plan) and len(keys) > 1 else None,
)
rule("headings", "a first heading", "item", lambda game, member: (member,))
rule("headings", "another heading", "headings item", asks.one_more)
rule(
    "ask",
    "which plan breaks no rule",
    "-which -WORD? -PLAN -described? -numbered? "
    "'would_not_violate|does_not_violate|satisfies|meets' -described",
    constant(Plan()),
)
rule("numbered", "of so many, in order", "NUM 'through|to' NUM", lambda game, *_: True)
rule(
    "roster",
    "in the order of the places",
    "plan ','? 'respectively'",
    lambda game, plan: plan if plan.way else None,
)
rule(
    "roster",
    "a list of some, in order",
    "roster ','? 'listed|in_order|listed_in_order'? ','? 'from' 'the'? "
    "extremity 'to|through' 'the'? -extremity",
    lambda game, plan, way: replace(plan, way=way) if plan.kind else None,
)
rule(
    "roster",
    "those that",
    "'the' -NUM? head ',' 'listed|in_order|listed_in_order'? 'from' "
    "'the'? extremity 'to|through' 'the'? -extremity",
    lambda game, kind, way: asks.roster(game, Plan(way=way), kind),
)
rule("extremity", "a day and its time", "extremity -MEMBER")
rule(
    "rest",
    "the other conditions hold",
    "'all'? 'of'? 'the'? 'other' 'original|initial'? -RULES "
    "'remain_in_effect|remain_the_same|still_apply|hold|remain_unchanged|hold_as_given|remain'",
    make.idle,
)
rule("question", "if the rest holds", "'if' -rest ',|then|,_then' question")
rule(
    "question",
    "if, and the rest holds",
    "'if' statement ','? 'but|and' -rest ',|then|,_then' question",
    asks.supposing,
)
rule("old", "a condition", "'the' -RULES 'that|requiring_that|that_requires_that|stating_that' sentence")
rule(
    "question",
    "a condition is replaced",
    "'suppose|assume' 'that'? old 'is_replaced|were_replaced|is_changed' 'with|by' 'the|a|a_new' "
    "-RULES 'that|requiring_that' sentence '.' question",
    lambda game, old, new, asking: asks.supposing(game, new, replace(asking, dropped=old)),
)
rule(
    "question",
    "a condition is dropped",
    "'suppose|assume' 'that'? old 'no_longer_holds|is_suspended|is_removed|is_dropped|no_longer_applies' "
    "'.' question",
    lambda game, old, asking: replace(asking, dropped=old),
)
rule(
    "question",
    "a condition is added",
    "'suppose|assume' 'that'? 'the|a' -RULES 'is_added_that' sentence '.' question",
    asks.supposing,
)
rule("gaps", "any but one", "'any|any_one' KIND -PAUSE", asks.gap_for)
rule("plan", "the ones", "'the_ones'", constant(Plan()))
rule(
    "ask",
    "lists all that could",
    "-which 'lists' 'all_those|all_the|all_of_the|the' able",
    asks.survey("list"),
)
rule(
    "ask",
    "it can be determined if which",
    "'it_can_be_determined|it_is_possible_to_determine' -described "
    "'if' -which 'statements'? 'is_true|were_true'",
    constant(Settling()),
)
rule(
    "ask",
    "for how many is it settled",
    "'for' 'exactly'? 'how_many' -described 'completely|fully' 'determined'",
    constant(Settling("cast")),
)
rule("plan", "an acceptable anything", "'a|an' 'acceptable|possible' -WORD", constant(Plan()))
rule(
    "able",
    "any one of whose",
    "noun ','? 'any_one_of_whose|each_of_whose' -measure predicate",
    make.restricted,
)
rule(
    "gap",
    "which of the few",
    "'which|which_one' 'of_them|of_the' -NUM?",
    lambda game: Pronoun("blank", game.cast),
)
rule(
    "ask",
    "how many are possible",
    "'there_are'? 'exactly'? 'how_many' 'different|distinct|possible' "
    "-WORD 'are_possible|are_there|of' -described?",
    constant(Settling("solutions")),
)
rule(
    "asked",
    "must be the pair that",
    "single MODAL 'be_the_pair|be_the_two' 'who|that' predicate",
    lambda game, gap, modality, predicate: asks.blank(game, Clause(gap, Modal(modality, predicate))),
)
rule(
    "asked",
    "a pair of which so many",
    "single 'is' 'a' -several limits 'of_which|of_whom' predicate",
    lambda game, gap, bounds, predicate: (
        Blank(Clause(replace(gap, bounds=bounds), predicate)) if isinstance(gap, Pronoun) else None
    ),
)
rule(
    "ask",
    "how many are consistent",
    "'exactly'? 'how_many' 'different|distinct|possible' -WORD 'are_consistent_with|satisfy|meet' -described",
    constant(Settling("solutions")),
)
