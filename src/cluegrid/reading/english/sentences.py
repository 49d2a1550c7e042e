"""The ways to join clauses into a sentence, and the words that may be passed over."""

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import connectives, phrases
from cluegrid.reading.semantics.connectives import both, conditional, either, likewise
from cluegrid.reading.semantics.parts import (
    IDLE,
    Claim,
    Denial,
    Relation,
)
from cluegrid.reading.semantics.phrases import LAST, says
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import stated

rule = Rules()
_ASIDE_OPENINGS = (
    "which",
    "as",
    "who",
    "whom",
    "whose",
    "having",
    "being",
    "despite",
    "much",
    "to",
    "for",
    "with",
)


def _also_different(scene: Scene, claim: Claim) -> Claim | None:
    """ "…, and they are different people"."""
    return connectives.all_different(scene, claim)


def _aside_after(scene: Scene, claim: Claim, word: str) -> Claim | None:
    is_harmless = word not in scene.vocabulary.functions or word in _ASIDE_OPENINGS
    return connectives.with_aside(scene, claim, word) if is_harmless else None


rule("clauses", "one clause", "clause")
rule("clauses", "and", "clauses ','? 'and|but|while|whereas|yet|although|though' -FILLER? clause", both)
rule(
    "clauses",
    "comma",
    "clauses ',' clause",
    lambda s, first, second: None if first.clue is IDLE and not first.given else both(s, first, second),
)
rule("clauses", "nor", "clauses ',|;'? 'and'? denial", both)
rule("clauses", "nor, first", "denial")
rule(
    "clauses",
    "so does",
    "clauses ',|;'? 'and_so|as|and_so_too' -auxiliary subject",
    lambda s, claim, who: None if isinstance(claim.predicate, Denial) else likewise(s, claim, who, False),
)
rule(
    "clauses",
    "does too",
    "clauses ','? 'and' subject -auxiliary 'too|as_well'",
    lambda s, claim, who: None if isinstance(claim.predicate, Denial) else likewise(s, claim, who, False),
)
rule(
    "clauses",
    "nor does",
    "clauses ',|;'? 'and'? 'nor|neither' -auxiliary subject",
    lambda s, claim, who: likewise(s, claim, who, True) if isinstance(claim.predicate, Denial) else None,
)
rule(
    "clauses",
    "does not",
    "clauses ','? 'and|but|while' subject -auxiliary -NOT 'either'?",
    lambda s, claim, who: likewise(s, claim, who, True),
)
rule(
    "clauses",
    "but does",
    "clauses ','? 'but' subject -auxiliary",
    lambda s, claim, who: likewise(s, claim, who, False) if isinstance(claim.predicate, Denial) else None,
)
rule(
    "clauses",
    "and with no verb",
    "clauses ',|;'? 'and' noun ','? parts",
    lambda s, claim, who, parts: connectives.gapped(s, claim, who, parts),
)
rule(
    "clauses",
    "and they differ",
    "clauses ','? 'and' 'they' -BE manner",
    lambda s, claim, manner: _also_different(s, claim) if manner.kind == "different" else None,
)
rule("clauses", "and they are", "clauses ','? 'and|but' 'they' predicate", connectives.of_them)
rule("clauses", "an aside after", "clauses ',|—' chat", _aside_after)
rule(
    "clauses",
    "nor, with no verb",
    "clauses ',|;' 'nor' noun ','? -PREP? item",
    lambda s, claim, who, item: (
        both(s, claim, stated(s, who, Denial(says(item, verbs=(s.vocabulary.stem("have"),)))))
        if isinstance(claim.predicate, Denial) and not who.is_idle
        else None
    ),
)
rule("clauses", "semicolon with no verb", "clauses ';' noun ',' parts", connectives.gapped)
rule("clauses", "because", "clauses ','? 'because|since|whereupon|and_so|,_so' clause", both)
rule(
    "clauses",
    "chatter after",
    "clauses ','? +'where|whereupon|because|,_so|,_until|,_though|,_although|,_but|,_and|,_while' -chat",
    connectives.with_aside,
)

rule("statement", "plain", "clauses")
rule("statement", "or", "clauses ','? 'or|or_else' clauses", either)
rule(
    "statement",
    "either or",
    "'either' clauses ','? 'or|or_else' clauses",
    lambda s, a, b: either(s, a, b, "either"),
)
rule(
    "statement",
    "but not both",
    "'either'? clauses ','? 'or' clauses ','? 'but_not_both'",
    lambda s, a, b: either(s, a, b, "one"),
)
rule("statement", "or both", "'either'? clauses ','? 'or' clauses ','? 'or_both|or_possibly_both'", either)
rule("statement", "if", "'if|whenever|provided_that|when' condition ',|then|,_then' statement", conditional)
rule("statement", "should", "'should' clause ',|then|,_then' statement", conditional)
rule("statement", "if, after", "clauses ','? 'if|provided_that|whenever' condition", connectives.provided)
rule("statement", "only if", "clauses ','? 'only_if|only_when' condition", conditional)
rule(
    "statement",
    "if and only if",
    "clauses ','? 'if_and_only_if|if_,_and_only_if_,|exactly_when' condition",
    connectives.equivalent,
)
rule(
    "statement",
    "unless, after",
    "clauses ','? 'unless' condition",
    lambda s, a, b: connectives.unless(s, b, a),
)
rule("statement", "unless", "'unless' condition ',' clauses", connectives.unless)
rule(
    "statement",
    "it is not so",
    "'it' -BE 'not_true_that|not_the_case_that|false_that|untrue_that' statement",
    connectives.denial,
)
rule("statement", "whether or not", "clauses ','? 'whether_or_not|even_if' -clause")
rule("statement", "even if", "'even_if|whether_or_not' -clause ',' clauses")
rule("statement", "knows that", "-noun 'knows_that|knew_that' statement")
rule(
    "statement",
    "wrongly believes",
    "-noun 'wrongly|mistakenly' 'believes|thinks|believed|thought' 'that'? clause",
    connectives.denial,
)
rule("statement", "the former among", "among clauses", connectives.picked_from)

rule("condition", "plain condition", "clauses")
rule("condition", "either condition", "'either'? clauses 'or' clauses", either)

rule("statements", "one statement", "-opening? statement")
rule("statements", "further statement", "statements ';|.|:|—' -opening? statement", both)
rule(
    "statements",
    "chatter before",
    "quiet ';|.|,_and|,_but' statement",
    lambda s, word, claim: connectives.with_aside(s, claim, word),
)
rule("statements", "chatter behind", "statements ';|.|:' chat", connectives.with_aside)

rule("opening", "opener", "OPENER ','?")
rule("opening", "opener with a colon", "OPENER ':'")
rule(
    "opening",
    "among them all",
    "'among|of' 'the'? NUM -counted ','",
    lambda s, count: "" if count == s.size else None,
)

rule("sentence", "sentence", "statements -stop")
rule("sentence", "after a list", "-preamble ',|;|.|—'? 'and|but|;|.' statements -stop")

rule("stop", "stop", "',_though|,_however|,_either|,_too|either'? ',_sorry'? '.|!|;|,'? END")
rule("stop", "stop and aside", "'.|!' '(' -chat ')' '.'? END")

rule("preamble", "a list", "-chatter? LISTED")
rule("preamble", "more of it", "preamble -CHAT")

rule("chatter", "any word", "CHAT")
rule("chatter", "more of any", "chatter -CHAT")

rule("quiet", "a quiet word", "QUIET")
rule("quiet", "more quiet words", "quiet -QUIET")

rule("phrase", "chatter between commas", "noun ',|—' quiet ',|—'", phrases.with_aside)
rule(
    "phrase",
    "a word to the reader",
    "noun ',' +'i_should_add|i_might_add|i_may_say|i_must_say|it_must_be_said' ','",
    phrases.with_aside,
)
rule(
    "clauses",
    "comma with no verb",
    "clauses ',' noun adjunct",
    lambda s, claim, who, part: connectives.gapped(s, claim, who, (part,)),
)
rule("clauses", "and which is more so", "clauses ',' noun 'being' 'the'? MORE", connectives.which_is_more)
rule(
    "clauses",
    "and they differ by",
    "clauses ':|;|,|and|,_and' 'their' -nominal 'differ_by|differing_by' amount",
    lambda s, claim, amount: connectives.of_them(s, claim, says(Relation("apart", LAST, None, amount))),
)
rule(
    "statements",
    "the setting before",
    "+'no_two|each|every|all|none|nobody' -chat ','? 'and|but|;' statement",
    lambda s, word, claim: connectives.with_aside(s, claim, word),
)
