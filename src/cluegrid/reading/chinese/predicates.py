"""Verbs with what stands before and after them, denied or joined."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import modifiers, phrases
from cluegrid.reading.semantics.parts import (
    UNUSUAL,
    Ambiguous,
    Amount,
    Denial,
    Group,
    Manner,
    Object,
    Part,
    Range,
    Rank,
    Relation,
    Saying,
    Sense,
    Who,
)
from cluegrid.reading.semantics.phrases import LAST, beside, beyond, is_idle, pair, reaching, says
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene

rule = Rules()
Words = tuple[str, ...]


def _any(part: Part) -> Part:
    """Under 不, "A和B" is either of them."""
    if isinstance(part, Group) and part.kind == "and":
        return Group("or", part.members)
    if isinstance(part, Object):
        return replace(part, who=_any(part.who))
    if isinstance(part, Relation) and part.kind != "between" and isinstance(part.ground, Group):
        return replace(part, ground=Group("or", part.ground.members))
    return part


def negated(scene: Scene, said: Part) -> Part:
    return Denial(replace(said, parts=tuple(map(_any, said.parts))) if isinstance(said, Saying) else said)


def _changed(said: Part, change: modifiers.Change) -> Part | None:
    """With a change made under any denial, to each of several predicates."""
    if isinstance(said, Denial):
        inner = _changed(said.predicate, change)
        return (
            Denial(
                replace(inner, parts=tuple(map(_any, inner.parts))) if isinstance(inner, Saying) else inner
            )
            if inner
            else None
        )
    if isinstance(said, Group):
        members = [member for each in said.members if (member := _changed(each, change))]
        return Group(said.kind, tuple(members)) if len(members) == len(said.members) else None
    return change(said) if isinstance(said, Saying) else None


def led_by(scene: Scene, part: Part, said: Part) -> Part | None:
    return _changed(said, lambda saying: replace(saying, parts=(part, *saying.parts)))


def _with_verb(scene: Scene, verb: Words, said: Part) -> Part | None:
    return _changed(said, lambda saying: replace(saying, verbs=(*verb, *saying.verbs)))


def _what_is_done(scene: Scene, verb: Words, said: Part) -> Part | None:
    """养的是猫 is 养猫."""
    return _changed(said, lambda saying: None if saying.verbs else replace(saying, verbs=verb))


def _with(scene: Scene, other: Who | Group, said: Part) -> Part | None:
    """The other one is the ground of what two are to each other, and else only company."""

    def change(saying: Saying) -> Saying | None:
        for at, part in enumerate(saying.parts):
            if isinstance(part, Relation) and part.ground is None:
                return replace(
                    saying, parts=(*saying.parts[:at], replace(part, ground=other), *saying.parts[at + 1 :])
                )
        if scene.has_partners or not all(map(is_idle, saying.parts)):
            return None
        company = replace(other, guesses=(*other.guesses, UNUSUAL)) if isinstance(other, Who) else other
        return Saying(("一起", *saying.verbs), (Object(company, "和"), *saying.parts))

    return _changed(said, change)


def _toward(scene: Scene, word: str, other: Who | Group, said: Part) -> Part | None:
    """What is done to someone is a dealing, whatever the verb."""
    is_person = isinstance(other, Group) or other.person
    verbs = ("帮",) * (is_person and not scene.has_partners)

    def change(saying: Saying) -> Saying | None:
        return Saying((*verbs, *saying.verbs), (Object(other, word), *saying.parts)) if saying.verbs else None

    return _changed(said, change)


def _directly(scene: Scene, said: Part) -> Part | None:
    def change(saying: Saying) -> Saying | None:
        for at, part in enumerate(saying.parts):
            if isinstance(part, Relation) and part.ground is not None:
                near = (
                    part
                    if part.kind in ("next", "opposite") or part.reach == "directly"
                    else reaching(scene, "directly", part)
                )
                parts = saying.parts
                return replace(saying, parts=(*parts[:at], near, *parts[at + 1 :])) if near else None
        return None

    return None if isinstance(said, Denial) else _changed(said, change)


def _then(scene: Scene, first: Part, second: Part) -> Part | None:
    """Two verbs in a row. After a person, the second may be that person's, so it must name nothing."""
    if not (isinstance(first, Saying) and isinstance(second, Saying) and second.verbs):
        return None
    if all(map(is_idle, second.parts)):
        is_dealing = not scene.stems("dealings").isdisjoint(first.verbs)
        is_placed = any(isinstance(part, Relation) for part in first.parts)
        verbs = first.verbs if is_dealing else (*first.verbs, *second.verbs)
        return Saying(verbs, first.parts if is_placed else (*first.parts, *second.parts))
    has_person = any(
        isinstance(part, Group) or (isinstance(part, Who) and part.person) for part in first.parts
    )
    is_dealing = not scene.stems("dealings").isdisjoint(first.verbs)
    return None if has_person or is_dealing else Group("and", (first, second))


def _value_as_verb(scene: Scene, who: Who) -> Saying | None:
    is_scale = scene.owners[who.values[0]].scale is not None
    return None if who.person else says(who if is_scale else replace(who, guesses=(*who.guesses, UNUSUAL)))


def _paired(scene: Scene) -> Saying | None:
    return says(Relation("same", LAST)) if scene.has_partners else None


def _mutually(scene: Scene, relation: Relation, verb: Words | None) -> Saying:
    return says(relation, verbs=verb or ())


def _with_neighbour(scene: Scene, said: Part) -> Part | None:
    who = described(scene, Who(person=True, indefinite=True), said)
    return None if who is None or who.is_idle else says(beside(scene, who))


def _like(scene: Scene, first: Part, other: Part) -> Part | None:
    """在甲之后、乙之前."""
    is_alike = isinstance(first, Saying) and first.parts and isinstance(first.parts[-1], Relation)
    return (
        Group("and", (first, says(other, verbs=first.verbs)))
        if isinstance(first, Saying) and is_alike
        else None
    )


def _dealing(scene: Scene, other: Who | Group, word: str | None) -> Part | None:
    """Whatever one does with another, they are two."""
    members = other.members if isinstance(other, Group) else (other,)
    if scene.has_partners or not all(isinstance(who, Who) and who.person and who.values for who in members):
        return None
    return Saying(("帮",), (Object(other, "和"), Manner("aside", word or "…")))


def _in_turn(scene: Scene, who: Who, said: Part) -> Part | None:
    return _then(scene, says(beyond(Sense("time", 1), who, "directly")), said)


def _or(scene: Scene, first: Part, second: Part) -> Part | None:
    """In 不在周一或周五 the denial reaches both days."""
    is_bare = (
        isinstance(second, Saying)
        and not second.verbs
        and not any(isinstance(p, Object | Relation) for p in second.parts)
    )
    return None if isinstance(first, Denial) and is_bare else Group("or", (first, second))


def _copula(scene: Scene, item: Part) -> Saying | None:
    """In 是甲和乙的邻居, nobody is 甲 and a neighbour too."""
    members = item.members if isinstance(item, Group) and item.kind == "and" else ()
    is_split = any(isinstance(who, Who) and who.tests and not who.values for who in members[1:])
    return None if is_split else says(item)


def _next_to(scene: Scene, ground: Who | Group) -> Saying | None:
    """紧挨甲右边的人 is directly right of 甲, and not beside whoever is."""
    is_placed = (
        isinstance(ground, Who)
        and not ground.values
        and any(isinstance(test, Ambiguous) for test in ground.tests)
    )
    return None if is_placed else says(beside(scene, ground))


rule("verb", "verb", "VERB -RESULT? '了|着'?", lambda s, verb: (verb,))
rule("verb", "verb of what is over", "VERB -RESULT? '过' '了'?", lambda s, verb: ("过", verb))

rule("item", "entity", "noun")
rule("item", "place", "spot '上|里|中'?")
rule("item", "measure", "measure")
rule("choice", "one item", "item")
rule("choice", "items", "items")
rule(
    "choice",
    "one of",
    "items '之一|中的一个|中的一种|中的一门|中的一项|中的一位'",
    lambda s, group: Group("or", group.members),
)
rule("items", "and", "item -AND item", pair("and"))
rule("items", "listed", "item '、' item", pair("and"))
rule("items", "or", "item -OR item", pair("or"))
rule("items", "longer list", "item '、' items", phrases.extended)
rule("where", "at a place", "choice", lambda s, item: Object(item, "在"))
rule(
    "where",
    "at the weekend",
    "'周末'",
    lambda s: (
        Range(Amount((6, 7), form="weekday"))
        if any(axis.form == "weekday" for axis in s.axes.listed)
        else None
    ),
)
rule("where", "by another", "locative")
rule(
    "where",
    "before a time",
    "quantity BEYOND",
    lambda s, time, sense: beyond(sense, time) if time.form != "cardinal" else None,
)
rule("where", "by each other", "mutual", lambda s, r: r if r.sense.words else None)

rule("act", "verb alone", "verb", lambda s, verb: Saying(verb, ()))
rule("act", "verb and object", "verb choice", lambda s, verb, item: Saying(verb, (item,)))
rule("act", "verb and place", "verb -AT where", lambda s, verb, where: Saying(verb, (where,)))
rule("act", "verb and bare place", "verb locative", lambda s, verb, where: Saying(verb, (where,)))
rule(
    "act",
    "verb and two objects",
    "verb choice noun",
    lambda s, verb, a, b: Saying(verb, (a, b)) if b.is_idle and b.indefinite else None,
)
rule("act", "at a place", "-AT where", lambda s, where: says(where))

rule("doing", "one act", "act")
rule(
    "doing",
    "two acts",
    "act '时|的时候|而'? doing",
    lambda s, a, b: _then(s, a, b) if isinstance(a, Saying) and a.verbs and a.parts else None,
)
rule(
    "doing",
    "chained verbs",
    "verb doing",
    lambda s, verb, said: (
        _with_verb(s, verb, said) if isinstance(said, Saying) and said.verbs and len(said.verbs) < 3 else None
    ),
)
rule("doing", "copula", "-BE '了'? choice", _copula)
rule("doing", "copula and place", "-BE locative", lambda s, where: says(where))
rule("doing", "value as a verb", "VALUE '了'?", _value_as_verb)
rule("doing", "place as a verb", "spot", lambda s, spot: says(spot))
rule(
    "doing",
    "measure as a verb",
    "measure '了'?",
    lambda s, m: says(m) if m.amount.unit or m.amount.form != "cardinal" else None,
)
rule("doing", "comparison", "comparison")
rule("doing", "next to", "-NEXT subject", _next_to)
rule(
    "doing",
    "next to, doing",
    "-NEXT subject '而'? verb",
    lambda s, ground, verb: (said := _next_to(s, ground)) and replace(said, verbs=verb),
)
rule(
    "doing",
    "facing",
    "'正对|正对着|面对|面对着|对着' subject",
    lambda s, ground: says(Relation("opposite", LAST, ground)),
)
rule(
    "doing",
    "following",
    "'紧跟|紧跟着|紧接着|紧随' noun '其后'?",
    lambda s, who: says(beyond(Sense("time", 1), who, "directly")),
)
rule("doing", "to each other", "mutual '而'? verb?", _mutually)
rule("doing", "placed by each other", "verb -AT? mutual", lambda s, verb, r: _mutually(s, r, verb))
rule("doing", "alike", "alike", lambda s, relation: says(relation))
rule("doing", "a pair", "'是'? -PAIRED", _paired)
rule("doing", "a match", "'比|比赛|对|打'", _paired)
rule(
    "doing",
    "friends",
    "'是' -nominal? KIN",
    lambda s, kin: None if s.has_partners else says(Who(words=(kin,))),
)
rule("doing", "have a neighbour", "'有' '一个|个|一位|位' modifier '的' -NEIGHBOUR", _with_neighbour)
rule(
    "doing",
    "different people",
    "'是' NUM? -CL? '不同的' -counted",
    lambda s, count: says(Manner("different", count=count)),
)
rule(
    "doing",
    "in all",
    "'一共|总共|共|合计|加起来|之和|总和' verbal",
    lambda s, said: led_by(s, Manner("together"), said),
)
rule("doing", "respectively", "'分别|依次' doing", lambda s, said: led_by(s, Manner("respectively"), said))
rule(
    "doing",
    "at a place, doing",
    "-AT where doing",
    lambda s, where, said: led_by(s, where, said) if isinstance(said, Saying) and said.verbs else None,
)
rule(
    "doing",
    "at a time, doing",
    "when doing",
    lambda s, when, said: led_by(s, when, said) if isinstance(said, Saying) and said.verbs else None,
)
rule("doing", "following, doing", "'紧跟|紧跟着|紧接着|紧随' noun act", _in_turn)
rule("doing", "directly", "-DIRECT doing", _directly)
rule(
    "doing",
    "right at one side, doing",
    "-DIRECT locative verb",
    lambda s, where, verb: _directly(s, says(where, verbs=verb)),
)
rule("doing", "in some way", "verb '得' verbal", lambda s, verb, said: _what_is_done(s, verb, said))
rule("when", "a time", "measure", lambda s, m: m if m.amount.form != "cardinal" else None)
rule("when", "a listed time", "VALUE", lambda s, who: who if s.owners[who.values[0]].scale else None)
rule("when", "a turn", "spot", lambda s, spot: spot if isinstance(spot, Rank) else None)

rule("verbal", "affirmed", "doing")
rule("verbal", "denied", "-NOT verbal", negated)
rule("verbal", "is not", "'并非|绝非|决非' choice", lambda s, item: negated(s, says(item)))
rule("verbal", "does not", "'并非|绝非|决非' verbal", negated)
rule("verbal", "unlike", "unlike", lambda s, relation: Denial(says(relation)))
rule(
    "verbal",
    "stressed",
    "'是' verbal '的'?",
    lambda s, said: (
        said
        if not isinstance(said, Saying)
        or said.verbs
        or any(isinstance(p, Object | Relation) for p in said.parts)
        else None
    ),
)
rule("verbal", "after an adverb", "-FILLER verbal")
rule("verbal", "after an unknown adverb", "ADVERB verbal", lambda s, word, said: _with_verb(s, (word,), said))
rule(
    "verbal",
    "only does",
    "'只|仅' verbal",
    lambda s, said: (
        said
        if isinstance(said, Saying) and not any(isinstance(p, Relation) and not p.amount for p in said.parts)
        else None
    ),
)
rule("verbal", "with someone", "-WITH subject verbal", _with)
rule(
    "verbal",
    "only with someone",
    "'只|仅' -WITH noun verbal",
    lambda s, who, said: _with(s, Group("only", (who,)), said),
)
rule("verbal", "to someone", "+'向|给|替|对|为' subject verbal", _toward)
rule(
    "verbal",
    "from somewhere",
    "+'从|用|以' noun doing",
    lambda s, word, who, said: led_by(s, Object(who, word), said),
)
rule("verbal", "by someone", "'被|由|让' choice act", lambda s, who, said: led_by(s, Object(who, "被"), said))
rule("verbal", "in some respect", "topic verbal", led_by)
rule("verbal", "what is done", "verb '的' -topic? '就|才'? joined", _what_is_done)
rule(
    "verbal", "denied at a time", "when -NOT verbal", lambda s, when, said: led_by(s, when, negated(s, said))
)
rule(
    "topic",
    "a respect",
    "nominal '里|上'?",
    lambda s, who: replace(who, is_bare=True) if who.is_idle and who.words and not who.person else None,
)

rule("modifier", "one modifier", "verbal")

rule("joined", "one predicate", "verbal")
rule("joined", "or", "-OR? verbal ','? -OR '就'? verbal", _or)
rule("joined", "either", "'要么' verbal ','? '要么' '就'? verbal", pair("either"))
rule("joined", "either of three", "'要么' verbal ','? '要么' verbal ','? '要么' verbal", pair("either"))
rule("joined", "if not this, that", "'不是' alternative ','? '就是|便是' alternative", pair("or"))
rule("joined", "not only", "'不但|不仅|不光' verbal ','? -BUT? verbal", pair("and"))
rule("joined", "and, with no comma", "joined '也|又|还|且|但|而|却|并且|而且|但是|、' verbal", pair("and"))
rule("joined", "and by another", "verbal '、|,' locative", _like)
rule("alternative", "a thing", "choice", lambda s, item: says(item))
rule("alternative", "a deed", "verbal")

rule("predicate", "plain predicate", "joined")
rule("predicate", "and", "predicate ',' -BUT? joined", pair("and"))
rule(
    "predicate",
    "in one respect",
    "topic joined",
    lambda s, topic, said: led_by(s, topic, said) if isinstance(said, Group) else None,
)
rule("predicate", "but not both", "predicate ',' -only_one", lambda s, said: modifiers.exclusive(said))
rule(
    "predicate",
    "and touching both",
    "predicate ',' -BUT? -WITH '这两|两|这两个|他们' -CL? -counted? '都'? -NEXT",
    lambda s, said: modifiers.touching(s, said),
)
rule(
    "only_one",
    "not both",
    "+'二者只居其一|两者只居其一|二者必居其一|两者必居其一|二者不兼得|二者不可兼得|两者不可兼得|但不会两者都是'",
)
rule("chat", "words up to a pause", "chatting -BREAK")
rule("chatting", "a word", "CHAT", lambda s, word: word if word[0].isalnum() else None)
rule("chatting", "more words", "chatting CHAT", lambda s, first, word: None if word in ",;()。" else first)
rule("verbal", "dealing", "-mild? -dealing subject deed?", _dealing)
rule("verbal", "doing something with another", "-mild? -company subject deed", _dealing)
rule("dealing", "a verb of dealings", "DEALING '了|过|着'?")
rule(
    "company",
    "a word for with or to",
    "+'向|给|替|跟|和|与|同|被|让|叫|嫌|送|送过|送给|拉|想拉|想请|想找|想跟|想和'",
)
rule("deed", "mild words", "mild")
rule("mild", "a mild word", "MILD")
rule("mild", "more mild words", "mild -MILD")
rule("verbal", "with someone, somehow", "'打算|想|准备|计划|希望' -WITH subject deed", _dealing)
rule("doing", "keep a day", "'过' +'生日|年|节'", lambda s, word: says(Who(words=(word,)), verbs=("有",)))
rule("verbal", "among them all", "-AT -whole verbal")
rule("modifier", "two modifiers", "verbal '、' verbal", pair("and"))
rule("doing", "right at one side", "-DIRECT locative", lambda s, where: _directly(s, says(where)))
rule(
    "doing",
    "neighbour of several",
    "'是' group '的' -NEIGHBOUR",
    lambda s, group: says(phrases.neighbourly(s, group)),
)
rule(
    "verbal",
    "is neither",
    "'既'? '非' item ','? '也非|又非|亦非' item",
    lambda s, a, b: negated(s, says(Group("or", (a, b)))),
)
rule(
    "verbal",
    "at neither end",
    "'的'? '两边|两侧|两旁|左右|左右两边' '的'? -NEAR? '都' "
    "'有|住着|坐着|站着' '别'? '人的'? -counted? -KIN?",
    lambda s: Denial(says(phrases.zone(s, "ends"))),
)
rule(
    "verbal",
    "as many on each side",
    "'的'? '两边|两侧|两旁|左右|左右两边' '各有' amount",
    lambda s, amount: says(phrases.zone(s, "middle")) if amount.numbers == ((s.size - 1) / 2,) else None,
)
rule("verbal", "equals", "'等于' amount", lambda s, amount: says(Range(amount)))
rule("verb", "order a thing", "'要了'", lambda s: ("点",))
rule("verbal", "for a long time", "-mild '以来|来' '只|就|都'? doing")
rule(
    "joined",
    "if not there, here",
    "'不' -AT where ',' '就|便' -AT where",
    lambda s, a, b: Group("or", (says(a), says(b))),
)
rule("verbal", "has a neighbour who does", "'有' '一个|个|一位|位' -NEIGHBOUR verbal", _with_neighbour)
