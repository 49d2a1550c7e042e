"""Questions, with or without options, and the options that are no sentence."""

from cluegrid.reading.games import asks
from cluegrid.reading.games import builders as make
from cluegrid.reading.games.asks import Asking, Blank, Extreme, Plan, Settling, Table
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.meanings import Clause, Kind, Link, Modal, Pronoun
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("lead", "by the above", "'根据|依据|按照|从|由|基于' '以上|上述|题干|上面|这些' -about? ','?", make.idle)
rule("lead", "so", "SO ',|:'?")
rule(
    "lead",
    "if all that is true",
    "-IF? '以上|上述|前述|上面' -about? -IF? '都|均'? '为真|是真的|成立|属实|是正确的|正确' ','?",
    make.idle,
)
rule("lead", "about something", "'关于|对于' -about ','?", make.idle)
rule("lead", "another lead", "lead -lead")
rule("about", "a word about it", "FREE", lambda game, word: None if word in ",哪" else word)
rule("about", "more words about it", "about FREE", lambda game, first, word: None if word in ",哪" else first)
rule("question", "a plain question", "-lead? ask '呢'? '?|:|。'? '?'? -blank?", lambda game, ask: Asking(ask))
rule("question", "a premise first", "-lead? given ',' question", asks.supposing)
rule("given", "if", "premise")
rule("given", "a fact", "-opener? statement")
rule("blank", "brackets", "'(' ')'", make.idle)
rule("given", "in the case that", "-IF? '在' statement '的情况下|的条件下|时'")

rule("cues", "a cue", "CUE", lambda game, cue: frozenset([cue]))
rule("cues", "another cue", "cues ','? CUE", lambda game, cues, cue: cues | {cue})
rule("cues", "brackets among the cues", "cues -blank")
rule("ask", "which holds", "cues", asks.cued)
rule(
    "ask",
    "which holds, but one",
    "'以下|下列'? '除|除了' '哪项|哪一项' '外|之外' ','? cues",
    lambda game, cues: asks.cued(game, cues | {"except"}),
)

rule("gap", "who", "'谁'", lambda game: Pronoun("blank", game.cast))
rule("gap", "which one", "'以下|下列|下面'? '哪' -NUM? -CL? KIND", asks.gap_for)
rule("gap", "which, with no noun", "'以下|下列|下面'? '哪' -NUM? -CL", asks.gap_for)
rule("those", "those of a sort", "KIND")
rule("those", "those of the cast, by another noun", "-KIND? WORD -KIND?", lambda game, _: Kind(game.cast))
rule("gap", "which pair", "'以下|下列|下面'? '哪一对|哪对' KIND?", asks.gap_for)
rule(
    "gap",
    "which of those listed",
    "'以下|下列|下面'? '哪项|哪一项' '列出的|所列的' '的'? KIND? ','?",
    asks.gap_for,
)
rule("single", "a gap", "gap")
rule("ask", "fill the gap", "clause", asks.blank)
rule(
    "ask",
    "the one that",
    "'以下|下列|下面'? plain '的' KIND? '是'",
    lambda game, plain, kind: Blank(Clause(Pronoun("blank", kind and kind.sort), plain)),
)
rule(
    "ask",
    "the one that, who",
    "plain '的' KIND? '是' gap",
    lambda game, plain, _, gap: Blank(Clause(gap, plain)),
)
rule(
    "ask",
    "each could, except",
    "'以下|下列|下面' '每|各' -CL? KIND plain ',' '除了' -gap?",
    lambda game, kind, plain: Blank(Clause(Pronoun("blank", kind.sort), plain), True),
)

rule(
    "which",
    "which option",
    "'以下|下列|下面'? '哪项|哪一项|哪个|哪种' '正确地|完整而准确地|完整且准确地|完整地|准确地'? "
    "'列出的|列出了|列出'?",
    make.idle,
)
rule("plan", "a plan", "-about? PLAN", lambda game, _: Plan())
rule("plan", "an order", "-about? '顺序|次序|排序|排列'", constant(Plan(way=1)))
rule(
    "plan",
    "an order of so many",
    "-about? -NUM -about? '从'? -NUM? '到'? -NUM? '的'? '顺序|次序|排序|排列'",
    constant(Plan(way=1)),
)
rule("ask", "which could be the plan", "-which '是'? '可能|可以|可' plan")
rule("ask", "which plan is possible", "-which plan '是'? '可能|可以接受|可行|符合条件|符合要求' '的'?")
rule(
    "ask",
    "which could be the list",
    "-which '可能|可以' '是|作为' head '的' -FULL? '名单|清单'",
    lambda game, kind: asks.roster(game, Plan(), kind),
)
rule(
    "ask",
    "a list of all that could",
    "-which '是'? '所有'? plain '的' '所有'? those '的'? -FULL? '名单|清单'",
    lambda game, plain, kind: asks.survey("list")(game, make.tested(kind, plain)),
)
rule(
    "ask",
    "all that could",
    "-which '是'? '所有' plain '的' those",
    lambda game, plain, kind: asks.survey("list")(game, make.tested(kind, plain)),
)
rule(
    "ask",
    "how many at most",
    "LIMIT '可以|能'? '有' '几|多少' -CL? those plain",
    lambda game, limit, kind, plain: Extreme(
        make.tested(kind, asks.apart(plain)), "max" if limit == "most" else "min"
    ),
)
rule(
    "ask",
    "the earliest place",
    "-word? name '的'? '最' MORE '的|可能的' '位置' '是'",
    lambda game, name, sense: (
        game.order and asks.furthest(game, sense, Kind(game.order, tests=(Modal("could", Link(name)),)))
    ),
)
rule(
    "ask",
    "which settles it",
    "-IF? -which -about? '为真|正确|成立' ','? '则|就|那么'? '能够|可以|能' "
    "'完全|唯一'? '确定' -about? -NUM? -about?",
    constant(Settling()),
)
rule("ask", "who is what", "'谁是' -MEMBER ',|、'? '而|又'? '谁是|谁又是' -MEMBER", constant(Table()))

rule("item", "a named item", "name", lambda game, name: name if isinstance(name, Member) else None)
rule("item", "a place as an item", "place")
rule("members", "a first item", "'仅|只有'? item", lambda game, member: (member,))
rule("members", "another item", "members ',|、|和|与|.|;'? item", asks.one_more)
rule("entry", "a key and its items", "item ':' members", asks.entry)
rule("entries", "a first entry", "entry")
rule("entries", "another entry", "entries ';|,|:|。'? entry", lambda game, first, last: first + last)
rule("filler", "a term", "term")
rule(
    "ask",
    "who of them",
    "listed '中|当中'? -KNOWN? gap predicate",
    lambda game, _, gap, predicate: Blank(Clause(gap, predicate)),
)
rule(
    "entry",
    "a number and its item",
    "NUM '号'? -CL? -WORD members",
    lambda game, number, members: (
        (place := make.bare_number(game, number)) and asks.entry(game, place, members)
    ),
)
rule(
    "ask",
    "in turn they are",
    "term -TRAIL? -KNOWN? '分别|依次' '是|为'? -WORD? -TRAIL?",
    lambda game, slots: asks.in_turn(game, Plan("must"), slots),
)
rule(
    "ask",
    "the order is",
    "-about? '从|由' '最'? extremity '到|至' '最'? -extremity -about? '是|为'",
    lambda game, way: Plan("must", way=way),
)
rule(
    "ask",
    "first to last they are",
    "-about? '第一至|第一到' -ORD -about? '是|为'",
    constant(Plan("must", way=1)),
)
rule("extremity", "an end in a quality", "MORE", lambda game, sense: -game.way(sense))
rule("extremity", "an end to one side", "SIDE", lambda game, sense: -game.way(sense))
rule("extremity", "the front or the back", "BEYOND", lambda game, sense: -game.way(sense))
rule(
    "ask",
    "the ones that",
    "plain '的' NUM -unit '是'",
    lambda game, plain, _: Blank(Clause(Pronoun("blank", game.cast), plain)),
)
rule("lead", "if the plans are kept", "-IF -about '都|全部'? '得到了落实|实现|满足|得到满足' ','", make.idle)
rule(
    "about",
    "all so many",
    "about NUM",
    lambda game, first, count: first if count in [len(sort.members) for sort in game.sorts] else None,
)
rule("ask", "which plan fits", "-which plan '是'? '符合|满足|合乎' -about")
rule(
    "ask",
    "how many at most, with the verb first",
    "-about? LIMIT '可以|能'? verb? '有'? '几|多少' -CL? those verb?",
    lambda game, limit, a, kind, b: (
        Extreme(make.tested(kind, asks.apart(a or b)), "max" if limit == "most" else "min")
        if (a is None) != (b is None)
        else None
    ),
)
rule(
    "ask",
    "each pair could, except",
    "-cues '的'? -NUM? -unit? '都|均'? plain ',' '除了'",
    lambda game, plain: Blank(Clause(Pronoun("blank", game.cast), plain), True),
)
rule(
    "lead",
    "it follows that",
    "cues ','",
    lambda game, cues: cues if cues <= {"plain", "must"} and "must" in cues else None,
)
rule(
    "ask",
    "which could be the list of some",
    "-which '可能|可以' '是|作为' -WORD '的'? -KIND? '的'? -FULL? '名单|清单'",
    constant(Plan()),
)
rule(
    "ask",
    "which is a plan that could be",
    "-which '是' '从'? -ORD? '到|至'? -ORD? '可以接受的|可能的|符合条件的|可接受的' plan",
)
rule("lead", "for any plan", "'对于任何一种|在任何一种' -about ','", make.idle)
rule("lead", "a word before the question", "preface ','", lambda game, words: None if game.is_bare else words)
rule("item", "a number for a place", "NUM", make.bare_number)
rule(
    "given",
    "if, and the rest holds",
    "premise ','? '但|而' '所有'? '其他条件|其余条件' '仍然有效|不变|都不变|保持不变'",
)
