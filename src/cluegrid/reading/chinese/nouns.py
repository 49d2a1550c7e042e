"""Noun phrases. Whatever describes a noun stands before it, mostly with 的."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import entities, phrases
from cluegrid.reading.semantics.entities import mentions
from cluegrid.reading.semantics.parts import (
    FORMER,
    LATTER,
    ME,
    PRONOUN,
    UNUSUAL,
    Denial,
    Group,
    Object,
    Part,
    Relation,
    Saying,
    Who,
)
from cluegrid.reading.semantics.phrases import pair, placed, regrouped, remarked, says
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def unusual(who: Who) -> Who:
    return replace(who, guesses=(*who.guesses, UNUSUAL))


def _compound(scene: Scene, first: Who, second: Who) -> Who | None:
    """A word for a person ends its phrase, but for what that person owns."""
    if second.values and first.person and not first.is_name:
        return None
    is_time = any(scene.owners[value].scale for value in second.values if value in scene.owners)
    if len(first.words) + len(second.words) > 3 or (first.values and is_time):
        return None
    if second.values and first.words and first.words[-1] in scene.stems("having"):
        return None
    found = entities.compound(scene, first, second)
    is_verb = second.is_idle and any(word in scene.stems("having") for word in second.words)
    return unusual(found) if found and (is_verb or (first.words and second.values)) else found


def _belonging(scene: Scene, owner: Who | Group, thing: Who | None) -> Who | Group | None:
    """猫的人 is seldom meant: more often a verb before it has the cat."""
    if thing and thing.is_name and isinstance(owner, Who):
        return None if owner.person else remarked(scene, thing, says(owner))
    found = entities.belonging(scene, owner, thing)
    if not isinstance(found, Who) or not isinstance(owner, Who):
        return found
    is_bare = thing is None or (thing.person and thing.is_idle)
    if not (is_bare and not owner.person and owner.values):
        return found
    listing = scene.owners.get(owner.values[0])
    is_doer = thing is None and listing is not None and listing.kind is None and not listing.scale
    return unusual(replace(found, person=True, owned=False) if is_doer else found)


def _described(scene: Scene, said: Part, head: Who | None) -> Who | None:
    """With no noun after 的, it is whoever does so."""
    if head and head.is_name:
        return remarked(scene, head, said)
    found = described(scene, head or Who(person=True), said)
    is_copula = isinstance(said, Saying) and not said.verbs and any(isinstance(p, Who) for p in said.parts)
    is_placed = (
        head is None
        and isinstance(said, Saying)
        and not said.verbs
        and any(isinstance(p, Relation) and p.kind == "next" for p in said.parts)
    )
    return unusual(found) if found and (is_copula or is_placed) else found


def _done_by(scene: Scene, who: Who, verb: tuple[str, ...], head: Who | None) -> Who | None:
    """甲买的书, and 甲买的: a thing of theirs."""
    is_dealing = not scene.stems("dealings").isdisjoint(verb)
    if (is_dealing and not (head and head.person)) or who.is_idle:
        return None
    found = described(scene, head or Who(), Saying(verb, (Object(who, "被"),)))
    return found and replace(found, words=(*found.words, *verb[-1:]))


def _there(scene: Scene, relation: Relation, head: Who | None) -> Who | None:
    return (
        remarked(scene, head, says(relation))
        if head and head.is_name
        else described(scene, head or Who(), says(relation))
    )


def _one_of(scene: Scene, word: str) -> Who:
    return Who(person=True) if word in ("位", "名", "个", "家", "户") else Who(words=(word,))


def _pointed(scene: Scene, word: str | None, who: Who | None) -> Who | None:
    if who and who.is_idle and len(who.words) == 1 and word is None:
        return _one_of(scene, who.words[0])
    return who or (_one_of(scene, word) if word else None)


rule("piece", "value", "VALUE")
rule("piece", "noun", "WORD", phrases.noun)
rule("piece", "word for a person", "PERSON", entities.person)
rule("nominal", "one word", "piece")
rule("nominal", "compound", "nominal piece", _compound)
rule("pointed", "that one", "'那|这|该' '一'? CL? nominal?", _pointed)
rule("head", "plain head", "nominal")
rule("head", "pointed head", "pointed")

rule("simple", "bare noun", "nominal")
rule(
    "simple",
    "the one just named",
    "pointed",
    lambda s, who: entities.pronoun(s, "person" if who.person else "thing") if who.is_idle else who,
)
rule(
    "simple",
    "indefinite",
    "'一|某|某一' CL nominal?",
    lambda s, word, who: phrases.indefinite(s, who or _one_of(s, word)),
)
rule("simple", "pronoun", "PRONOUN", entities.pronoun)
rule(
    "simple",
    "his house",
    "PRONOUN nominal",
    lambda s, sex, who: None if who.values else entities.belonging(s, entities.pronoun(s, sex), who),
)
rule("simple", "first person", "'我'", lambda s: Who((ME,), person=True))
rule(
    "simple",
    "my house",
    "'我' nominal",
    lambda s, who: None if who.values else entities.belonging(s, Who((ME,), person=True), who),
)
rule("simple", "the former", "'前者'", lambda s: Who((FORMER,), person=True))
rule("simple", "the latter", "'后者'", lambda s: Who((LATTER,), person=True))

rule("noun", "simple phrase", "simple")
rule("noun", "belonging", "noun '所在'? '的' head?", _belonging)
rule("noun", "that one of", "noun pointed", _belonging)
rule(
    "noun",
    "relative",
    "noun '的'? KIN",
    lambda s, who, kin: entities.relative(s, who, Who(words=(kin,), person=True)),
)
rule("noun", "neighbour", "noun '的'? SIDE? '的'? -NEIGHBOUR", phrases.neighbour)
rule("noun", "neighbour on one side", "noun '的'? STEP", phrases.neighbour)
rule("noun", "one who does", "modifier '的' head?", _described)
rule("noun", "that one who does", "modifier pointed", _described)
rule("noun", "one such", "'一|那|这' -CL modifier '的' head", lambda s, said, head: _described(s, said, head))
rule("noun", "what someone does", "noun '所'? verb '的' head?", _done_by)
rule("noun", "the one at a place", "spot '上|里'? '的' head?", placed)
rule("noun", "the one in a place", "spot head", placed)
rule("noun", "the one of a measure", "measure '的' head?", placed)
rule("noun", "that one of a measure", "measure pointed", placed)
rule(
    "noun",
    "the one beside",
    "noun '的'? bearing '的' head?",
    lambda s, who, r, head: _there(s, replace(r, ground=who), head),
)
rule(
    "noun",
    "that one beside",
    "noun '的'? bearing pointed",
    lambda s, who, r, head: _there(s, replace(r, ground=who), head),
)
rule(
    "noun",
    "someone else",
    "noun '以外|之外' '的' head",
    lambda s, other, who: described(s, who, Denial(says(other))) if who.is_idle else None,
)
rule("noun", "inside", "noun '里|中|上|里面|内|手里|那儿|那里'")
rule(
    "noun",
    "remark in brackets",
    "noun '(' predicate ')'",
    lambda s, who, said: (
        None
        if (found := remarked(s, who, said)) is None or any(mentions(each, PRONOUN) for each in found.given)
        else found
    ),
)
rule(
    "noun", "apposition in brackets", "noun '(' noun ')'", lambda s, who, other: remarked(s, who, says(other))
)
rule("noun", "aside in brackets", "noun '(' chat ')'", phrases.with_aside)

rule("term", "an entity", "noun")
rule("term", "a place", "spot '上|里|中'?", lambda s, spot: placed(s, spot, None))
rule(
    "term",
    "a measure",
    "measure",
    lambda s, m: placed(s, m, None) if m.amount.unit or m.amount.form != "cardinal" else None,
)

rule("group", "and", "term -AND term", pair("and"))
rule("group", "listed", "term '、' term", pair("and"))
rule("group", "or", "term -OR term", pair("or"))
rule("group", "longer list", "term '、' group", phrases.extended)
rule("several", "plain group", "group")
rule(
    "several",
    "counted group",
    "group '这'? NUM -CL? -counted?",
    lambda s, group, count: group if count == len(group.members) else None,
)
rule("several", "the two", "group '俩|两者|二者'", regrouped("and", "and"))
rule("subject", "one subject", "term")
rule("subject", "several subjects", "several")
rule(
    "noun",
    "winner of a kind",
    "VALUE -AWARD",
    lambda s, who: None if who.person else replace(who, person=True),
)
rule("noun", "one of someone's", "noun '的' CL", lambda s, who, word: _belonging(s, who, Who(words=(word,))))
rule("noun", "what someone does, with no 的", "noun '所' verb nominal", _done_by)
