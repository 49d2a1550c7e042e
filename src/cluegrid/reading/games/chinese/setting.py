"""The pieces of a setting that say how many go with how many."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.meanings import Kind
from cluegrid.reading.games.quotas import Amount, Each, share_of
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("sorted", "a sort", "-CL? -adjective? KIND")
rule("adjective", "an adjective", "WORD '的'?")
rule("adjective", "different", "'不同|不同的'", make.idle)
rule("whole", "a sort", "KIND")
rule("whole", "a list", "LISTED")
rule("whole", "a list and its count", "LISTED -SUFFIX? '这|等|的|等共'? -NUM -CL? -KIND?")
rule(
    "whole",
    "all so many",
    "'这'? NUM sorted",
    lambda game, count, kind: kind if count == len(kind.members) else None,
)
rule(
    "whole",
    "all so many, by their measure",
    "'这'? NUM -CL",
    lambda game, count: next(
        (Kind(sort) for sort in (game.cast, *game.sorts) if len(sort.members) == count), None
    ),
)
rule("passing", "a verb on the way", "WORD")
rule("passing", "a link word on the way", "SOFT")
rule("passing", "a particle on the way", "TRAIL")
rule("passing", "a filler on the way", "FILLER")
rule("passing", "more on the way", "passing -passing")
rule("counting", "a number", "amount")
rule("counting", "a number with a limit", "LIMIT -passing? amount", make.limited)

rule("piece", "a mention", "whole")
rule("piece", "each of a sort", "'每|各|每一|任一' -CL? -WORD? KIND", lambda game, kind: Each(kind))
rule("piece", "one, meaning each", "'一' -CL KIND -LOOKS", lambda game, kind: Each(kind))
rule("piece", "each, bare", "'各|分别|均|各自'", constant(Each()))
rule("piece", "so many of a sort", "counting sorted", lambda game, bounds, kind: Amount(kind, bounds))
rule(
    "piece",
    "so many from a sort",
    "LIMIT? -passing? whole '中|当中|之中|里' '的|,'? -passing? counting -CL? -KIND?",
    lambda game, limit, kind, bounds: Amount(kind, make.limited(game, limit, bounds)),
)
rule(
    "piece",
    "so many of them",
    "LIMIT? -passing? '其中|他们中|她们中' '的'? -passing? counting -CL KIND?",
    lambda game, limit, bounds, kind: Amount(
        kind, make.limited(game, limit, bounds), is_of_other=kind is None
    ),
)
rule(
    "piece",
    "so many by their measure",
    "counting -CL",
    lambda game, bounds: Amount(None, bounds, is_of_other=True),
)
rule("piece", "so often", "counting '次'", lambda game, bounds: Amount(None, bounds))
rule("piece", "all different", "DISTINCT", constant("distinct"))
rule("piece", "one at a time", "SINGLY", constant("single file"))
rule("piece", "which end is first", "'从|由|自|按' '最'? MORE", lambda game, sense: sense)
rule("piece", "a span", "'从|自|由'? -mark '到|至|往|向' -mark", constant("harmless"))
rule("mark", "a side", "SIDE")
rule("mark", "an end", "BEYOND")
rule("mark", "a number", "NUM '号'?")
rule("piece", "one thing", "'一'", constant("harmless"))
rule(
    "piece",
    "a number that counts nothing here",
    "NUM",
    lambda game, count: (
        "harmless"
        if count > 20
        or any(count == len(own) for sort in game.sorts for own in (sort.members, *sort.classes.values()))
        else None
    ),
)
rule("piece", "a stock phrase", "STOCK", constant("harmless"))
rule("piece", "so many have a value", "'另外|其余|其中|其中有'? counting -CL? '人'? '是|为' MEMBER", share_of)
rule(
    "piece",
    "a value and how many have it",
    "holder -passing? counting -CL? '人'",
    lambda game, member, bounds: share_of(game, bounds, member),
)
rule("holder", "a named one", "MEMBER -KIND?")
rule("holder", "a numbered one", "ORD KIND", lambda game, number, kind: kind.sort.numbered(number))
rule(
    "piece",
    "each of the other sort",
    "'每' -CL? -WORD",
    lambda game: (
        Each(Kind(others[0]))
        if len(others := [sort for sort in game.sorts if sort is not game.cast]) == 1
        else None
    ),
)
rule("piece", "a date", "NUM '月|日|年'", constant("harmless"))
rule(
    "piece",
    "no two alike",
    "'没有|任意|任何' -NUM -CL? -KIND? -passing? '一样|相同|同时|并列|都不同|不同'",
    constant("single file"),
)
