"""Clauses, and the words that join them."""

from cluegrid.reading.games import anaphora
from cluegrid.reading.games import builders as make
from cluegrid.reading.games.logic import ONE, SOME
from cluegrid.reading.games.meanings import OUTSIDER, Clause, Does, Joined, Link, Not, Only, nodes
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("clause", "a subject and its predicate", "subject predicate", make.clause)
rule(
    "clause",
    "no subject",
    "predicate",
    lambda game, predicate: Clause(OUTSIDER, predicate) if make.links(predicate) else None,
)
rule(
    "clause",
    "a subject from the setting",
    "'这|那|该|这个|此'? -number? -KNOWN predicate",
    lambda game, predicate: Clause(OUTSIDER, predicate) if make.links(predicate) else None,
)
rule(
    "clause",
    "not all",
    "subject? -FILLER? '不能都|不都|不能同时|不能同时都|不会都|不可以都|不可能都|"
    "不是都|并非都|不全|不全都|不同时|没有都' plain",
    lambda game, subject, plain: Not(Clause(subject or OUTSIDER, plain)),
)
rule(
    "clause",
    "so many of them, after the verb",
    "'在'? among '中|当中|之中|里|里面|内'? ','? -FILLER? LIMIT? verb amount -unit word?",
    lambda game, group, limit, verb, amount, _: (
        (some := make.so_many_of(game, make.limited(game, limit, amount), group)) and Clause(some, verb)
    ),
)
rule(
    "verb",
    "a bare verb",
    "plain",
    lambda game, plain: (
        None
        if make.links(plain) or not any(isinstance(node, Does) and node.words for node in nodes(plain))
        else plain
    ),
)
rule(
    "clause",
    "an adjunct first",
    "'在' term -SOFT? ','? clause",
    lambda game, term, clause: make.fronted(game, Link(term), clause),
)
rule("clause", "it is not so that", "'并非' clause", make.denied)
rule(
    "clause",
    "it is among them",
    "-WORD -FILLER? '在' among '中|当中|之中|里'",
    lambda game, group: (some := make.so_many_of(game, SOME, group)) and Clause(some, make.idle(game)),
)

rule("and", "a comma", "',|;'", make.idle)
rule("and", "a conjunction", "',|;'? BUT")
rule("both", "one clause and another", "clause -and clause", anaphora.both)
rule(
    "both",
    "a second predicate",
    "clause -and verb",
    lambda game, first, verb: anaphora.both(game, first, Clause(OUTSIDER, verb)),
)
rule("both", "yet another clause", "both -and clause", anaphora.both)
rule("either", "one clause or another", "'或者|或'? clause ','? -OR clause", anaphora.either)
rule("either", "yet another choice", "either ','? -OR clause", anaphora.either)
rule("statement", "one clause", "clause")
rule("statement", "all of the clauses", "both")
rule("statement", "some of the clauses", "either")
rule("statement", "just one of two clauses", "'要么' clause ','? '要么' clause", anaphora.linked(ONE))
rule(
    "statement",
    "but not both",
    "statement ',' '但不会两者兼有|但不能两者兼有|二者不兼得|二者不可兼得|二者必居其一|两者必居其一'",
    lambda game, said: said if make.is_exclusive(said) else None,
)
rule("then", "then, before its subject", "'那么|那么就|则|那|那就|就|便|也就' statement")
rule("then", "then, after its subject", "'那么|那'? subject '就|便|则|也就' predicate", make.clause)
rule(
    "needed",
    "only then",
    "'那么'? subject? '才|才能|才会|才可以' predicate",
    lambda game, subject, predicate: Clause(subject or OUTSIDER, predicate),
)
rule("premise", "if", "-IF '现在'? statement '的话|时|的情况下'?")
rule("premise", "if, after its subject", "subject -IF predicate '的话'?", make.clause)
rule("premise", "if, at its end", "statement '的话'")
rule("conditional", "no condition", "statement")
rule("conditional", "if, then", "premise ',' then", anaphora.conditional)
rule(
    "conditional",
    "if, then, with no comma",
    "premise then",
    lambda game, a, b: None if game.is_bare and isinstance(a, Joined) else anaphora.conditional(game, a, b),
)
rule("conditional", "if, with no then", "premise ',' clause", anaphora.conditional)
rule("conditional", "then, with no if", "clause ','? '就|则|那么' statement", anaphora.conditional)
rule(
    "conditional",
    "only if",
    "'只有|仅当|只有当|除非' statement '时|的时候|的情况下'? ','? needed",
    anaphora.needing,
)
rule(
    "conditional",
    "only then, with no only",
    "'如果'? statement ',' needed",
    lambda game, need, claim: (
        None if any(isinstance(node, Only) for node in nodes(need)) else anaphora.needing(game, need, claim)
    ),
)
rule(
    "conditional",
    "just when, then",
    "'当且仅当|如果且仅如果' statement '时|的时候'? ',' result",
    anaphora.equivalent,
)
rule("result", "only then", "needed")
rule("result", "then", "then")
rule("result", "a plain result", "clause")
rule(
    "conditional",
    "unless first",
    "'除非' statement ','? '否则|不然' otherwise",
    lambda game, escape, claim: Joined((escape, anaphora.after(escape, claim)), SOME),
)
rule("conditional", "unless", "statement ',' '除非' statement", anaphora.unless)
rule("conditional", "if and only if", "statement ','? '当且仅当|如果且仅如果' statement", anaphora.equivalent)
rule("sentence", "one condition", "-opener? conditional")
rule("sentence", "another condition", "sentence ';|.|。' -opener? conditional", anaphora.both)
rule("opener", "an opener", "OPENER ',|:'?")
rule("opener", "another opener", "opener OPENER ',|:'?", lambda game, first, _: first)
rule("clause", "a fact about the situation", "topic? predicate", make.fact)
rule("topic", "what a fact is about", "WORD")
rule("topic", "more of what it is about", "topic '的' WORD", lambda game, first, second: first + second)
rule("then", "then, after its topic", "'那么|那'? topic '就|便|则|也就|就也' predicate", make.fact)
rule("needed", "only then, after its topic", "'那么'? topic? '才|才能|才会|才可以' predicate", make.fact)
rule(
    "conditional",
    "to do this needs that",
    "clause '必须|就必须|需要|就要|就得' clause",
    lambda game, a, b: anaphora.conditional(game, a, b) if game.is_bare else None,
)
rule("opener", "a time or a place first", "preface ','", lambda game, words: None if game.is_bare else words)
rule("otherwise", "a plain alternative", "statement")
rule("otherwise", "an alternative with then", "then")
