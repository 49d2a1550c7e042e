"""Who said what, and the rules about how much of it is true."""

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import truth
from cluegrid.reading.semantics.parts import PRONOUN, Amount, Claim, Who
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import resolved
from cluegrid.reading.semantics.truth import TruthRule, Verdict, spoken

rule = Rules()
ONE, NONE, HALF = Amount((1,)), Amount((0,)), Amount((1,), "half")


def _own(scene: Scene, speaker: Who, content: Claim | Verdict) -> truth.Speech:
    """In 甲说他养猫, 他 is the speaker."""
    if isinstance(content, Claim) and speaker.values:
        content = resolved(content, PRONOUN, speaker.values[0])
    return spoken(scene, speaker, content)


rule("speaker", "one of the puzzle", "VALUE -PERSON?")
rule("speaker", "a stranger", "STRANGER", lambda s, name: Who(words=(name,), person=True))
rule("speech", "said", "-aside_first? speaker -FILLER? -SAY ':|,' content -stop", spoken)
rule("speech", "reported", "-aside_first? speaker -SAY content -stop", _own)
rule("speech", "name and colon", "speaker ':' content -stop", spoken)
rule("aside_first", "words before", "chatter ',|:'")
rule("content", "statements", "statements")
rule("content", "verdict", "speaker verdict", lambda s, who, is_true: Verdict(who, is_true))

rule("truth_word", "true", "'对|真|正确|属实|准|中|准确|真话|实话|符合事实|与事实相符'", lambda s: True)
rule(
    "truth_word", "false", "'错|假|错误|假话|谎|谎话|落空|与事实相反|与事实不符|与实际不符'", lambda s: False
)
rule(
    "saying",
    "a verb of saying",
    "+'说|讲|猜|答|认|预测|判断|猜测|撒|写|在说|在撒' '了|得|的|的话|的是|的话是'?",
)
rule("verdict", "is true", "-saying? -FILLER? '是|为'? truth_word '了|的|的话'?")
rule("verdict", "is not true", "-saying? -NOT verdict", lambda s, is_true: not is_true)
rule("verdict", "is certainly true", "-saying? '都|全|全都|均|也|却|总|总是|全部' verdict")

rule("words", "what is said", "+'话|猜测|预测|判断|说法|陈述|线索|回答|句子|条件|标签'")
rule("tellers", "speakers", "-CL? +'人|同学|老师|选手|学生|小朋友'")
rule("tellers", "statements", "+'句|条|个|项|位|名|张' -words?")
rule("tellers", "their statements", "tellers '的' -words")
rule(
    "how_many",
    "so many",
    "'只|恰|恰好|仅|正好|刚好|有且只|有且仅'? '有'? NUM",
    lambda s, count: Amount((count,)),
)
rule("how_many", "bounded", "limit '有'? NUM", lambda s, limit, count: Amount((count,), bound=limit))
rule("how_many", "none", "'没有一|没一|无一'", lambda s: NONE)
rule("each", "each", "-they_first? +'每|各' '句'? -CL? -counted? '的'? -words?")
rule("each", "each of so many", "-they +'每|各' -CL? -counted? '的'? -words?")
rule("everyone", "each of them", "each")
rule("everyone", "they all", "they '的'? -words?")
rule("they", "they", "+'他们|她们|它们|你们|大家|这些|以上|上述|所有'")
rule("they", "the four", "-they_first? NUM -tellers")
rule("they_first", "these", "+'他们|她们|你们|这|以上|上述|下面|以下'")
rule("exactly", "just", "+'都|只|恰好|恰|各|均|正好|刚好|仅|也'")
rule("exactly", "just so", "exactly '都|只|恰好|各|正好|刚好'")

rule(
    "truth",
    "so many are true",
    "-among_them? how_many -tellers verdict",
    lambda s, amount, is_true: TruthRule("statements", is_true, amount),
)
rule("among_them", "among them", "they '的'? -words? '中|当中|之中|里|里面'? ','?")
rule("among_them", "among which", "+'其中'")
rule("truth", "all are false", "-everyone verdict", lambda s, is_true: TruthRule("statements", is_true))
rule("truth", "half right", "-everyone -exactly? verdict '一半'", lambda s, _: TruthRule("parts", True, HALF))
rule(
    "truth",
    "half is right",
    "-everyone -exactly? '有'? '一半' verdict",
    lambda s, _: TruthRule("parts", True, HALF),
)
rule(
    "truth",
    "got one right",
    "-everyone -exactly? verdict '其中|其中的'? NUM -tellers",
    lambda s, is_true, count: TruthRule("parts", is_true, Amount((count,))),
)
rule(
    "truth",
    "one part of each",
    "-each '中|里'? -exactly? how_many -tellers verdict",
    lambda s, amount, is_true: TruthRule("parts", is_true, amount),
)
rule(
    "truth",
    "one true and one false",
    "-everyone -saying? -exactly? '是'? -a_part verdict ',|、'? -a_part verdict",
    lambda s, a, b: TruthRule("parts", True, HALF) if a != b else None,
)
rule("a_part", "one part", "'另'? +'一|一句|一个|一半|半|半句'")
rule(
    "truth",
    "one speaker",
    "'只有'? noun verdict ',' -others verdict",
    lambda s, who, is_true, rest: (
        TruthRule("speaker", is_true, who=who) if rest != is_true and not who.is_idle else None
    ),
)
rule(
    "truth",
    "only one speaker",
    "'只有' noun verdict",
    lambda s, who, is_true: None if who.is_idle else TruthRule("speaker", is_true, who=who),
)
rule(
    "truth",
    "and the rest",
    "truth ',' -others verdict",
    lambda s, found, rest: found if rest != found.is_true and found.amount else None,
)
rule(
    "truth",
    "and the other part",
    "truth ',' verdict -a_part",
    lambda s, found, rest: found if found.scope == "parts" and found.amount in (HALF, ONE) else None,
)
rule(
    "truth",
    "restated",
    "truth ':|,' '两部分中'? -how_many '部分' -verdict",
    lambda s, found: found if found.amount == HALF else None,
)
rule("truth", "and a fact", "truth ',' -BUT? statement", truth.with_claim)
rule("others", "the others", "'而'? +'其余|其他|另外|另|别' '的'? -NUM? -tellers?")
rule("truth_rule", "a rule", "-leading? truth -trailing? '。|.|!|:|;|?|,'? END", lambda s, found, _: found)
rule(
    "leading",
    "words before",
    "-chatter? ',|:|;|发现|知道|得知|已知|结果|但|但是|其实|表明|显示|证明|可是|不过|而|事实上'",
    lambda s: "",
)
rule("leading", "a story of guessing", "-loose ',|;' '结果|但|但是|可是|其实'?", lambda s: "")
rule("loose", "any word", "CHAT")
rule("loose", "a word of belief", "+'猜|猜测|预测|才'")
rule("loose", "more loose words", "loose -CHAT")
rule("loose", "more words of belief", "loose '猜|猜测|预测|才'")
rule(
    "truth",
    "all that was said is false",
    "'说的|讲的|猜的' verdict",
    lambda s, is_true: TruthRule("statements", is_true),
)
rule("leading", "words of a speaker", "-chatter? -SAY ':|,'", lambda s: "")
rule("trailing", "words after", "',|(|:|。' -chatter", lambda s: "")
