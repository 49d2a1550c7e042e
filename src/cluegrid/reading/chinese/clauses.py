"""A subject with its predicate, and the clauses that count."""

from dataclasses import replace

from cluegrid.model.clues import Comparison
from cluegrid.reading.chinese.predicates import led_by
from cluegrid.reading.parsing.rules import Builder, Rules
from cluegrid.reading.semantics import connectives, statements
from cluegrid.reading.semantics.parts import (
    UNUSUAL,
    Amount,
    Claim,
    Group,
    GroupKind,
    Manner,
    Part,
    Relation,
    Saying,
    Sense,
    Who,
)
from cluegrid.reading.semantics.phrases import beside, beyond, bound, reaching, says, with_words
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import count_claim, one_each, stated

rule = Rules()
NOBODY, SOMEONE = Amount((0,)), Who(person=True, indefinite=True)


def said_of(scene: Scene, subject: Who | Group, said: Part) -> Claim:
    """A subject that names nothing is more likely a part of the one before it."""
    claim = stated(scene, subject, said)
    if isinstance(subject, Who) and subject.is_idle:
        claim.guesses += (UNUSUAL,)
    return claim


def _there(scene: Scene, relation: Relation, said: Part) -> Claim | None:
    """甲的左边是乙, 甲的隔壁养猫."""
    who = described(scene, Who(indefinite=True), says(relation))
    parts = said.parts if isinstance(said, Saying) else ()
    is_next = any(isinstance(part, Relation) and part.kind == "next" for part in parts)
    is_copula = isinstance(said, Saying) and not said.verbs and all(isinstance(p, Who) for p in parts)
    if who is None or is_next or (relation.sense.dimension == "time" and not (is_copula or relation.amount)):
        return None
    claim = stated(scene, who, said)
    ground = relation.ground
    claim.subject = ground.values[0] if isinstance(ground, Who) and ground.values else None
    return claim


def _so_many_there(
    scene: Scene, relation: Relation, limit: Comparison | None, amount: Amount
) -> Claim | None:
    bounded = bound(amount, limit) if limit else amount
    if bounded is None or amount.form != "cardinal" or relation.kind != "beyond":
        return None
    return count_claim(scene, replace(bounded, unit=""), Who(person=True), says(relation))


def _fronted(scene: Scene, part: Part, subject: Who | Group, said: Part) -> Claim | None:
    whole = led_by(scene, part, said)
    return None if whole is None else stated(scene, subject, whole)


def _only(scene: Scene, who: Who, said: Part) -> Claim:
    return stated(scene, Group("only", (who,)), said)


def _among(kind: GroupKind) -> Builder:
    return lambda scene, group, said: (
        stated(scene, Group(kind, group.members), said) if group.kind in ("and", "or") else None
    )


def _someone(scene: Scene, said: Part) -> Claim:
    """What is said next may be of the one who is brought in here."""
    claim = stated(scene, SOMEONE, said)
    named = (
        [part for part in said.parts if isinstance(part, Who) and part.values]
        if isinstance(said, Saying)
        else []
    )
    if claim.subject is None and len(named) == 1:
        claim.subject = named[0].values[0]
    return claim


def _straight_after(scene: Scene, first: Who, second: Who) -> Claim:
    return stated(scene, second, says(beyond(Sense("time", 1), first, "directly")))


def _so_many_later(scene: Scene, first: Who, between: Amount, second: Who) -> Claim | None:
    if between.bound != "in" or between.unit in scene.vocabulary.units:
        return None
    gap = Amount(tuple(number + 1 for number in between.numbers), "个")
    return stated(scene, second, says(beyond(Sense("time", 1), first, "", gap)))


def _after_a_pause(scene: Scene, subject: Who | Group, said: Part) -> Claim | None:
    if isinstance(subject, Who) and subject.is_idle:
        return None
    claim = stated(scene, subject, said)
    return replace(claim, guesses=(*claim.guesses, UNUSUAL))


rule("clause", "subject and predicate", "subject predicate", said_of)
rule("clause", "subject, pause and predicate", "subject ',' joined", _after_a_pause)
rule("clause", "the object first", "'把|将' subject predicate", stated)
rule(
    "clause",
    "it was he who",
    "'是' noun verb '的' choice",
    lambda s, who, verb, item: stated(s, who, Saying(verb, (item,))),
)
rule(
    "clause", "not all", "several '不都|不全|不同时|不能都|不能同时|不会都|并非都' joined", _among("not all")
)
rule("clause", "only he", "'只有|唯有|仅有' noun predicate", _only)
rule(
    "clause",
    "nobody but",
    "'除了|除' noun '以外|之外|外'? ','? '没有人|没人|没有别人|再没有人' joined",
    _only,
)
rule(
    "clause",
    "nobody",
    "'没有人|没人|无人' joined",
    lambda s, said: count_claim(s, NOBODY, Who(person=True), said),
)
rule("clause", "someone", "-existing? '还|另|确实'? '有' '一'? -CL? -counted? predicate", _someone)
rule("existing", "among them", "whole")
rule("existing", "in the row", "+'队里|队伍里|当中|里面|里头'")
rule("clause", "a place first", "-AT where ','? subject predicate", _fronted)
rule(
    "clause",
    "a time first",
    "when noun predicate",
    lambda s, when, who, said: _fronted(s, when, who, said) if who.person and who.values else None,
)
rule("clause", "by another, there is", "locative '就'? joined", _there)
rule(
    "clause",
    "right by another, there is",
    "locative -DIRECT '的'? '就'? joined",
    lambda s, r, said: _there(s, reaching(s, "directly", r) or r, said),
)
rule(
    "clause",
    "right by another",
    "locative -DIRECT noun",
    lambda s, r, who: _there(s, reaching(s, "directly", r) or r, says(who)),
)
rule(
    "clause",
    "so many by another",
    "locative '还|恰好|正好|只|刚好'? limit? '有|恰有|坐着|站着|排着|住着' amount",
    _so_many_there,
)
rule(
    "clause",
    "nobody by another",
    "locative '没有|没' quantity_of_none",
    lambda s, r, _: _so_many_there(s, r, None, NOBODY),
)
rule(
    "clause",
    "on both sides",
    "noun '的'? '两边|两侧|两旁|左右两边|左右' '分别'? '是|坐着|住着' group",
    lambda s, who, group: stated(s, who, says(beside(s, group))),
)
rule("clause", "one and the other", "among -one predicate ',|;'? '而'? -other predicate", one_each)
rule("clause", "one of three each", "among -one joined ',' -one joined ',' '还有'? -other joined", one_each)
rule("clause", "exactly one among", "among '恰有|只有|恰好有|有且只有|仅有|有' -one predicate", _among("one"))
rule("clause", "at least one among", "among '至少有|至少|必有' -one predicate", _among("or"))
rule(
    "clause",
    "the younger among",
    "among -topic? '较|更|比较'? MORE '的' -pointed? predicate",
    statements.extreme,
)
rule("clause", "the former among", "among clause", connectives.picked_from)
rule("quantity_of_none", "no one", "'别的|其他'? counted")
rule("among", "of these", "several '中|当中|之中|里|中的'? ','?")
rule("one", "one of them", "+'一' -CL? -counted?")
rule("other", "the other", "'另|另外'? one")

rule("then", "then", "subject '就|便|则' predicate", stated)
rule(
    "clause",
    "the next one round",
    "'从' noun '开始|起' '按|沿|沿着'? BEYOND '数'? ','? "
    "'下一个|下一位|紧接着|接着|接下来' '的'? '就'? '是' noun",
    lambda s, a, sense, b: stated(s, b, says(beyond(sense, a, "directly"))),
)
rule(
    "clause",
    "the next after another",
    "noun '一' -verb ',' '下一个' -verb? '的'? '就'? '是' noun",
    _straight_after,
)
rule(
    "clause",
    "one and then the next",
    "noun '一'? -mild? ','? '紧接着|接着|接下来|紧跟着' '就|便'? '是|轮到' noun",
    _straight_after,
)
rule(
    "clause",
    "one and, later, another",
    "noun -mild? ',' '再'? '隔|隔了' amount '就|才'? '是|轮到' noun",
    _so_many_later,
)
rule(
    "clause",
    "one is over before another",
    "'轮到|等到|到'? noun -mild? '的时候|时' ','? noun '已经|早已' -mild",
    lambda s, a, b: stated(s, b, says(beyond(Sense("time", -1), a))),
)
rule(
    "clause",
    "one waits for another",
    "noun '要|得|必须'? '等|等到' noun -mild '才' -mild",
    lambda s, a, b: stated(s, a, says(beyond(Sense("time", 1), b))),
)
rule(
    "clause",
    "those who do are so many",
    "modifier '的' -PERSON? '只|恰好|正好'? '有' amount",
    lambda s, said, amount: (
        count_claim(s, replace(amount, unit=""), Who(person=True), said)
        if amount.unit in ("人", "个", "位", "名")
        else None
    ),
)
rule(
    "clause",
    "several do something",
    "several quiet -BREAK",
    lambda s, group, word: (
        stated(s, group, says(Manner("aside", word))) if group.kind == "and" and not s.has_partners else None
    ),
)
rule(
    "clause",
    "an aside first",
    "noun remark ',' -BUT? predicate",
    lambda s, who, word, said: None if who.is_idle else connectives.with_aside(s, stated(s, who, said), word),
)
rule("remark", "words about the subject", "chat", lambda s, word: None if word in "的和与跟" else word)
rule(
    "clause",
    "all in order",
    "topic? ordering '依次|分别|的顺序'? '是|为' ':'? group",
    lambda s, topic, sense, group: statements.in_order(
        s, with_words(sense, *(topic.words if topic else ())), group
    ),
)
