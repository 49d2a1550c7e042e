"""Amounts, and places on an axis."""

from dataclasses import replace
from fractions import Fraction

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import phrases
from cluegrid.reading.semantics.parts import Amount, Range, Rank, Sense
from cluegrid.reading.semantics.phrases import (
    FIRST,
    LAST,
    bound,
    first_few,
    number,
    ordinal,
    utmost,
    worded,
    zone,
)
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def _measure(scene: Scene, amount: Amount) -> Range | None:
    """两个人 counts people, and measures nobody."""
    axes = scene.axes
    is_measured = amount.unit in scene.vocabulary.units or any(
        amount.unit in a.unit_words for a in axes.listed
    )
    is_bare = not amount.unit and any(amount.numbers[0] in axis.written for axis in axes.listed)
    return Range(amount) if amount.form != "cardinal" or is_measured or is_bare else None


def _numbered(scene: Scene, amount: Amount, word: str, words: tuple[str, ...] | None) -> Range | None:
    return (
        None if amount.unit or amount.form != "cardinal" else Range(amount, (word, *(words or ())), "order")
    )


def _counted_from(scene: Scene, sense: Sense, rank: Rank) -> Rank | None:
    return replace(rank, sense=sense) if rank.sense == FIRST and not rank.zone else None


rule("quantity", "number", "NUM", number)
rule("quantity", "number and unit", "NUM '个'? UNIT '钱'?", number)
rule("quantity", "number and measure word", "NUM CL", number)
rule("quantity", "number of people", "NUM -CL? -PERSON", lambda s, count: number(s, count, "人"))
rule("quantity", "number of things", "NUM -CL WORD", number)
rule("quantity", "price", "+'$|¥' NUM", lambda s, sign, value: number(s, value, sign))
rule("quantity", "half a unit", "'半' '个'? UNIT", lambda s, unit: number(s, Fraction(1, 2), unit))
rule("quantity", "and a half", "NUM '个半' UNIT", lambda s, n, unit: number(s, n + Fraction(1, 2), unit))
rule("quantity", "time or day", "FIGURE")

rule("amount", "exact amount", "'整整|恰好|正好|刚好|只|仅'? quantity")
rule("amount", "either amount", "quantity -OR quantity", phrases.alternatives)
rule("amount", "bounded amount", "limit quantity", lambda s, limit, amount: bound(amount, limit))
rule("amount", "or more", "quantity '以上|及以上|或以上'", lambda s, amount: bound(amount, ">="))
rule("amount", "or less", "quantity '以下|以内|及以下|或以下'", lambda s, amount: bound(amount, "<="))
rule("limit", "at least", "'至少|最少|起码|不少于|不低于|不小于'", lambda s: ">=")
rule("limit", "at most", "'至多|最多|最多只|不超过|不多于|不高于|不大于'", lambda s: "<=")
rule("limit", "more than", "'不止|超过|超过了'", lambda s: ">")
rule("limit", "less than", "'不到|不足|不满|未满'", lambda s: "<")

rule("measure", "amount on a scale", "amount", _measure)
rule(
    "measure",
    "date",
    "FIGURE NUM '日|号'",
    lambda s, month, day: Range(Amount((day,), form="date")) if month.form == "month" else None,
)

rule("numbered", "numbered place", "amount +'号|楼|层|道|室' counted?", _numbered)
rule(
    "numbered",
    "either numbered place",
    "numbered -OR numbered",
    lambda s, a, b: replace(b, amount=replace(b.amount, numbers=a.amount.numbers + b.amount.numbers)),
)

rule("rank", "ordinal", "ORD", ordinal)
rule("rank", "counted from an end", "origin '的'? rank", _counted_from)
rule("rank", "superlative", "MOST", utmost)
rule("rank", "most so", "'最' MORE", utmost)
rule("rank", "furthest", "'最|最靠' direction", utmost)
rule("rank", "second oldest", "ORD MORE", ordinal)
rule("rank", "zone", "ZONE", zone)
rule(
    "rank",
    "award",
    "AWARD",
    lambda s, place: ordinal(s, place, Sense("rank", 1)),
)
rule("rank", "first two", "'前|头' NUM", lambda s, count: first_few(s, FIRST, count))
rule("rank", "last two", "'后|最后' NUM", lambda s, count: first_few(s, LAST, count))
rule(
    "rank",
    "the last one",
    "rank '的'? '那'? '一'",
    lambda s, rank: None if rank.sense == FIRST and not rank.zone else rank,
)

rule("origin", "from the end", "'倒数|从后数|从后往前数'", lambda s: LAST)
rule("origin", "from the start", "'正数|顺数'", lambda s: FIRST)
rule("origin", "from a side", "'从|自'? direction '数|起|数起|开始数'")
rule("origin", "from one side to the other", "'从|自' direction '往|到|向|至' -direction '数'?")
rule("origin", "on a side", "SIDE")
rule("direction", "a side", "SIDE")
rule("direction", "a way", "BEYOND")
rule("direction", "up or down", "+'上|下'", lambda s, word: Sense("level", 1 if word == "上" else -1))

rule("spot", "rank", "rank")
rule("spot", "rank and measure word", "rank CL", lambda s, rank, word: worded(rank, word))
rule("spot", "rank and unit", "rank '个'? UNIT", lambda s, rank, word: worded(rank, word))
rule("spot", "numbered", "numbered")
rule("spot", "an end of one side", "'左端|左头'", lambda s: utmost(s, Sense("side", -1)))
rule("spot", "an end of the other side", "'右端|右头'", lambda s: utmost(s, Sense("side", 1)))
rule("spot", "of them all", "-whole '的'? spot")
rule(
    "whole",
    "among so many",
    "NUM -CL? -counted? '中|里|当中|之中|里面'",
    lambda s, n: "" if n == s.size else None,
)
rule("whole", "among them", "'他们中|他们当中|其中|所有人中|所有人里'", lambda s: "")

rule("counted", "what is counted", "WORD", lambda s, word: (word,))
rule("counted", "who is counted", "-PERSON", lambda s: ("人",))
rule("ordering", "from one end to the other", "'从|由' MORE '到|至' -MORE")
rule(
    "rank",
    "full marks",
    "'满分'",
    lambda s: (
        utmost(s, Sense("score", 1)) if any(max(axis.numbers) == 100 for axis in s.axes.listed) else None
    ),
)
rule("ordering", "from one side to the other", "'从|自' direction '到|至|往|向' -direction")
