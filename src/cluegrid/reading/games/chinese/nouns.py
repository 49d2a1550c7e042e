"""Numbers, nouns and the terms made of them."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import Rank, constant
from cluegrid.reading.games.logic import NONE, ONE, SOME
from cluegrid.reading.games.meanings import ME, Kind, Pronoun, Several, Some
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("number", "so many", "NUM -CL? '人'?")
rule("amount", "a bare number", "NUM", make.exactly)
rule("amount", "a span of numbers", "NUM '~|-|—|至|到' NUM", make.from_to)
rule("bounds", "so many, with a limit", "LIMIT? '有'? amount", make.limited)
rule("unit", "a measure word", "CL", make.idle)
rule(
    "unit",
    "one of the cast",
    "-CL? KIND",
    lambda game, kind: kind if kind.sort is game.cast and not kind.subset else None,
)

rule("noun", "a sort or a class", "KIND")
rule("noun", "a class before its sort", "KIND KIND", make.common)
rule("noun", "a value before a noun", "MEMBER '的'? KIND", make.having)
rule("noun", "odd or even places", "ZONE '号'? '的'? KIND?", make.with_parity)
rule("head", "a bare noun", "noun")
rule(
    "head",
    "a noun and what picks it out",
    "plain '的' noun",
    lambda game, test, kind: make.tested(kind, test),
)
rule("head", "a noun that another acts on", "name '所'? -WORD -SOFT? -TRAIL? '的' KIND", make.having)

rule("rank", "an ordinal", "ORD", lambda game, number: Rank(number))
rule("rank", "an ordinal from the end", "'倒数' ORD", lambda game, number: Rank(number, make.LAST))
rule("rank", "an end", "MOST '一'?", lambda game, sense: Rank(1, sense))
rule("rank", "a superlative", "'最' MORE", lambda game, sense: Rank(1, sense))
rule("rank", "an ordinal in a quality", "ORD MORE", lambda game, number, sense: Rank(number, sense))
rule("rank", "an award", "AWARD", lambda game, number: Rank(number))
rule(
    "place",
    "a place by its rank",
    "rank -CL? KIND?",
    lambda game, rank, kind: make.nth(game, rank[0], rank[1], kind),
)
rule(
    "place",
    "a numbered place",
    "NUM '号'? KIND",
    lambda game, number, kind: make.numbered(game, kind, number),
)
rule("place", "a bare numbered place", "NUM '号' '位置|位'?", make.bare_number)
rule("place", "a noun and its number", "KIND NUM", make.numbered)
rule("name", "a member", "MEMBER")
rule("name", "a member after its noun", "KIND MEMBER", make.apposed)
rule(
    "name",
    "a member before its noun",
    "MEMBER -SUFFIX? KIND",
    lambda game, member, kind: make.apposed(game, kind, member),
)
rule("name", "a member with an idle noun", "MEMBER -SUFFIX")
rule("name", "a member after an idle noun", "-PREFIX MEMBER")
rule("name", "the speaker", "'我|本人|自己'", constant(ME))
rule("single", "a name", "name")
rule("single", "a place", "place")
rule(
    "single",
    "one number or another",
    "NUM '号'? -OR NUM '号' KIND?",
    lambda game, a, b, _: make.all_found([make.bare_number(game, a), make.bare_number(game, b)], SOME),
)
rule("single", "he, she or it", "'他|她|它|此人'", lambda game: Pronoun("it", game.cast))
rule("single", "they", "THEY", constant(Pronoun("they")))
rule("single", "we", "'我们|咱们' -number?", lambda game: Some("every", Kind(game.cast)))
rule("single", "each one", "'每|各|所有|所有的|任一|任何|任何一|每一' -CL? head", make.with_article("each"))
rule("single", "some one", "'某|某一|有些|有的' -CL? head", make.with_article("a"))
rule(
    "single",
    "so many of a kind",
    "amount CL? noun",
    lambda game, amount, measure, kind: (
        make.counted(game, amount, kind)
        if measure or not kind.sort.counts_from_one or game.ties.get(kind.sort) == "flags"
        else None
    ),
)
rule(
    "single",
    "one of a few places",
    "noun",
    lambda game, kind: Some("a", kind) if kind.subset and kind.sort is game.order else None,
)
rule("single", "one described", "head", lambda game, kind: make.definite(game, kind) if kind.tests else None)
rule("anded", "one and another", "single joiner single", lambda game, a, _, b: make.group_of((a, b), None))
rule(
    "anded",
    "names run together",
    "MEMBER MEMBER",
    lambda game, a, b: make.group_of((a, b), None) if len(a.name) == len(b.name) == 1 else None,
)
rule(
    "anded",
    "more names run together",
    "MEMBER anded",
    lambda game, a, rest: make.longer(game, a, rest) if len(a.name) == 1 else None,
)
rule("anded", "more of a list with and", "single -joiner anded", make.longer)
rule("joiner", "and", "AND")
rule("joiner", "a list comma", "'、|,'", make.idle)
rule("ored", "one or another", "single -OR single", make.several(SOME))
rule("ored", "more of a list with or", "single '、|,|或|或者' ored", make.longer)
rule("listed", "a list", "anded")
rule(
    "listed",
    "a list and its count",
    "anded '这|等'? NUM -unit?",
    lambda game, group, count: group if count == len(group.terms) else None,
)
rule(
    "listed",
    "a list and the count of its noun",
    "anded '这|等'? NUM -CL? KIND",
    lambda game, group, count, kind: make.apposed(game, kind, group) if count == len(group.terms) else None,
)
rule("term", "a single term", "single")
rule("term", "all of a list", "listed")
rule("term", "some of a list", "ored")
rule(
    "term",
    "so many of a list",
    "group '的'? '某'? bounds -unit",
    lambda game, group, bounds: make.so_many_of(game, bounds, group),
)
rule("term", "one of a list", "listed '之一'", lambda game, group: make.so_many_of(game, ONE, group))
rule("among", "those to choose from", "listed")
rule("among", "either of them", "ored")
rule(
    "among",
    "we or they",
    "single",
    lambda game, term: term if isinstance(term, Some) and term.article == "every" else None,
)
rule(
    "among",
    "all so many",
    "'这|他们|她们'? NUM -unit",
    lambda game, count: Some("every", Kind(game.cast)) if count == len(game.cast.members) else None,
)
rule("group", "among them", "'在'? among '中|当中|之中|里|里面|内|中间'")
rule("subject", "a term", "term")
rule("subject", "something of a term's", "term '的' -KNOWN")
rule(
    "subject",
    "all so many",
    "'这|他们|她们' NUM -unit",
    lambda game, count: Some("every", Kind(game.cast)) if count == len(game.cast.members) else None,
)
rule("subject", "no one", "'没有|没|无' -unit", lambda game: make.counted(game, NONE, Kind(game.cast)))
rule("subject", "someone", "'有' -unit", lambda game: make.counted(game, SOME, Kind(game.cast)))
rule("subject", "so many", "bounds -CL? noun", make.counted)
rule(
    "subject",
    "so many of them",
    "among '中|当中|之中|里|里面|内'? ','? bounds -unit",
    lambda game, group, bounds: make.so_many_of(game, bounds, group),
)
rule(
    "subject",
    "some of them",
    "among '中|当中|之中|里|里面|内'? '总有|有' -unit",
    lambda game, group: make.so_many_of(game, SOME, group),
)
rule("subject", "only they", "'只有|仅|仅有' term", make.only)
rule(
    "single",
    "one with a value",
    "'一'? -CL MEMBER",
    lambda game, member: member if member in game.behaviours else None,
)
rule("rank", "the furthest to one side", "'最' SIDE", lambda game, sense: Rank(1, sense))
rule(
    "rank",
    "a rank from one side",
    "'从'? SIDE '起|数|往左数|往右数' ORD",
    lambda game, sense, number: Rank(number, sense),
)
rule("rank", "the very front or back", "'最' BEYOND", lambda game, sense: Rank(1, sense))
rule("single", "this very one", "'本|此' KIND", constant(ME))
rule(
    "noun",
    "the first few",
    "'前' NUM -CL? KIND?",
    lambda game, count, kind: make.first_few(game, count, None, kind),
)
rule(
    "noun",
    "the last few",
    "'后|最后' NUM -CL? KIND?",
    lambda game, count, kind: make.first_few(game, count, make.LAST, kind),
)
rule(
    "single",
    "either end",
    "'两端|两头|两边'",
    lambda game: game.order and Several((game.order.members[0], game.order.members[-1]), SOME),
)
rule(
    "name",
    "a member with a word about it",
    "-WORD '的' MEMBER",
    lambda game, member: member if member.sort is game.cast else None,
)
rule(
    "single",
    "the middle",
    "'正中间|正中|中间位置|正中央'",
    lambda game: (
        make.nth(game, len(game.order.members) // 2 + 1)
        if game.order and len(game.order.members) % 2
        else None
    ),
)
rule("among", "a class", "KIND", lambda game, kind: Some("every", kind))
rule("head", "those of a group", "name '的' KIND", make.having)
