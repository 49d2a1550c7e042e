"""Clauses, and the words that join them."""

from cluegrid.reading.games import anaphora
from cluegrid.reading.games import builders as make
from cluegrid.reading.games.logic import NONE, ONE, SOME
from cluegrid.reading.games.meanings import (
    ANYHOW,
    Clause,
    Ditto,
    Does,
    If,
    Joined,
    Kind,
    Link,
    Modal,
    Not,
    Order,
    Outnumber,
    Some,
)
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("clause", "a subject and its predicate", "subject predicate", make.clause)
rule(
    "clause",
    "each or both of them",
    "subject 'each|both|all' predicate",
    lambda game, subject, predicate: Clause(subject, predicate) if make.is_plural(subject) else None,
)
rule(
    "clause",
    "are both",
    "subject -BE 'each|both|all' -FILLER? state",
    lambda game, subject, state: Clause(subject, state) if make.is_plural(subject) else None,
)
rule(
    "clause",
    "must both",
    "subject MODAL 'each|both|all' plain",
    lambda game, subject, modality, plain: make.all_of_them(subject, modality, plain),
)
rule(
    "clause",
    "are not both",
    "subject -BE -NOT 'both|all' state",
    lambda game, subject, state: Not(Clause(subject, state)),
)
rule(
    "clause",
    "do not both",
    "subject 'do|did|will' -NOT 'both|all' plain",
    lambda game, subject, plain: Not(Clause(subject, plain)),
)
rule(
    "clause",
    "not all",
    "'not' subject predicate",
    lambda game, subject, predicate: Not(Clause(subject, predicate)) if make.is_plural(subject) else None,
)
rule(
    "clause",
    "any that",
    "'a|an' noun 'that|who' predicate predicate",
    lambda game, kind, test, predicate: Clause(Some("every", make.tested(kind, test)), predicate),
)
rule(
    "clause",
    "there is",
    "'there' MODAL? -BE term state?",
    lambda game, modality, term, state: Clause(
        make.as_existing(term), Modal(modality, state or Does()) if modality else state or Does()
    ),
)
rule(
    "clause",
    "there is not",
    "'there' -BE -NOT term state?",
    lambda game, term, state: Not(Clause(make.as_existing(term), state or Does())),
)
rule(
    "clause",
    "so does another",
    "'so' 'does|do|did|is|are|was|were|must|will' term 'be'?",
    lambda game, term: Clause(term, Ditto()),
)
rule(
    "clause",
    "neither does another",
    "'neither' 'does|do|did|is|are|was|were|will' term",
    lambda game, term: Clause(term, Not(Ditto())),
)
rule("clause", "an adjunct first", "lead ','? clause", make.fronted)
rule(
    "clause",
    "it is not so that",
    "'it_is_not_the_case_that|it_is_not_true_that|it_is_false_that' statement",
    make.denied,
)
rule(
    "clause",
    "so many separate two",
    "limits 'other'? -measure 'separate|separates' term 'from|and' term",
    lambda game, bounds, a, b: Clause(a, make.grounded(game, make.gap_of(bounds), b)),
)
rule(
    "clause",
    "more do one thing than another",
    "limits? MORE 'of_the'? noun plain 'than' again",
    lambda game, by, sense, kind, a, b: make.outnumbered(
        game, sense, make.tested(kind, a), make.tested(kind, b), by
    ),
)
rule(
    "clause",
    "more of one kind than another",
    "limits? MORE noun 'than' noun plain",
    lambda game, by, sense, a, b, plain: make.outnumbered(
        game, sense, make.tested(a, plain), make.tested(b, plain), by
    ),
)
rule(
    "clause",
    "more of one kind, then than another",
    "limits? MORE noun plain 'than' noun",
    lambda game, by, sense, a, plain, b: make.outnumbered(
        game, sense, make.tested(a, plain), make.tested(b, plain), by
    ),
)
rule(
    "clause",
    "there are more",
    "'there' -BE limits? MORE head 'than' 'there_are'? head",
    lambda game, by, sense, a, b: make.outnumbered(game, sense, a, b, by),
)
rule(
    "clause",
    "so many times as many",
    "multiple 'of_the'? noun plain 'as' again",
    lambda game, times, kind, a, b: Outnumber(make.tested(kind, a), make.tested(kind, b), NONE, times),
)
rule("multiple", "as many", "'exactly'? 'as_many|the_same_number_of'", make.constant(1))
rule("multiple", "twice as many", "'exactly'? 'twice_as_many'", make.constant(2))
rule("again", "a predicate again", "plain")
rule("again", "an adjunct again", "adjunct")
rule("lead", "a leading adjunct", "PREP term", lambda game, _, term: Link(term))

rule("next", "a next clause", "clause")
rule(
    "next",
    "a clause that lacks its verb",
    "term -PREP term",
    lambda game, subject, term: Clause(subject, Link(term)),
)
rule(
    "next",
    "a clause that is only a rank",
    "'the'? label place",
    lambda game, subject, term: Clause(subject, Link(term)),
)
rule(
    "both",
    "one clause and another",
    "clause ','? 'and|but|while|whereas|though|although' next",
    anaphora.both,
)
rule(
    "both",
    "three clauses",
    "clause ',' next ','? 'and|but' next",
    lambda game, a, b, c: anaphora.both(game, anaphora.both(game, a, b), c),
)
rule("both", "yet another clause", "both ','? 'and|but' next", anaphora.both)
rule("either", "one clause or another", "'either'? clause ','? 'or|or_else' clause", anaphora.either)
rule("either", "yet another choice", "either ','? 'or|or_else' clause", anaphora.either)
rule("statement", "one clause", "clause")
rule("statement", "all of the clauses", "both")
rule("statement", "some of the clauses", "either 'or_both|,_or_both'?")
rule("statement", "just one of the clauses", "either ',|('? 'but_not_both' ')'?", make.rebound(SOME, ONE))
rule("conditional", "no condition", "statement")
rule(
    "conditional", "if, then", "'if|whenever|when' statement ',|then|,_then' statement", anaphora.conditional
)
rule("conditional", "if after", "statement ','? 'if|whenever|provided_that' statement", anaphora.provided)
rule(
    "conditional",
    "only if",
    "statement ','? 'only_if|only_when' statement",
    lambda game, claim, need: anaphora.conditional(game, make.unpermitted(claim), need),
)
rule("conditional", "only if first", "'only_if' statement ',' statement", anaphora.needing)
rule("conditional", "unless", "statement ','? 'unless' statement", anaphora.unless)
rule(
    "conditional",
    "unless first",
    "'unless' statement ',' statement",
    lambda game, escape, claim: Joined((escape, anaphora.after(escape, claim)), SOME),
)
rule(
    "conditional",
    "if and only if",
    "statement ','? "
    "'if_and_only_if|if_,_and_only_if_,|if_,_but_only_if_,|if_but_only_if|when_and_only_when' statement",
    anaphora.equivalent,
)
rule("conditional", "otherwise", "conditional ';|,|.' 'otherwise' ','? statement", anaphora.otherwise)
rule("sentence", "one condition", "-opener? conditional")
rule("sentence", "another condition", "sentence ';|.|;_and|;_but' -opener? conditional", anaphora.both)
rule(
    "sentence",
    "and if",
    "sentence ','? 'and|but' 'if' statement ',|then|,_then' statement",
    lambda game, first, a, b: anaphora.both(game, first, anaphora.conditional(game, a, b)),
)
rule("opener", "an opener", "OPENER ','?")
rule("opener", "a place in the setting first", "-PREP thing ','", make.idle)


rule(
    "clause",
    "of these, so many",
    "'of' term ',' limits predicate",
    lambda game, term, bounds, predicate: (
        (some := make.so_many_of(game, bounds, term)) and Clause(some, predicate)
    ),
)
rule(
    "clause",
    "a fact in passing",
    "single ',' 'which|who' predicate ',' predicate",
    lambda game, subject, a, b: Clause(subject, Joined((a, b))) if isinstance(subject, Member) else None,
)

rule(
    "both",
    "nor does another",
    "clause ',|;'? 'nor' 'does|do|did|will|can' subject deed",
    lambda game, first, subject, deed: anaphora.both(game, first, Not(Clause(subject, deed))),
)
rule(
    "both",
    "nor is another",
    "clause ',|;'? 'nor' -BE subject state",
    lambda game, first, subject, state: anaphora.both(game, first, Not(Clause(subject, state))),
)
rule(
    "both",
    "with one before the other",
    "clause ',' 'with' term participle",
    lambda game, first, subject, participle: anaphora.both(game, first, Clause(subject, participle)),
)
rule(
    "clause",
    "the same is true of another",
    "'the_same_is_true_of' term",
    lambda game, term: Clause(term, Ditto()),
)
rule("sentence", "whatever else is so", "sentence ','? 'whether_or_not|regardless_of_whether' -statement")
rule(
    "sentence", "whichever is so", "sentence ','? 'regardless_of_whether' -statement 'or_whether' -statement"
)
rule(
    "next",
    "so many more, with no noun",
    "limits 'are|is'? adjunct",
    lambda game, bounds, part: Clause(make.counted(game, bounds, Kind(game.cast)), part),
)
rule(
    "next",
    "the rest",
    "'the_remaining|the_other' bounds 'are'? adjunct",
    lambda game, bounds, part: Clause(make.counted(game, bounds, Kind(game.cast)), part),
)

rule(
    "conditional",
    "if, and if",
    "'if' statement ','? 'and' 'if' statement ',|then|,_then' statement",
    lambda game, a, b, then: anaphora.conditional(game, anaphora.both(game, a, b), then),
)
rule(
    "clause",
    "it could be true that",
    "'it' MODAL 'be_true_that|be_the_case_that' statement",
    lambda game, modality, statement: Clause(ANYHOW, Modal(modality, statement)),
)
rule(
    "clause",
    "one number equals another",
    "'the_number_of' 'the'? head 'is_equal_to|equals|is_the_same_as' 'the_number_of' 'the'? head",
    lambda game, a, b: Outnumber(a, b, NONE),
)
rule(
    "clause",
    "one number is greater",
    "'the_number_of' 'the'? head 'is' MORE 'than' 'the_number_of' 'the'? head",
    lambda game, a, sense, b: make.outnumbered(game, sense, a, b),
)
rule(
    "clause",
    "so many, a number",
    "'the_number_of' 'the'? head MODAL? -BE limits",
    lambda game, kind, modality, bounds: Clause(
        make.counted(game, bounds, kind), Modal(modality, Joined(())) if modality else Joined(())
    ),
)
rule(
    "clause",
    "if it is at all",
    "single ',' 'if|if_it_is|if_she_is|if_he_is' state ',' predicate",
    lambda game, subject, state, predicate: If(Clause(subject, state), Clause(subject, predicate)),
)
rule(
    "conditional",
    "not until",
    "subject 'will_not_be|is_not|cannot_be' -DONE 'until' 'after'? term -perfect",
    lambda game, subject, term: Clause(subject, Order(1, term)),
)
rule("perfect", "has been done", "'has_been|have_been|is|are' -DONE", make.idle)
rule(
    "subject",
    "a name and a word about it",
    "single ',' 'who|which|whose|being' -described ','",
    lambda game, name: name if isinstance(name, Member) else None,
)
rule(
    "sentence",
    "whichever is first",
    "sentence ',' 'regardless_of_which|whichever|no_matter_which' -described? -either_first",
)
rule(
    "either_first",
    "of the two is first",
    "'of_the_two|of_those_two|of_them|one'? -described 'first|earlier'",
    make.idle,
)
rule(
    "sentence",
    "not necessarily so",
    "sentence ',|—' 'though|but|although'? 'not_necessarily' "
    "'in_that_order|in_this_order|immediately|consecutively'",
)
rule(
    "clause",
    "so many, one of which is named",
    "limits 'of_the'? noun ',' 'one_of_which_is|one_of_whom_is' single ',' predicate",
    lambda game, bounds, kind, one, predicate: Joined(
        (Clause(make.counted(game, bounds, kind), predicate), Clause(one, predicate))
    ),
)
rule(
    "both",
    "and how the two stand",
    "clause ',' term order",
    lambda game, first, subject, order: anaphora.both(game, first, Clause(subject, order)),
)
rule(
    "both",
    "with one at the lower end",
    "clause ',' 'with' label -DONE? -PREP 'the' degree -measure",
    make.with_one_first,
)
