"""Noun phrases."""

from dataclasses import replace

from cluegrid.reading.english.numbers import is_adjective, is_an_origin
from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import entities, phrases
from cluegrid.reading.semantics.parts import (
    FORMER,
    LATTER,
    ME,
    UNUSUAL,
    Denial,
    Group,
    GroupKind,
    Object,
    Part,
    Rank,
    Saying,
    Sense,
    Who,
)
from cluegrid.reading.semantics.phrases import (
    narrowed,
    pair,
    placed,
    regrouped,
    remarked,
    says,
)
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def _compound(scene: Scene, first: Who, second: Who) -> Who | None:
    """Nothing follows "owner" but another word for a person, and nothing but a title stands before a name."""
    if (
        first.person
        and not first.is_name
        and not first.owned
        and second.values
        and (first.values or not second.is_name)
    ):
        return None
    if first.values and first.words and second.values and first.words[-1] in scene.stems("dealings"):
        return None
    is_verb = second.is_idle and any(
        word in scene.stems("placing") or word in scene.stems("having") for word in second.words
    )
    return entities.compound(scene, first, replace(second, guesses=(UNUSUAL,)) if is_verb else second)


def _bare(scene: Scene, who: Who) -> Who | None:
    """With no article, a word before a name could be its verb."""
    is_led = (
        who.is_name
        and who.words
        and not any(who.words[0] in each for each in (scene.stems("titles"), *scene.frames.values()))
    )
    return None if is_led else replace(who, is_bare=True) if who.is_idle and who.words else who


def _of(scene: Scene, head: Who, other: Who) -> Who | None:
    """ "The owner of the cat", "the house of the Swede"."""
    if (head.is_name and other.person) or (
        any(isinstance(value, int) for value in head.values) and not other.is_idle
    ):
        return None
    if other.is_idle:
        return replace(head, words=head.words + other.words, given=head.given + other.given)
    if not other.values:
        return described(scene, head, Object(other))
    found = entities.belonging(scene, other, head)
    return (
        replace(found, owned=other.person and not head.person, indefinite=head.indefinite)
        if isinstance(found, Who)
        else None
    )


def _kin(scene: Scene, who: Who, kin: str) -> Who:
    return entities.relative(scene, who, Who(words=(kin,), person=True))


def _whose(scene: Scene, thing: Who, predicate: Part) -> Part:
    """ "Whose cat is red": that the thing is the entity's, and what is said of it."""
    return (
        Group("and", (says(Object(replace(thing, person=False), "with")), predicate))
        if thing.values
        else says(Object(thing), predicate)
    )


rule("piece", "value", "VALUE")
rule("piece", "noun", "WORD", phrases.noun)
rule("piece", "word for a person", "PERSON", entities.person)
rule("piece", "word for a doer", "AGENT", phrases.agent)
rule("piece", "part of a name", "+'last_name|first_name'", lambda s, words: phrases.noun(s, "name"))
rule("nominal", "one word", "piece")
rule("nominal", "compound", "nominal piece", _compound)
rule("nominal", "title", "TITLE '.'? VALUE", phrases.titled)
rule("nominal", "title of a stranger", "TITLE '.'? WORD", lambda s, _, word: phrases.agent(s, word))
rule("head", "plain head", "nominal")
rule(
    "head",
    "ranked head",
    "rank nominal?",
    lambda s, rank, who: None if who and is_adjective(s, rank, who.words) else placed(s, rank, who),
)
rule("head", "measured head", "measure nominal", placed)
rule("head", "numbered head", "numbered nominal?", placed)
rule("head", "winner", "-WINNER", lambda s: placed(s, Rank(Sense("rank", 1), (1,)), Who(person=True)))
rule(
    "head",
    "head at one side",
    "origin nominal",
    lambda s, sense, who: (
        placed(s, Rank(sense, (1,)), who)
        if who.is_idle and not s.axes.position.words.isdisjoint(who.words)
        else None
    ),
)

rule("simple", "bare noun", "nominal", _bare)
rule("simple", "definite", "-THE head")
rule("simple", "definite measure", "-THE measure", lambda s, measure: placed(s, measure, None))
rule("simple", "indefinite", "-A head", phrases.indefinite)
rule("simple", "pronoun", "PRONOUN", lambda s, sex: _pronoun(s, sex))
rule("simple", "first person", "'i|me|myself'", lambda s: Who((ME,), person=True))
rule("simple", "the former", "'the_former'", lambda s: Who((FORMER,), person=True))
rule("simple", "the latter", "'the_latter'", lambda s: Who((LATTER,), person=True))
rule("simple", "belonging", "owner head?", entities.belonging)
rule("simple", "belonging of Ann's", "simple ''s' head?", entities.belonging)
rule("simple", "relative of Ann's", "simple ''s' KIN", _kin)
rule("simple", "relative", "owner KIN", _kin)
rule(
    "simple",
    "neighbour of Ann's",
    "simple ''s' SIDE? -NEIGHBOUR",
    phrases.neighbour,
)
rule("simple", "neighbour", "owner SIDE? -NEIGHBOUR", phrases.neighbour)
rule("simple", "many", "'many|several|various|any' nominal")
rule(
    "simple",
    "one of a kind",
    "'one_of' 'the' -NUM? nominal?",
    lambda s, who: (
        replace(who or Who(), indefinite=True, person=True) if who is None or who.is_idle else None
    ),
)
rule("simple", "they, unnamed", "'they|we'", lambda s: Who(guesses=(("aside", ""),)))
rule(
    "simple",
    "one who is not",
    "-A 'non' nominal",
    lambda s, who: described(s, Who(person=True, indefinite=True), Denial(says(who))) if who.values else None,
)
rule("simple", "one of them", "'one_of_them'", lambda s: Who(person=True, indefinite=True))
rule("owner", "possessive pronoun", "OWN", entities.possessive)
rule("owner", "my", "'my|mine'", lambda s: Who((ME,), person=True))

rule("noun", "simple phrase", "simple")
rule("noun", "that of", "'that_of|those_of' noun", lambda s, who: entities.belonging(s, who, None))
rule("noun", "relative of", "'the|a' KIN 'of' noun", lambda s, kin, who: _kin(s, who, kin))
rule(
    "noun",
    "neighbour of",
    "'the|a|an' -DIRECT? SIDE? -NEIGHBOUR 'of|to' noun",
    lambda s, side, who: phrases.neighbour(s, who, side),
)
rule(
    "noun",
    "whoever",
    "'whoever|whichever_one|whatever' predicate",
    lambda s, p: described(s, Who(person=True), p),
)
rule("noun", "where someone is", "'where' noun -VERB", lambda s, who: entities.belonging(s, who, None))
rule("noun", "of", "noun 'of' simple", _of)
rule("noun", "restriction", "noun restriction", narrowed)
rule(
    "noun",
    "name from somewhere",
    "VALUE 'from' simple",
    lambda s, who, other: None if other.person else remarked(s, who, Object(other, "from")),
)
rule(
    "noun",
    "name and role",
    "VALUE 'the' VALUE",
    lambda s, who, role: remarked(s, who, says(role)) if who.is_name and role.person else None,
)
rule("noun", "remark in brackets", "noun '(' remark ')'", remarked)
rule("noun", "aside in brackets", "noun bracket", phrases.with_aside)
rule("bracket", "words in brackets", "'(' chat -further_chat? ')'")
rule("further_chat", "after a comma", "',|;' chat -further_chat?")
rule(
    "noun",
    "the person's child is",
    "'the' PERSON ''s' nominal -BE 'named|called' VALUE",
    lambda s, _, kin, who: replace(who, words=kin.words, is_name=False, person=True),
)
rule(
    "noun",
    "someone else",
    "simple 'other_than' noun",
    lambda s, who, other: described(s, who, Denial(says(other))) if who.is_idle and who.person else None,
)
rule("noun", "remark with a pronoun in brackets", "noun '(' 'it|he|she' predicate ')'", remarked)

rule(
    "restriction",
    "prepositional",
    "PREP item",
    lambda s, word, item: (
        None
        if (word == "of" and isinstance(item, Who)) or is_an_origin(word, item)
        else says(Object(item, word))
    ),
)
rule("restriction", "relational", "relation", lambda s, relation: says(relation))
rule("restriction", "relative clause", "'who|that|which' predicate")
rule("restriction", "participle", "participle")
rule("restriction", "whose", "'whose' nominal predicate", _whose)
rule(
    "restriction",
    "object relative",
    "+'that|which|whom|who'? noun done",
    lambda s, word, who, said: _object_relative(
        replace(who, guesses=(*who.guesses, UNUSUAL)) if word is None and who.words else who, said
    ),
)
rule(
    "restriction",
    "fronted preposition",
    "-PREP 'which|whom' noun predicate",
    lambda s, who, said: _object_relative(who, said),
)
rule("restriction", "where", "'where' noun predicate", lambda s, who, said: _object_relative(who, said))
rule("restriction", "aged", "'aged' measure", lambda s, measure: says(replace(measure, dimension="age")))
rule(
    "restriction",
    "name clause",
    "'whose' nominal ''s' nominal predicate",
    lambda s, a, b, p: _whose(s, replace(b, words=a.words + b.words), p) if a.is_idle else None,
)
rule(
    "restriction",
    "two relations",
    "'with' relation ','? 'and|but' relation",
    lambda s, a, b: Group("and", (says(a), says(b))),
)

rule("relative", "who does", "'who|which' predicate")
rule("relative", "whose remark", "'whose|who_'s' nominal predicate", _whose)
rule(
    "remark",
    "apposition",
    "noun",
    lambda s, who: None if who.is_name else says(replace(who, guesses=(*who.guesses, UNUSUAL))),
)
rule("remark", "not someone", "'not|rather_than|and_not' noun", lambda s, who: Denial(says(who)))
rule("remark", "prepositional remark", "PREP item", lambda s, word, item: says(Object(item, word)))
rule("remark", "participial remark", "participle")
rule("remark", "measure remark", "'aged|age'? measure", lambda s, measure: says(measure))

rule("phrase", "whole phrase", "noun")
rule("phrase", "remark between commas", "noun ',|—' remark -pause", remarked)
rule("phrase", "aside between commas", "noun ',|—' musing -pause", phrases.with_aside)
rule("musing", "a relative aside", "+'who|which|whose|whom|being|having|despite|a|an|as|for|to' -chat")
rule(
    "phrase",
    "name after a description",
    "noun ',' noun -pause",
    lambda s, who, name: _name_after(s, who, name),
)
rule("phrase", "remark with it", "noun ',|—' 'and|but|though' 'it' predicate ',|—'", remarked)
rule("pause", "comma", "+',|—'")
rule("pause", "end", "BREAK")

rule("group", "and", "phrase ',|;'? 'and|as_well_as|&' phrase", pair("and"))
rule("group", "or", "phrase ','? 'or' phrase", pair("or"))
rule("group", "longer list", "phrase ',' group", phrases.extended)
rule("several", "plain group", "group")
rule("several", "both", "'both' group", regrouped("and", "and"))
rule("several", "either", "'either' group", regrouped("either", "or"))
rule("several", "one of", "'exactly|just|only'? 'one_of' group", lambda s, group: Group("one", group.members))
rule("several", "at least one of", "'at_least_one_of' group", lambda s, group: Group("or", group.members))
rule("several", "none of", "'none_of|neither_of' group", lambda s, group: Group("neither", group.members))
rule("several", "neither", "'neither' nors")
rule("several", "only", "'only|nobody_but|no_one_but|none_but|none_other_than' noun", pair("only"))
rule(
    "several",
    "neither of them",
    "'neither|neither_of_them|neither_of_those_two|neither_of_the_two'",
    lambda s: _those_two("neither"),
)
rule(
    "several",
    "either of them",
    "'either_of_them|either_of_those_two|either_of_the_two'",
    lambda s: _those_two("or"),
)
rule("several", "both of them", "'both_of_them|the_two_of_them'", lambda s: _those_two("and"))
rule("nors", "nor", "phrase ','? 'nor' phrase", pair("neither"))
rule("nors", "longer denial", "phrase ',|nor|,_nor' nors", phrases.extended)
rule("subject", "one subject", "phrase")
rule("subject", "several subjects", "several")


def _object_relative(who: Who, said: Part) -> Part | None:
    """ "The comet (that) Ann found": the same as "found by Ann", with whatever else is said."""
    inner = said.predicate if isinstance(said, Denial) else said
    if not isinstance(inner, Saying) or not (inner.verbs or inner.parts):
        return None
    turned = Saying(inner.verbs, (Object(who, "by"), *inner.parts))
    return Denial(turned) if isinstance(said, Denial) else turned


def _name_after(scene: Scene, who: Who, name: Who) -> Who | None:
    """ "The vet, Ann,"; "her old headmaster, Mr. Fox,"."""
    if not name.is_name or who.is_name:
        return None
    is_aside = who.owned and not any(map(scene.category_of, who.values[1:]))
    return (
        name
        if is_aside or who.is_idle or (who.words[-1:] and not who.values)
        else remarked(scene, name, says(who))
    )


def _pronoun(scene: Scene, sex: str) -> Who:
    """Where no list is of people, or a clue opens with it, "he" is whoever the story is about."""
    has_people = any(each.people for each in scene.inventory.listings)
    is_outside = sex in scene.outsiders or (sex in ("man", "woman") and not has_people)
    return Who(guesses=(("aside", ""),)) if is_outside else entities.pronoun(scene, sex)


def _those_two(kind: GroupKind) -> Group:
    return Group(kind, (Who((FORMER,), person=True), Who((LATTER,), person=True)))


rule(
    "simple",
    "something",
    "+'something|anything|everything'",
    lambda s, word: Who(words=(word,), indefinite=True),
)
rule("remark", "two remarks", "remark ','? 'and|but' relative", lambda s, a, b: Group("and", (a, b)))
rule("remark", "relative remark", "relative")
rule("phrase", "name after an aside", "-OWN -chat ',' named")
rule("named", "a name", "noun -pause", lambda s, who: who if who.is_name else None)
rule(
    "named",
    "a name with a remark",
    "noun ',' relative -pause",
    lambda s, who, said: remarked(s, who, said) if who.is_name else None,
)
rule(
    "head",
    "head counted from an end",
    "ORD nominal 'from_the' origin 'end|side'?",
    lambda s, n, who, sense: placed(s, Rank(sense, (n,)), who),
)
