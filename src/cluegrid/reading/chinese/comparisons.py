"""More and less. A `gauge` is the words after 比 and the other entity."""

from dataclasses import replace
from fractions import Fraction

from cluegrid.model.category import Number
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Amount, Denial, Group, Part, Relation, Saying, Sense, Who
from cluegrid.reading.semantics.phrases import (
    LAST,
    beyond,
    bound,
    by_amount,
    is_idle,
    same_in,
    says,
    versus,
    with_words,
)
from cluegrid.reading.semantics.scene import Scene

rule = Rules()
Words = tuple[str, ...]


def _about(relation: Relation, *words: str) -> Relation:
    return replace(relation, sense=with_words(relation.sense, *words))


def _than(scene: Scene, ground: Who | Group | Amount, gauge: Relation) -> Saying:
    return says(replace(gauge, ground=ground))


def _not_as(scene: Scene, ground: Who | Group, gauge: Relation) -> Part | None:
    if gauge.amount:
        return None
    either = Group("or", ground.members) if isinstance(ground, Group) else ground
    return Denial(says(Relation("as", gauge.sense, either)))


def _measured(scene: Scene, gauge: Relation, amount: Amount, words: Words | None = None) -> Relation | None:
    return by_amount(scene, amount, _about(gauge, *(words or ())))


def _then_doing(scene: Scene, gauge: Relation, said: Part) -> Relation | None:
    """早一天值班, 先到终点."""
    if not isinstance(said, Saying) or not said.verbs or not all(map(is_idle, said.parts)):
        return None
    nouns = (word for part in said.parts if isinstance(part, Who) for word in part.words)
    return _about(gauge, *said.verbs, *nouns)


def _times(scene: Scene, ground: Who, factor: Number) -> Saying:
    return says(Relation("times", Sense("amount", 1, ground.words), ground, Amount((factor,))))


def _alike(scene: Scene, words: Words | None) -> Relation:
    return same_in(scene, words or ("",), None)


rule("gauge", "degree", "'还|更|要|还要|稍|略|稍微|都'? MORE", lambda s, sense: beyond(sense, None))
rule(
    "gauge",
    "vaguely",
    "gauge '一些|一点|些|得多|很多|不少|许多|一点儿'",
    lambda s, gauge: None if gauge.amount else gauge,
)
rule("gauge", "by an amount", "gauge '了|出|出了'? amount", _measured)
rule(
    "gauge",
    "by at least",
    "limit gauge",
    lambda s, limit, gauge: (
        gauge.amount and (amount := bound(gauge.amount, limit)) and replace(gauge, amount=amount)
    ),
)
rule("gauge", "exactly", "'只|恰好|正好|刚好|仅|整整|每月|每天' gauge")
rule("gauge", "in something", "topic gauge", lambda s, topic, gauge: _about(gauge, *topic.words))
rule("gauge", "at doing something", "verb '得|的' gauge", lambda s, verb, gauge: _about(gauge, *verb))
rule("gauge", "and then doing", "gauge doing", _then_doing)

rule("compared", "an entity", "subject")
rule("compared", "a number", "quantity")

rule("comparison", "than", "-THAN compared gauge", _than)
rule(
    "comparison",
    "than only",
    "'只|仅' -THAN noun gauge",
    lambda s, who, gauge: _than(s, who if gauge.amount else Group("only", (who,)), gauge),
)
rule(
    "comparison",
    "than by at least",
    "limit -THAN compared gauge",
    lambda s, limit, ground, gauge: (
        gauge.amount
        and (amount := bound(gauge.amount, limit))
        and _than(s, ground, replace(gauge, amount=amount))
    ),
)
rule("comparison", "not as", "'没有|没|不如|不及' subject '那么|那样|这么'? gauge", _not_as)
rule("comparison", "more than", "MORE '于|过' compared", lambda s, sense, ground: says(beyond(sense, ground)))
rule("comparison", "verb of order", "VERSUS subject", versus)
rule(
    "comparison",
    "verb of order, by an amount",
    "VERSUS subject amount",
    lambda s, sense, ground, amount: says(beyond(sense, ground, "", amount)),
)
rule("comparison", "times", "'是|为|只有|等于|只是' noun '的' NUM '倍'", _times)
rule(
    "comparison",
    "half",
    "'是|为|只有|等于|只是' noun '的' '一半'",
    lambda s, who: _times(s, who, Fraction(1, 2)),
)

rule("alike", "the same", "'一样|相同|同|相等' counted?", _alike)
rule("alike", "as much so", "'一样|同样' -MORE", lambda s: _alike(s, None))
rule("alike", "the same one", "'在|是|住|住在|来自|属于'? '同一' -CL? counted?", _alike)
rule("alike", "the same person", "'是' '同一个人|同一人|一个人'", lambda s: Relation("same", LAST))
rule("unlike", "different", "'不同' counted?", _alike)
rule("unlike", "of different ages", "'不同' '龄'", lambda s: _alike(s, ("年龄",)))
