"""Who said what, and the rules about how much of it is true."""

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import truth
from cluegrid.reading.semantics.parts import Amount
from cluegrid.reading.semantics.statements import stated
from cluegrid.reading.semantics.truth import TruthRule, Verdict, spoken

rule = Rules()
ONE, NONE, HALF = Amount((1,)), Amount((0,)), Amount((1,), "half")

rule("speech", "said", "simple -SAY ':|,|that'? content -stop", spoken)
rule(
    "speech",
    "reported of oneself",
    "simple -SAY 'that'? -PRONOUN predicate -stop",
    lambda s, who, said: spoken(s, who, stated(s, who, said)) if who.values else None,
)
rule("speech", "name and colon", "simple ':' content -stop", spoken)
rule(
    "speech", "said, after", "content ',' -SAY simple -stop", lambda s, content, who: spoken(s, who, content)
)
rule("speech", "written", "simple 'reads|read' ':|,' content -stop", spoken)
rule("content", "statements", "statements")
rule("content", "verdict", "simple verdict", lambda s, who, is_true: Verdict(who, is_true))
rule("verdict", "is true", "-BE? -FILLER? VERDICT", lambda s, word: word == "true")
rule("verdict", "tells the truth", "-BE? -FILLER? TELLS", lambda s, word: word == "true")
rule(
    "verdict",
    "turned out true",
    "'turned_out|turned_out_to_be|proved|proved_to_be' VERDICT",
    lambda s, word: word == "true",
)
rule("verdict", "is not true", "-auxiliary -NOT verdict", lambda s, is_true: not is_true)
rule(
    "verdict",
    "made a true statement",
    "'made|makes|gave|told' 'a'? VERDICT -WORD",
    lambda s, word: word == "true",
)

rule(
    "tellers",
    "statements or speakers",
    "'of'? 'the|these|their|those|his|her'? 'following|above'? -NUM? nominal 'below|above'?",
    lambda s, who: None if who.values else "",
)
rule("tellers", "of them", "'of' 'them|these|us|the_following|the_above'", lambda s: "")
rule("tellers", "of the four", "'of' 'the|these' -NUM", lambda s: "")
rule("how_many", "so many", "'exactly|only|just|precisely'? NUM", lambda s, count: Amount((count,)))
rule("how_many", "at least", "'at_least' NUM", lambda s, count: Amount((count,), bound=">="))
rule("how_many", "at most", "'at_most' NUM", lambda s, count: Amount((count,), bound="<="))
rule("how_many", "none", "'none|not_one|no'", lambda s: NONE)
rule("everyone", "each", "'each|every|all' -NUM? -tellers?", lambda s: "")
rule("everyone", "they all", "'everyone|everybody|they_all|they_each|each_one'", lambda s: "")
rule("everyone", "each of you", "'each_of_you|all_of_you'", lambda s: "")

rule(
    "truth",
    "so many are true",
    "how_many -tellers? verdict",
    lambda s, amount, is_true: TruthRule("statements", is_true, amount),
)
rule("truth", "all are false", "-everyone verdict", lambda s, is_true: TruthRule("statements", is_true))
rule(
    "truth",
    "they were all false",
    "'they|the_statements|these' -BE 'all' verdict",
    lambda s, is_true: TruthRule("statements", is_true),
)
rule(
    "truth",
    "half right",
    "-everyone -BE 'only|exactly|just'? 'half' -VERDICT",
    lambda s: TruthRule("parts", True, HALF),
)
rule(
    "truth",
    "got one right",
    "-everyone 'got|had|made|guessed|gave|told|makes|tells' how_many -nominal? VERDICT -nominal?",
    lambda s, amount, word: TruthRule("parts", word == "true", amount),
)
rule(
    "truth",
    "right about one",
    "-everyone -BE VERDICT 'about|in|on' how_many -tellers?",
    lambda s, word, amount: TruthRule("parts", word == "true", amount),
)
rule(
    "truth",
    "one part of each",
    "how_many -nominal? 'of|in' 'each|every' -nominal ''s'? -nominal? verdict",
    lambda s, amount, is_true: TruthRule("parts", is_true, amount),
)
rule(
    "truth",
    "in each, one part",
    "'in' 'each|every' -nominal ','? how_many -nominal? verdict",
    lambda s, amount, is_true: TruthRule("parts", is_true, amount),
)
rule(
    "truth",
    "one speaker",
    "'only'? noun verdict ','? 'and|while|but|;' -others verdict",
    lambda s, who, is_true, rest: (
        TruthRule("speaker", is_true, who=who) if rest != is_true and not who.is_idle else None
    ),
)
rule(
    "truth",
    "only one speaker",
    "'only' noun verdict",
    lambda s, who, is_true: None if who.is_idle else TruthRule("speaker", is_true, who=who),
)
rule(
    "truth",
    "and the rest",
    "truth ',|;'? 'and|while|but'? -others verdict",
    lambda s, found, rest: found if rest != found.is_true else None,
)
rule(
    "truth",
    "and one false",
    "truth ','? 'and' 'one|the_other' -nominal? VERDICT -nominal?",
    lambda s, found, word: found if (word == "true") != found.is_true and found.scope == "parts" else None,
)
rule(
    "truth",
    "restated",
    "truth ':|,|—' 'exactly|only'? 'one' -gloss",
    lambda s, found: found if found.amount == HALF else None,
)
rule("truth", "and a fact", "truth ','? 'and' statement", truth.with_claim)
rule(
    "truth",
    "right and wrong",
    "truth ','? 'and' VERDICT 'about|in|on' 'the_other|one'",
    lambda s, found, word: found if (word == "true") != found.is_true and found.scope == "parts" else None,
)
rule(
    "truth",
    "got one of them right",
    "-everyone 'got|had|guessed' how_many -tellers VERDICT",
    lambda s, amount, word: TruthRule("parts", word == "true", amount),
)
rule(
    "truth",
    "one true and one false",
    "-everyone 'makes|made|gives|gave' 'two' -nominal ',|:' 'one' VERDICT 'and' 'one' VERDICT",
    lambda s, a, b: TruthRule("parts", True, ONE) if a != b else None,
)
rule(
    "others",
    "the others",
    "'the_others|the_rest|everyone_else|all_the_others|the_other' -NUM? -nominal?",
    lambda s: "",
)
rule("gloss", "its parts", "-chatting? -BE? VERDICT")
rule("truth_rule", "a rule", "-leading? truth -trailing? '.|!|:|;'? END", lambda s, found, _: found)
rule("leading", "words before", "-chatter ',|that|but|and|:|;|—'", lambda s: "")
rule("trailing", "words after", "',|(|—' -chatter", lambda s: "")
rule(
    "truth",
    "so many of what each said",
    "-everyone -VERB -chatting ','? 'of_which|and|but' how_many -tellers? verdict",
    lambda s, amount, is_true: TruthRule("parts", is_true, amount),
)
rule("leading", "an opener", "OPENER")
