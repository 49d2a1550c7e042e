"""Predicates: verbs, objects, places, orders and likenesses, in whatever order they come."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import NONE, ONE, SOME
from cluegrid.reading.games.meanings import (
    Alike,
    Between,
    Does,
    Link,
    Not,
    Order,
    Several,
)
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import Sense

rule = Rules()

rule("side", "before or after", "BEYOND", make.along)
rule("side", "to one side", "SIDE", make.along)
rule("side", "beside", "NEAR", constant(Order(0, None, ONE)))
rule("side", "the very next", "'次日|后一天|下一个|下一位|后一位'", constant(Order(1, None, ONE)))
rule("side", "the one just before", "'前一天|前一个|前一位|上一个'", constant(Order(-1, None, ONE)))
rule("sides", "one side", "side")
rule("sides", "somewhere on that side", "side '的'? '某|某一|任何一|任一' -CL? -KIND? '位置'?")
rule(
    "sides",
    "the very one on that side",
    "side '的' '那|那一' -CL? -KIND?",
    lambda game, order: make.at_distance(game, ONE, order),
)
rule("sides", "either side", "side -OR side", make.joined(SOME))
rule(
    "beside",
    "on a side of another",
    "term -KNOWN? '的'? sides",
    lambda game, ground, relation: make.grounded(game, relation, ground),
)
rule(
    "beside",
    "between two",
    "term '之间|中间|的中间'",
    lambda game, pair: (
        Between(*pair.terms)
        if isinstance(pair, Several) and len(pair.terms) == 2 and pair.bounds is None
        else None
    ),
)
rule(
    "order",
    "earlier than",
    "MORE '于' compared",
    lambda game, sense, ground: make.ordered(game, sense, ground),
)
rule("order", "ahead of", "VERSUS compared", make.ordered)
rule(
    "order",
    "more than",
    "-THAN compared '要|更|还'? MORE '些|一些|一点'?",
    lambda game, ground, sense: make.ordered(game, sense, ground),
)
rule(
    "order",
    "not as much as",
    "'没有|不如|没' compared MORE",
    lambda game, ground, sense: (order := make.ordered(game, sense, ground)) and Not(order),
)
rule(
    "order",
    "next to another",
    "'紧挨着|紧邻|挨着|紧靠' term -PAUSE",
    lambda game, ground: Order(0, ground, ONE),
)
rule("compared", "the other side", "term")
rule("compared", "the other's own", "term '的' -KNOWN?")
rule("mutual", "next to each other", "NEXT '的'? -number? -KIND?", constant(Order(0, None, ONE)))
rule(
    "mutual",
    "so far apart",
    "'之间|中间'? LIMIT? '相隔|间隔|隔开|隔着|隔|隔了' amount -CL? -KIND?",
    lambda game, limit, amount: make.gap_of(make.limited(game, limit, amount)),
)
rule("mutual", "the same one", "'同一|同|相同的|同样的' -CL? KIND", make.alike(SOME))
rule("mutual", "the same, by its measure", "'同一' -CL -KNOWN?", constant(Alike(None)))
rule("mutual", "different ones", "'不同的|不同' KIND", make.alike(NONE))
rule("mutual", "the same in one respect", "'的'? KIND '相同|一样|一致'", make.alike(SOME))
rule("mutual", "different in one respect", "'的'? KIND '不同|不一样|不相同'", make.alike(NONE))
rule("part", "an object", "term", make.link)
rule("part", "an order", "order")
rule("part", "a place beside another", "beside")
rule("part", "something mutual", "mutual")
rule("part", "together", "'一起|一同|一块|共同'", make.mannered("together"))
rule("part", "respectively", "'分别|依次'", make.mannered("respectively"))
rule("part", "so many times", "amount '次'", make.times)
rule("word", "a verb", "WORD", make.idle)
rule("word", "a link word", "SOFT", constant(Does()))
rule("does", "a verb first", "word")
rule("does", "a place first", "place", lambda game, place: Does((), (Link(place),)))
rule("does", "an order first", "order", lambda game, part: make.saying(part))
rule("does", "something mutual first", "mutual", lambda game, part: make.saying(part))
rule("does", "together first", "'一起|一同|一块|共同'", make.mannered("together"))
rule("does", "respectively first", "'分别|依次'", make.mannered("respectively"))
rule("does", "another word", "does word", make.followed)
rule("does", "a particle", "does -TRAIL")
rule(
    "does",
    "a verb with a denial within it",
    "word '不' SOFT word?",
    lambda game, verb, _, rest: Does((), (Not(make.followed(game, verb, rest) if rest else verb),)),
)
rule("does", "another part", "does part", make.followed)

rule("plain", "a deed", "does")
rule("plain", "a denial", "-NOT plain", make.negated)
rule("plain", "a filler first", "-FILLER plain")
rule("plain", "a modal verb", "MODAL plain", make.modal)
rule("plain", "directly", "-DIRECT plain", make.directly)
rule("plain", "a limit first", "LIMIT plain", make.with_limit)
rule("plain", "with another", "-WITH term plain", make.with_other)
rule("predicate", "one predicate", "plain")
rule("predicate", "both this and that", "'既|不但|不仅' plain ','? '又|也|而且|还' plain", make.joined(None))
rule("predicate", "this and that", "plain '且|并且|而|却|并|但|又|也' plain", make.joined(None))
rule("predicate", "either this or that", "'或者|或'? plain ','? -OR plain", make.joined(SOME))
rule("predicate", "just one of two", "'要么' plain ','? '要么' plain", make.joined(ONE))
rule("plain", "if not this, that", "'不是' complement ','? '就是' complement", make.joined(SOME))
rule(
    "plain",
    "what one does is",
    "WORD -TRAIL? '的' plain",
    lambda game, words, plain: make.led_by(game, Does(words), plain) if make.links(plain) else None,
)
rule("complement", "a term", "term -WORD? '的'?", make.link)
rule("complement", "a predicate", "does")
rule(
    "does",
    "one place or another first",
    "place '或|或者|或是' place",
    lambda game, a, b: Does((), (Link(Several((a, b), SOME)),)),
)
rule(
    "plain",
    "directly beside another",
    "-DIRECT beside",
    lambda game, order: make.directly(game, make.saying(order)),
)
rule("mutual", "the same, in a word", "'同组|同岗|同队|同车|同班|一组|一队|一起的'", constant(Alike(None)))
rule("mutual", "nothing in common", "'完全不同|没有相同的'", constant(Alike(None, None, NONE)))
rule(
    "order",
    "more than, in some respect",
    "-THAN compared -respect MORE '些|一些'?",
    lambda game, ground, sense: make.ordered(game, sense, ground),
)
rule("respect", "a respect", "'年龄|年纪|个子|身高|成绩|分数|体重|名次'", make.idle)
rule(
    "order",
    "so much more than",
    "-THAN compared MORE amount -CL? -KIND?",
    lambda game, ground, sense, amount: (
        (
            (order := make.ordered(game, sense, ground))
            and game.order
            and game.order.form != "clock"
            and game.order.members[0].number == 1
            and sense.dimension == "time"
            and make.at_distance(game, amount, order)
        )
        or None
    ),
)
rule(
    "mutual",
    "the same, by another noun",
    "'同一|同' -CL? -WORD",
    lambda game: Alike(None) if game.ties else None,
)
rule(
    "mutual",
    "not the same, by another noun",
    "'不同' -WORD",
    lambda game: Alike(None, None, NONE) if game.ties else None,
)
rule(
    "mutual",
    "the same or not in what they do",
    "'所'? -WORD? '的'? -WORD +'相同|不同|不相同|不一样|一样'",
    lambda game, word: (
        Alike(None, None, NONE if word[0] == "不" else SOME) if any(map(game.is_shared, game.ties)) else None
    ),
)
rule(
    "order",
    "more than, with a verb after",
    "-THAN compared '都' MORE",
    lambda game, ground, sense: make.ordered(game, sense, ground),
)
rule(
    "order",
    "a number more than",
    "'的'? '编号|号码|序号' MORE '于' compared",
    lambda game, sense, ground: make.ordered(game, Sense("number", sense.sign), ground),
)
rule(
    "predicate",
    "both or neither",
    "'要么都|要么同时' plain ','? '要么都|要么同时' plain",
    lambda game, a, b: (
        Alike(None, None, SOME, a.words)
        if b == Not(a) and isinstance(a, Does) and not (a.parts or game.ties)
        else None
    ),
)
rule(
    "part",
    "beside one and beside another",
    "beside AND beside",
    lambda game, a, _, b: make.joined(None)(game, a, b),
)
rule("part", "beside one or beside another", "beside -OR -SOFT? beside", make.joined(SOME))
