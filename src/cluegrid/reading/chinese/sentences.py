"""The ways to join clauses into a sentence, and the words that may be passed over."""

from dataclasses import replace

from cluegrid.reading.ambiguity import decided
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import connectives
from cluegrid.reading.semantics.connectives import both, conditional, either, likewise
from cluegrid.reading.semantics.entities import pronoun
from cluegrid.reading.semantics.parts import Claim, Denial, Part, Relation, Saying
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import stated

rule = Rules()


def _somewhere(scene: Scene, claim: Claim) -> Claim:
    """What follows says how near, so 左边 is not itself in doubt."""
    return replace(claim, clue=decided(claim.clue, ()))


def _of_them(scene: Scene, claim: Claim, said: Part) -> Claim | None:
    inner = said.predicate if isinstance(said, Denial) else said
    if not isinstance(inner, Saying) or not any(
        isinstance(p, Relation) and p.ground is None for p in inner.parts
    ):
        return None
    return connectives.of_them(scene, _somewhere(scene, claim), said)


def _same_subject(scene: Scene, said: Part) -> Claim:
    return stated(scene, pronoun(scene, "thing"), said)


def _just_so(scene: Scene, first: Claim, second: Claim) -> Claim | None:
    """After a denial, 就 makes a condition of it."""
    return None if isinstance(first.predicate, Denial) else both(scene, first, second)


def _and_so(scene: Scene, reason: Claim, claim: Claim) -> Claim:
    """A reason that could only be guessed at is passed over."""
    is_guessed = any(kind == "verb" for kind, _ in reason.guesses)
    return connectives.with_aside(scene, claim, "") if is_guessed else both(scene, reason, claim)


rule("clauses", "one clause", "clause")
rule("clauses", "one stressed clause", "then")
rule("clauses", "comma", "clauses ',|、' -BUT? clause", both)
rule("clauses", "and", "clauses '且|并且|而|而且|但|但是' clause", both)
rule("clauses", "and just so", "clauses ',' -BUT? then", _just_so)
rule(
    "clauses",
    "so is",
    "clauses ',' -BUT? subject '也是|也一样|也如此|也是如此'",
    lambda s, claim, who: None if isinstance(claim.predicate, Denial) else likewise(s, claim, who, False),
)
rule(
    "clauses",
    "nor is",
    "clauses ',' -BUT? subject '也不是|也没有|也不|也没'",
    lambda s, claim, who: likewise(s, claim, who, True) if isinstance(claim.predicate, Denial) else None,
)
rule(
    "clauses",
    "but is not",
    "clauses ',' -BUT? subject '却|则'? '不是|没有'",
    lambda s, claim, who: likewise(s, claim, who, True),
)
rule("clauses", "and the two are", "clauses ',|(|且|但' -BUT? -them? verbal ')'?", _of_them)
rule(
    "clauses",
    "not necessarily next",
    "clauses ',|(' -BUT? -them? '不一定|未必|不必|可以不|不要求' -NEXT ')'?",
    _somewhere,
)
rule("clauses", "an aside after", "clauses ',|—' chat", connectives.with_aside)
rule("clauses", "an aside in brackets", "clauses '(' chat ')'", connectives.with_aside)
rule("them", "they", "THEY")
rule("them", "the two", "'他们|她们|它们|这'? +'两' -CL? -counted?")

rule("alternatives", "or", "-OR? clauses ','? -OR clauses", either)
rule(
    "alternatives", "either", "'要么' clauses ','? '要么' clauses", lambda s, a, b: either(s, a, b, "either")
)
rule(
    "alternatives",
    "but not both",
    "'要么|或者'? clauses ','? '要么|或者' clauses ',' -only_one",
    lambda s, a, b: either(s, a, b, "one"),
)
rule("alternatives", "if not this, that", "'不是' clauses ','? '就是' clauses", either)
rule("plain", "clauses", "clauses")
rule("plain", "alternatives", "alternatives")
rule("consequence", "after a comma", "',' '那么|则|那|那就'? plain")
rule("consequence", "with no comma", "'那么|则' plain")
rule("consequence", "of the same subject", "','? '那么'? '就|则|便' predicate", _same_subject)
rule("requirement", "only then", "','? subject '才' predicate", stated)
rule("requirement", "only then the same subject", "','? '才' predicate", _same_subject)
rule("if", "if", "+'如果|若|假如|要是|假设|倘若|只要|如若|假定|若是|一旦|如'")

rule("conditional", "if", "-if plain '的话'? consequence", conditional)
rule(
    "conditional",
    "if, after the subject",
    "subject -if predicate consequence",
    lambda s, who, said, then: conditional(s, stated(s, who, said), then),
)
rule(
    "conditional",
    "only if",
    "'只有|仅当|除非' plain '时'? requirement",
    lambda s, needed, claim: connectives.needing(s, needed, claim),
)
rule("conditional", "if and only if", "plain ','? '当且仅当' plain", connectives.equivalent)
rule("conditional", "if and only if, first", "'当且仅当' plain '时'? ',' plain", connectives.equivalent)
rule("conditional", "unless", "'除非'? plain ','? '否则|不然|要不然' plain", connectives.unless)
rule("conditional", "unless, after", "plain ',' '除非' plain", lambda s, a, b: connectives.unless(s, b, a))
rule("conditional", "it is not so", "'并非|并不是说|并不是' clauses", connectives.denial)
rule("conditional", "whether or not", "'无论|不管|不论' -noun '是不是|是否' -alternative ',' clauses")
rule("statement", "plain", "plain")
rule("statement", "conditional", "conditional")

rule("statements", "one statement", "-opening? statement")
rule("statements", "further statement", "statements ';|。|:|.|!' -opening? statement", both)
rule("statements", "further condition", "statements ',' -BUT? conditional", both)
rule(
    "statements",
    "chatter before",
    "quiet ',|;|。' -opening? statements",
    lambda s, word, claim: connectives.with_aside(s, claim, word),
)
rule("statements", "chatter behind", "statements ';|。|:' chat", connectives.with_aside)
rule("statements", "more chatter behind", "conditional ',' chat", connectives.with_aside)

rule("opening", "opener", "OPENER ',|:'?")
rule("opening", "ordinal", "ORD ',|:'")
rule("opening", "among them all", "whole ','?")
rule("opening", "two openers", "opening -OPENER ',|:'?")

rule("sentence", "sentence", "statements -stop")
rule("sentence", "after a list", "-preamble ',|;|:|。' statements -stop")

rule("stop", "stop", "'了|呢|啊|呀|哦'? '—|-'? '。|.|!|;|,'? END")
rule("stop", "stop and aside", "'。|.|!' '(' -chat ')' '。'? END")

rule("preamble", "a list", "-chatter? LISTED")
rule("preamble", "more of it", "preamble -CHAT")
rule("chatter", "any word", "CHAT")
rule("chatter", "more of any", "chatter -CHAT")
rule("quiet", "a quiet word", "QUIET")
rule("quiet", "more quiet words", "quiet -QUIET")
rule("clauses", "and so", "clauses ',' '所以|因此|于是' clause", _and_so)
rule("clauses", "and which is where", "clauses ',' noun '在|居|靠' direction", connectives.which_is_more)
rule("clauses", "and which is more so", "clauses ',' noun '更|较'? MORE", connectives.which_is_more)
rule(
    "conditional",
    "that is not so",
    "clauses ','? '这种说法|这个说法|这句话|这话|的说法' '是'? '不对|不成立|错|假|不正确|错误' '的'?",
    connectives.denial,
)
rule("statements", "a long heading before", "-chatter ':' statements")
rule("opening", "an adverb", "FILLER")
rule("opening", "an occasion", "mild '后|以后|之后|时|的时候|那天' ','?")
rule(
    "clauses",
    "so does",
    "clauses ',' -BUT? subject '也' -verb",
    lambda s, claim, who: None if isinstance(claim.predicate, Denial) else likewise(s, claim, who, False),
)
rule(
    "clauses",
    "nor does",
    "clauses ',' -BUT? subject '也|却|则'? -NOT -verb",
    lambda s, claim, who: likewise(s, claim, who, True),
)
