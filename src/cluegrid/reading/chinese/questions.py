"""Questions and their options. A question word stands where its answer would."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import questions
from cluegrid.reading.semantics.parts import Who
from cluegrid.reading.semantics.phrases import says
from cluegrid.reading.semantics.questions import Query, Wanted, in_mode, wanted_as_object, wanted_as_subject
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def _which(scene: Scene, word: str | None, who: Who | None) -> Wanted | None:
    if who and who.values:
        return None
    is_person = who.person if who else word in ("位", "家", "户", "名")
    return Wanted("person" if is_person else "thing", who.words if who else (word or "",))


def _is(scene: Scene, who: Who, wanted: Wanted) -> Query | None:
    if wanted.kind == "person":
        return wanted_as_subject(scene, wanted, says(who))
    return wanted_as_object(
        scene, replace(wanted, words=wanted.words if any(wanted.words) else who.words), who, says()
    )


def _done(scene: Scene, who: Who, verb: tuple[str, ...] | None, wanted: Wanted) -> Query | None:
    return wanted_as_object(scene, wanted, who, says(verbs=verb or ()))


rule("wanted", "who", "'谁|何人|什么人|哪人|哪一人'", lambda s: Wanted("person"))
rule("wanted", "whose", "'谁' '家'? '的' -nominal?", lambda s: Wanted("person"))
rule("wanted", "what", "'什么|啥' nominal? '的'?", lambda s, who: _which(s, None, who))
rule(
    "wanted",
    "which",
    "'哪|哪一' CL? nominal? '里|中|上|的'?",
    lambda s, word, who: _which(s, word, who) if word or who else None,
)
rule("wanted", "where", "'哪里|哪儿|何处|什么地方'", lambda s: Wanted("place"))
rule(
    "wanted",
    "from where",
    "'哪里人|哪儿人|哪国人|什么地方人'",
    lambda s: Wanted("place", ("家乡", "国籍", "来自")),
)
rule(
    "wanted", "which place", "'第几' CL? -counted?", lambda s, word: Wanted("thing", (word or "位置", "位置"))
)
rule("wanted", "which number", "'几' PLACE -counted?", lambda s, word: Wanted("thing", (word,)))
rule("wanted", "when", "'哪天|哪一天|星期几|周几|几点|几月|何时|什么时候|几月份'", lambda s: Wanted("time"))
rule("wanted", "how old", "'多大|几岁|多少岁'", lambda s: Wanted("age"))
rule("wanted", "how many", "'多少|几' unit_or_noun?", lambda s, word: Wanted("amount", (word or "",)))

rule("asked", "subject asked", "wanted joined", wanted_as_subject)
rule(
    "asked",
    "could",
    "wanted '可能|可以' joined",
    lambda s, wanted, p: in_mode(wanted_as_subject(s, wanted, p), "could"),
)
rule("asked", "complement asked", "term -FILLER? '到底|究竟'? '是|为' wanted", _is)
rule(
    "asked",
    "whose doing",
    "term '是' wanted -verb '的'",
    lambda s, who, wanted: _is(s, who, wanted) if wanted.kind == "person" else None,
)
rule("asked", "object asked", "term -FILLER? -topic? verb '的'? '是|在'? wanted", _done)
rule(
    "asked",
    "place asked",
    "term -FILLER? '在|是'? wanted verb? '的'?",
    lambda s, who, wanted, verb: None if wanted.kind == "person" else _done(s, who, verb, wanted),
)
rule("asked", "name asked", "term '姓|叫' '什么|啥|什么名字'", lambda s, who: _is(s, who, Wanted("person")))
rule("asked", "role asked", "term '当|担任' wanted", lambda s, who, wanted: _done(s, who, None, wanted))
rule("asked", "which statement", "-choosing mode -choosing?", lambda s, mode: Query(mode))
rule("asked", "which follows", "choosing", lambda s, is_asked: Query() if is_asked else None)
rule("asked", "the true statement", "mode -choosing", lambda s, mode: Query(mode))
rule(
    "asked",
    "which order",
    "-chatter? +'顺序|次序|名次|排名|排列' '依次'? +'是|为|可能是|应为|应该是' -blank?",
    lambda s, _, verb: Query("could" if verb[0] == "可" else "must", is_order=True),
)
rule("asked", "everything", "-chatter? '各|分别|依次|每' -chatter", lambda s: Query(is_general=True))
rule("asked", "asked with a blank", "term '是|为' -blank?", lambda s, who: _is(s, who, Wanted("person")))

rule("choosing", "a word of choice", "choice_word")
rule("choosing", "more words of choice", "choosing choice_word", lambda s, a, b: a or b)
rule(
    "choice_word",
    "what is chosen from",
    "'以下|下列|下面|哪项|哪一项|哪个|哪一个|哪种|哪句|哪句话|选项|结论|判断|说法|陈述|推断|各项|论断|安排|中|的|是|项|一项|四项|,|:'",
    lambda s: False,
)
rule(
    "choice_word",
    "what follows",
    "'可以|能够|能|一定能|必然|一定可以'? '推出|得出|得到|确定|推断|推断出|推导出|可知|推知|判断出|知道'",
    lambda s: True,
)
rule("choice_word", "a blank", "-blank", lambda s: False)
rule("blank", "brackets", "+'(' ')'")
rule(
    "mode",
    "must be true",
    "'一定|必定|必然|肯定|必须'? '为真|是真的|正确|是正确的|是对的|成立|属实|真'",
    lambda s: "must",
)
rule(
    "mode",
    "could be true",
    "'可能|可以|有可能' '为真|是真的|正确|成立|真|是正确的|是对的'",
    lambda s: "could",
)
rule("mode", "is possible", "'是可能的'", lambda s: "could")
rule("mode", "cannot be true", "'不可能|一定不|不能|不' '为真|是真的|正确|成立|真'", lambda s: "cannot")
rule(
    "mode",
    "is false",
    "'一定|必定|必然|肯定'? '为假|是假的|错误|是错误的|是错的|是不可能的|是不正确的'",
    lambda s: "cannot",
)
rule("mode", "could be false", "'可能为假|不一定为真|不一定正确|可能是假的'", lambda s: "must except")

rule("query", "plain question", "-lead? asked")
rule("query", "with a premise", "-lead? -if plain ',' -lead? asked", questions.supposed)
rule(
    "query", "after a fact", "statements ',|;' -lead? asked", lambda s, told, query: replace(query, told=told)
)
rule("queries", "one question", "query", lambda s, query: (query,))
rule("queries", "two questions", "queries ',|;' -lead? asked", lambda s, first, query: (*first, query))
rule("lead", "one lead", "lead_word ':|,'?")
rule("lead", "more leads", "lead -lead_word ':|,'?")
rule(
    "lead_word",
    "label",
    "+'问|请问|试问|问题|问题是|那么|则|那|求|想一想|你知道|你能推出|你能判断|请判断|请推断|请确定|请你判断|请回答|现在|到底|究竟|据此|由此|因此|所以|【问题】'",
)
rule(
    "lead_word",
    "by the clues",
    "+'根据|按照|由|从|依据' '以上|上述|上面的|这些|题干' '信息|条件|陈述|要求|线索|情况|提示|内容'?",
)
rule("lead_word", "it follows", "+'可知|可以推出|可以得出|可推出'")
rule("lead_word", "among them all", "whole")
rule("question", "question", "queries '呢|吗'? -blank? -ending", lambda s, queries: queries)
rule("ending", "the end", "END")
rule("ending", "a mark", "'?|。|:|.|!' ending")
rule("ending", "a blank", "-blank ending")

rule("option", "a statement", "sentence")
rule("option", "an answer", "choice -stop")
rule("option", "a list", "names -stop")
rule(
    "option",
    "no answer",
    "'无法确定|无法判断|不能确定|以上都不对|以上均不正确|以上都不是' -stop",
    lambda s: "otherwise",
)
rule("names", "two names", "simple ',|、|—|>|<|→' simple", lambda s, a, b: (a, b))
rule("names", "more names", "names ',|、|—|>|<|→|和' simple", lambda s, names, name: (*names, name))
rule(
    "asked",
    "which order could be",
    "-choosing +'可能|一定|可以'? '是' -chatter? '顺序|次序|名次|排名|排列'",
    lambda s, word: Query("could" if word and word[0] == "可" else "must", is_order=True),
)
