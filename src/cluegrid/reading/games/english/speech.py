"""What people say, and rules about how much of it is true."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import NONE, ONE
from cluegrid.reading.games.meanings import (
    ME,
    YOU,
    Clause,
    Does,
    Honest,
    Kind,
    Not,
    Some,
    Speech,
    Tally,
    sort_of,
)
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("says", "a verb of saying", "-FILLER? SAY 'you|us|me|her|him|them'? 'that|,|:'?", make.idle)
rule("speech", "says", "'the'? MEMBER -says sentence", make.spoken)
rule("speech", "a name and a colon", "MEMBER ':' sentence", make.spoken)
rule(
    "speech",
    "according to",
    "'according_to' MEMBER ',|:' sentence",
    make.spoken,
)
rule(
    "speech",
    "as someone put it",
    "'as' MEMBER 'put_it|puts_it' ',|:' sentence",
    make.spoken,
)
rule(
    "speech",
    "in someone's words",
    "'in' MEMBER -GENITIVE 'words|own_words' ',|:' sentence",
    make.spoken,
)
rule(
    "speech",
    "the speaker after a dash",
    "sentence '.'? '—|-' MEMBER",
    make.signed,
)
rule(
    "speech",
    "the speaker last",
    "sentence ',|.'? MEMBER -SAY",
    make.signed,
)
rule(
    "speech",
    "the verb before the speaker",
    "sentence ',|.'? -SAY MEMBER",
    make.signed,
)

rule(
    "clause",
    "it was someone",
    "'it_was|it_is' term",
    lambda game, term: Clause(term, Does()) if sort_of(term) in (game.cast, None) else None,
)
rule(
    "clause",
    "it was not someone",
    "'it_was|it_is' -NOT term 'either'?",
    lambda game, term: Not(Clause(term, Does())) if sort_of(term) in (game.cast, None) else None,
)
rule("deed", "did it", "'did_it|do_it|done_it'", make.idle)
rule("plain", "is right or wrong", "-BE VERDICT", lambda game, verdict: Honest(verdict == "true"))
rule("plain", "is not right or wrong", "-BE -NOT VERDICT", lambda game, verdict: Honest(verdict != "true"))
rule(
    "clause",
    "someone's words are true",
    "MEMBER -GENITIVE -SAYING -BE VERDICT",
    lambda game, speaker, verdict: Clause(speaker, Honest(verdict == "true")),
)

rule("share", "so many", "limits", lambda game, bounds: (bounds,))
rule("share", "all", "'all'", constant((None,)))
rule("share", "none", "'none'", constant((NONE,)))
rule("speakers", "of them", "'of_them|of_these|of_those'", make.idle)
rule("speakers", "of the statements", "'of_the|of_these|of_their'? -NUM? -SAYING", make.idle)
rule("speakers", "of the so many", "'of_the|out_of_the|of_these' -NUM", make.idle)
rule("verdict", "are true", "-BE 'being'? VERDICT")
rule("verdict", "tell the truth", "-BE? TELLS")
rule(
    "clause",
    "so many are true",
    "share -speakers verdict",
    lambda game, share, verdict: Tally(verdict == "true", share[0]),
)
rule(
    "clause",
    "each is half right",
    "'each|everyone|each_of_them' -KIND? -BE 'exactly|only'? 'half_right|half_correct'",
    constant(Tally(True, ONE, in_each=True)),
)
rule(
    "clause",
    "each tells so many lies",
    "'each|everyone|each_of_them' -KIND? 'told|tells|made|makes' limits "
    "'lie|lies|false_statement|false_statements'",
    lambda game, bounds: Tally(False, bounds, in_each=True),
)
rule(
    "clause",
    "one true and one false each",
    "'each|everyone|each_of_them' -KIND? 'told|tells|made|makes' "
    "'one_true_and_one_false_statement|one_true_statement_and_one_false_one|one_truth_and_one_lie'",
    constant(Tally(True, ONE, in_each=True)),
)
rule(
    "speech",
    "in a statement by",
    "'in_a' -SAYING 'by' MEMBER ',|:' sentence",
    make.spoken,
)
rule(
    "clause",
    "all so many are true",
    "'all' -NUM? -SAYING verdict",
    lambda game, verdict: Tally(verdict == "true", None),
)
rule(
    "head",
    "the one who did it",
    "'one|ones|person' 'who' 'did_it'",
    lambda game: Kind(game.cast, tests=(Does(),), is_plural=True),
)
rule(
    "head",
    "the guilty or the innocent",
    "+'guilty|innocent' 'one|ones|party'?",
    lambda game, word: Kind(game.cast, tests=(Does((game.vocabulary.stem(word),)),), is_plural=True),
)
rule(
    "single",
    "so many of us",
    "limits 'of_us' -NUM?",
    lambda game, bounds: make.counted(game, bounds, Kind(game.cast)),
)
rule("single", "all of us", "'all|both' -NUM? 'of_us'", lambda game: Some("every", Kind(game.cast)))
rule(
    "single",
    "so many of them all",
    "limits 'of_them'",
    lambda game, bounds: make.counted(game, bounds, Kind(game.cast)),
)
rule(
    "speech",
    "blames",
    "MEMBER 'blamed|blames|accused|accuses' term",
    lambda game, speaker, term: Speech(speaker, Clause(term, Does())),
)
rule("hearer", "the one spoken to", "'you'", constant(YOU))
rule("clause", "you do so", "hearer predicate", make.clause)
rule(
    "speech",
    "says to someone",
    "MEMBER -SAY 'to' MEMBER ',|:' sentence",
    make.spoken_to,
)
rule("inscribed", "a thing that bears words", "'the'? MEMBER -KIND")
rule("inscribed", "the words on a thing", "'the' 'inscription|label|sign|note' 'on' 'the'? MEMBER -KIND?")
rule(
    "speech",
    "an inscription",
    "inscribed 'reads|read|says|said|is_inscribed' ',|:'? sentence",
    make.spoken,
)
rule(
    "single",
    "this very one",
    "'this' KIND",
    lambda game, kind: ME if kind.sort is game.cast and game.selects else None,
)
rule(
    "clause",
    "whoever speaks of the culprit",
    "'whoever|anyone_who|everyone_who' 'speaks_of|speaks_about|mentions|names' -culprit verdict",
    lambda game, verdict: Tally(verdict == "true", names_culprit=True),
)
rule(
    "clause",
    "the others tell the truth",
    "'the_others|everyone_else|all_the_others|the_rest' verdict",
    make.honest_if(Not(Does())),
)
rule("culprit", "the doer of the deed", "'the_culprit|the_thief|the_murderer|the_guilty_one'", make.idle)
rule("clause", "the culprit lies", "-culprit verdict", make.honest_if(Does()))
