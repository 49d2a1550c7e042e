"""Where one entity is, by another. A `bearing` is the words after that other one."""

from dataclasses import replace

from cluegrid.model.clues import Comparison
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Amount, Group, Relation, Sense, Who
from cluegrid.reading.semantics.phrases import LAST, beside, beyond, bound, by_amount, neighbourly, reaching
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def _step(scene: Scene, word: str, amount: Amount) -> Relation | None:
    """下一层 is below, and 下一个 is after."""
    sign = 1 if word == "上" else -1
    is_upright = amount.unit in ("层", "楼", "格", "级") and scene.setting.is_upright
    return by_amount(
        scene, amount, beyond(Sense("level", sign) if is_upright else Sense("time", -sign), None)
    )


def _directly(scene: Scene, relation: Relation) -> Relation | None:
    return reaching(scene, "directly", relation) if relation.kind == "beyond" else None


def _nth(scene: Scene, relation: Relation, count: int, word: str | None) -> Relation | None:
    return by_amount(scene, Amount((count,), word or ""), relation)


def _grounded(scene: Scene, ground: Who | Group, relation: Relation) -> Relation:
    return replace(relation, ground=ground)


def _between(scene: Scene, group: Group, reach: str = "") -> Relation | None:
    return (
        Relation("between", LAST, group, reach=reach)
        if group.kind == "and" and len(group.members) == 2
        else None
    )


def _gap(scene: Scene, limit: Comparison | None, amount: Amount) -> Relation | None:
    bounded = bound(amount, limit) if limit else amount
    return Relation("gap", LAST, None, bounded) if bounded else None


def _apart(scene: Scene, limit: Comparison | None, amount: Amount) -> Relation | None:
    bounded = bound(amount, limit) if limit else amount
    sense = Sense("" if amount.unit in scene.vocabulary.units else "order", 1)
    return Relation("apart", sense, None, bounded) if bounded else None


rule("way", "to one side", "SIDE", lambda s, sense: beyond(sense, None))
rule("way", "before or above", "BEYOND", lambda s, sense: beyond(sense, None))

rule("bearing", "plain way", "way")
rule("bearing", "straight above", "'正' way", _directly)
rule(
    "bearing",
    "next that way",
    "way '的'? '隔壁|紧邻|紧挨|紧挨着|紧靠着|紧贴着|紧接着|紧跟着|相邻|挨着'",
    _directly,
)
rule("bearing", "next door that way", "'隔壁|紧邻|紧挨着' '的'? way", _directly)
rule(
    "bearing",
    "somewhere that way",
    "way '的'? '某|某一|某个|某处' -CL? -unit_or_noun?",
    lambda s, r: reaching(s, "somewhere", r),
)
rule("bearing", "so far that way", "way '的'? '那'? amount", lambda s, r, amount: by_amount(s, amount, r))
rule("bearing", "the second that way", "way '的|数|数起'? ORD -CL? unit_or_noun?", _nth)
rule("bearing", "the one up or down", "+'上|下' quantity", _step)
rule(
    "bearing",
    "the next day",
    "'第二天|次日|隔天|翌日'",
    lambda s: beyond(Sense("time", 1), None, "", Amount((1,), "天")),
)
rule("bearing", "beside", "-NEAR", lambda s: beside(s, None))
rule("bearing", "opposite", "-FACING", lambda s: Relation("opposite", LAST))
rule("bearing", "and its place", "bearing '的' '那|那个|那一|那一个'? -PLACE")
rule("unit_or_noun", "a unit", "UNIT")
rule("unit_or_noun", "a noun", "counted", lambda s, words: words[0])

rule("locative", "by another", "subject '的'? bearing", _grounded)
rule("locative", "between", "several '的'? '之间|中间|当中'", _between)
rule(
    "locative",
    "halfway between",
    "several '的'? '正中间|正中'",
    lambda s, group: _between(s, group, "midway"),
)
rule(
    "locative",
    "somewhere between",
    "several '之间|中间' '的' '某个|某一' -unit_or_noun",
    lambda s, group: _between(s, group, "somewhere"),
)

# What two are to each other. The one with 和, or the second of two subjects, is the ground.
rule("mutual", "adjacent", "'前后|左右'? -NEXT", lambda s: beside(s, None))
rule(
    "mutual",
    "in adjacent places",
    "'是'? '相邻|连续|相连|连着|挨着' '的'? '两'? -CL? unit_or_noun '中|里|上'?",
    lambda s, word: Relation("next", Sense("order", 1, (word,))),
)
rule("mutual", "neighbours", "'是' -NEAR? -NEIGHBOUR", neighbourly)
rule(
    "mutual",
    "facing",
    "'相对|面对面|脸对脸|对门|正对|正对着|正相对|对坐|对着'",
    lambda s: Relation("opposite", LAST),
)
rule(
    "mutual",
    "so many between",
    "'之间|中间'? '恰好|正好|刚好|只|还|仅'? limit? "
    "'隔|隔着|隔了|夹了|相隔|间隔|隔开|间隔着|间隔了|夹着' amount",
    _gap,
)
rule(
    "mutual",
    "there are so many between",
    "'之间|中间' '恰好|正好|刚好|只|还|仅'? limit? '有|恰有' amount",
    _gap,
)
rule("mutual", "so far apart", "'之间'? '恰好|正好|刚好|只|仅'? limit? '相差|差|相距|差了' amount", _apart)
rule(
    "locative",
    "halfway between their days",
    "several '那|这' '两' -CL? -unit_or_noun? '的'? '正中间|正中'",
    lambda s, group: _between(s, group, "midway"),
)
