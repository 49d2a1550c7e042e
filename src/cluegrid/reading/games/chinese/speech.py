"""What people say, and rules about how much of it is true."""

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import ONE, Bounds
from cluegrid.reading.games.meanings import YOU, Clause, Does, Honest, Joined, Kind, Not, Some, Tally
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("says", "a verb of saying", "'则|也|又|接着'? '的'? SAY '道|说|是|为'? ',|:'?", make.idle)
rule("says", "a colon", "':'", make.idle)
rule("speech", "says", "-preface? speaker -says sentence", make.spoken)
rule("speaker", "a named speaker", "name", lambda game, name: name if isinstance(name, Member) else None)
rule("speaker", "a numbered box", "place '上|门上'?")
rule(
    "speech",
    "according to",
    "'根据|据|按照|用|正如|如|在' MEMBER '的|所'? -SAY '来说|中|的那样|的'? ',|:' sentence",
    make.spoken,
)
rule(
    "speech",
    "the speaker last",
    "sentence ',|。|.'? '—|-'? '—|-'? MEMBER '如是|这样'? -SAY '道'?",
    make.signed,
)
rule(
    "speech",
    "the speaker after a dash",
    "sentence '。|.'? '—|-' '—|-'? MEMBER",
    make.signed,
)

rule("verdict", "true or false", "-saying? '都|均|全|全都'? '是|为|了'? VERDICT '的|了'?")
rule("saying", "a word for saying", "'的|所'? SAYING '的|得'?")
rule("saying", "more words for saying", "saying -SAYING")
rule("plain", "tells the truth", "'在'? verdict", lambda game, verdict: Honest(verdict == "true"))
rule(
    "clause",
    "the honest ones are",
    "verdict '是' term",
    lambda game, verdict, term: Clause(term, Honest(verdict == "true")),
)

rule("preface", "a word before a rule", "filling")
rule("preface", "more words before a rule", "preface -filling")
rule("filling", "an open word", "WORD")
rule("filling", "a link word", "SOFT")
rule("filling", "a particle", "TRAIL")
rule("filling", "an opener", "OPENER")
rule("filling", "a word for saying", "SAYING")
rule(
    "filling",
    "a pause or a pointer",
    "',|:|这|他们|她们|它们|其中|后|之后|以后|最后|后来|上述|以上|只|人'",
    make.idle,
)
rule(
    "tallied",
    "so many are true",
    "bounds -CL? -KIND? verdict",
    lambda game, bounds, verdict: Tally(verdict == "true", bounds),
)
rule(
    "tallied",
    "all are true",
    "NUM? -CL? -KIND? -KNOWN? -saying '都|均|全|全都' verdict",
    lambda game, _, verdict: Tally(verdict == "true", None),
)
rule(
    "tallied",
    "each is half right",
    "'每人|每个人|各|他们|每位'? -saying? '都|均|各'? '只|恰好'? -SAYING? HALF",
    constant(Tally(True, ONE, in_each=True)),
)
rule(
    "tallied",
    "each is right so often",
    "'每人|每个人|各' '都|均|各'? LIMIT? verdict amount '句|项|个|条|点'",
    lambda game, limit, verdict, amount: Tally(
        verdict == "true", make.limited(game, limit, amount), in_each=True
    ),
)
rule("clause", "a rule about truth", "-preface? tallied")
rule("clause", "a rule about so many speakers", "-preface? -NUM -CL? '人'? -preface? tallied")
rule(
    "clause",
    "those who did it lie",
    "verb '的' '人'? -NUM? -CL? verdict",
    lambda game, verb, verdict: Clause(
        Some("every", Kind(game.cast, tests=(verb,))), Honest(verdict == "true")
    ),
)
rule("filling", "a noun", "KIND")
rule(
    "tallied",
    "so many more are the other way",
    "tallied ',|且|而' bounds -CL? -KIND? verdict",
    lambda game, first, bounds, verdict: Joined((first, Tally(verdict == "true", bounds))),
)
rule(
    "tallied",
    "so many true and so many false",
    "NUM '真' NUM '假'",
    lambda game, true, false: Joined((Tally(True, Bounds(true, true)), Tally(False, Bounds(false, false)))),
)
rule(
    "clause",
    "the others tell the truth",
    "'其他人|其余的人|其余人|别人' '都'? verdict",
    make.honest_if(Not(Does())),
)
rule(
    "clause",
    "the culprit lies",
    "'凶手|小偷|罪犯|作案者' -MODAL? verdict",
    make.honest_if(Does()),
)
rule("name", "the one spoken to", "'你'", constant(YOU))
rule(
    "speech",
    "says to someone",
    "MEMBER '对|跟|向' MEMBER -says sentence",
    make.spoken_to,
)
rule(
    "clause",
    "what speaks of the culprit",
    "'凡是|凡|所有'? NOT? '涉及|提到|提及|说到' '凶手|小偷|罪犯|作案者' verdict",
    lambda game, denial, verdict: Tally(verdict == "true", names_culprit=denial is None),
)
