"""Verbs with their complements, denied or joined."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import modifiers, phrases
from cluegrid.reading.semantics.parts import (
    HIS,
    PRONOUN,
    Amount,
    Denial,
    Group,
    Manner,
    Object,
    Part,
    Rank,
    Relation,
    Saying,
    Sense,
    Who,
)
from cluegrid.reading.semantics.phrases import FIRST, LAST, beside, beyond, negated, pair, says
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import stated

rule = Rules()
Parts = tuple[Part, ...]


def _verb(scene: Scene, verb: str, parts: Parts | None) -> Saying:
    return Saying((verb,), parts or ())


def _chained(scene: Scene, verb: str, inner: Part) -> Part | None:
    return Saying((verb, *inner.verbs), inner.parts) if isinstance(inner, Saying) else None


def _not_directly(scene: Scene, predicate: Part, _: str) -> Part | None:
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    if (
        not (isinstance(predicate, Saying) and isinstance(last, Relation))
        or last.kind != "beyond"
        or last.amount
    ):
        return None
    return replace(
        predicate, parts=(*predicate.parts[:-1], replace(last, reach="", amount=Amount((2,), "place", ">=")))
    )


def _instead(scene: Scene, predicate: Part, other: Part) -> Part | None:
    """ "Has the dog, not the cat"; "was beaten by Ann but not by Bob"."""
    if phrases.is_idle(other) or (
        isinstance(predicate, Saying) and all(map(phrases.is_idle, predicate.parts))
    ):
        return None
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    rival = other.who if isinstance(other, Object) and other.preposition in ("by", "to", "of") else other
    if isinstance(last, Relation) and isinstance(rival, Who):
        other = replace(last, ground=rival)
    return (
        Group("and", (predicate, Denial(Saying(predicate.verbs, (other,)))))
        if isinstance(predicate, Saying)
        else None
    )


def _but(scene: Scene, denial: Part, other: Parts) -> Part | None:
    """ "Is not the vet but the pilot"; "is older than Ann but younger than Bob"."""
    inner = denial.predicate if isinstance(denial, Denial) else denial
    return (
        Group("and", (denial, Saying(inner.verbs, other)))
        if isinstance(inner, Saying) and inner.parts
        else None
    )


def _on_her_side(scene: Scene, other: Who, relation: Relation) -> Part | None:
    """ "Has Bob on her left", "has Bob facing her"."""
    ground = relation.ground
    if not (isinstance(ground, Who) and ground.values in ((HIS,), (PRONOUN,)) and other.values):
        return None
    sign = -relation.sense.sign if relation.kind == "beyond" else relation.sense.sign
    return says(replace(relation, sense=replace(relation.sense, sign=sign), ground=other))


def _with_neighbour(scene: Scene, said: Part) -> Part | None:
    who = described(scene, Who(person=True, indefinite=True), said)
    return None if who is None or who.is_idle else says(beside(scene, who))


def _dealing(scene: Scene, verb: str, other: Who | Group, word: str) -> Part | None:
    """ "Owes Ann twenty dollars"."""
    members = other.members if isinstance(other, Group) else (other,)
    are_people = all(isinstance(who, Who) and who.person and who.values for who in members)
    return (
        says(other, Manner("aside", word), verbs=(verb,)) if are_people and not scene.has_partners else None
    )


def _opening(scene: Scene, verb: str, noun: str) -> Part | None:
    is_first = verb.startswith(("open", "start"))
    return says(Rank(FIRST if is_first else LAST, (1,))) if noun in scene.stems("occasions") else None


def _touch(scene: Scene, ground: Who | Group) -> Part | None:
    """Only what is set out in a row touches its neighbours."""
    members = ground.members if isinstance(ground, Group) else (ground,)
    are_places = len(scene.listings) == 1 or all(isinstance(who, Who) and who.owned for who in members)
    return says(beside(scene, ground)) if are_places else says(ground, verbs=("touch",))


def _is_empty(parts: Parts | None) -> bool:
    """ "Does too" stands for a predicate that went before."""
    return all(part == Manner("aside") for part in parts or ())


rule("verb", "verb", "VERB -PARTICLE?")
rule(
    "verb",
    "have or do",
    "+'has|have|had|having|do|does|did|doing|left'",
    lambda s, word: s.vocabulary.stem(word),
)
rule("verb", "take place", "'took_place|takes_place|take_place'", lambda s: s.vocabulary.stem("happen"))

rule(
    "doing",
    "verb and parts",
    "verb parts?",
    lambda s, verb, parts: None if verb == "do" and _is_empty(parts) else _verb(s, verb, parts),
)
rule("doing", "chained verbs", "verb 'to' doing", _chained)
rule("doing", "verb and participle", "verb participle", _chained)
rule("doing", "copula", "-BE parts", lambda s, parts: None if _is_empty(parts) else Saying((), parts))
rule("doing", "passive", "-BE -FILLER? participle")
rule(
    "doing",
    "value as a verb",
    "DOES parts?",
    lambda s, who, parts: says(Object(who), *(parts or ()), verbs=(s.vocabulary.stem("do"),)),
)
rule("doing", "verb of order", "VERSUS ground", phrases.versus)
rule(
    "doing",
    "verb of order, directly",
    "-DIRECT VERSUS ground",
    lambda s, sense, ground: says(beyond(sense, ground, "directly")),
)
rule(
    "doing",
    "verb of order, by an amount",
    "VERSUS ground 'by' amount",
    lambda s, sense, ground, amount: says(beyond(sense, ground, "", amount)),
)
rule("doing", "adjoin", "-TOUCHES ground", lambda s, ground: says(beside(s, ground)))
rule(
    "doing",
    "face",
    "-DIRECT? 'faces|face|faced' ground",
    lambda s, ground: says(Relation("opposite", LAST, ground)),
)
rule("doing", "win", "-WON -whole?", lambda s: says(Rank(Sense("rank", 1), (1,))))
rule("doing", "have someone on one side", "'has|have|had' noun relation", _on_her_side)
rule(
    "doing",
    "have years on",
    "'has|have|had' amount 'on' ground",
    lambda s, amount, ground: says(beyond(Sense("age", 1), ground, "", amount)),
)
rule("doing", "adverb first", "'only'? -FILLER doing")
rule(
    "doing",
    "only does",
    "'only' doing",
    lambda s, said: (
        said if isinstance(said, Saying) and all(isinstance(p, Who) for p in said.parts) else None
    ),
)
rule(
    "doing",
    "have a neighbour",
    "'has|have|had' 'a' -NEIGHBOUR restriction",
    lambda s, said: _with_neighbour(s, said),
)
rule(
    "doing",
    "be a neighbour of several",
    "-BE 'a|an' -DIRECT? -NEIGHBOUR 'of|to' several",
    lambda s, group: says(beside(s, group)),
)
rule(
    "doing",
    "be on",
    "-BE 'on|up' relation",
    lambda s, relation: says(relation) if relation.sense.dimension == "time" else None,
)
rule(
    "doing",
    "beat at a game",
    "-VERSUS ground 'at' nominal",
    lambda s, ground, game: says(ground, verbs=("meet",)) if game.is_idle else None,
)
rule(
    "doing",
    "once dealt with",
    "'once' doing",
    lambda s, said: (
        said if isinstance(said, Saying) and not s.stems("dealings").isdisjoint(said.verbs) else None
    ),
)
rule("doing", "and then", "'then' doing")
rule(
    "doing",
    "to do with",
    "'has|have|had|wants|wanted' 'anything_to_do_with|something_to_do_with' choice",
    lambda s, item: says(item, verbs=(s.vocabulary.stem("have"),)),
)
rule("doing", "touch", "'touches|touch' ground", _touch)
rule(
    "doing",
    "have one on each side",
    "'has|have|had' noun 'on_one_side' ','? 'and' noun 'on_the_other'",
    lambda s, a, b: says(beside(s, Group("and", (a, b)))),
)

rule("participle", "participle", "DONE -PARTICLE? parts?", _verb)
rule("participle", "chained participle", "DONE 'to' doing", _chained)
rule(
    "participle",
    "participle of order",
    "-DIRECT? VERSUS ground",
    lambda s, sense, ground: None if ground is None else says(beyond(sense, ground)),
)
rule(
    "participle",
    "value as a participle",
    "DOES",
    lambda s, who: says(Object(who), verbs=(s.vocabulary.stem("do"),)),
)
rule("participle", "participle after an adverb", "'first|originally|recently' participle")
rule(
    "participle",
    "having",
    "+'having|doing' parts",
    lambda s, word, parts: _verb(s, s.vocabulary.stem(word), parts),
)
rule("participle", "being done", "'being' participle")
rule("participle", "shaped like", "'shaped_like' choice", lambda s, item: says(Object(item, "in")))
rule("participle", "meant to", "'believed_to|thought_to|estimated_to|used_to|known_to' doing")

rule("done", "verb with its object gone", "finite_verb -PREP?")
rule(
    "done",
    "look after",
    "'looks_after|looked_after|look_after'",
    lambda s: says(verbs=(s.vocabulary.stem("keep"),)),
)

rule(
    "finite_verb",
    "plain",
    "verb parts?",
    lambda s, verb, parts: _verb(s, verb, parts) if not parts or not isinstance(parts[0], Who) else None,
)
rule("finite_verb", "helped", "'is|was|are|were|has|have|had|will|will_be' finite_verb")

rule("verbal", "affirmed", "doing")
rule("verbal", "helped", "-helper doing")
rule("verbal", "denied", "-helper? -FILLER? -NOT doing", negated)
rule(
    "verbal", "cannot", "'cannot|can_not|could_not|can_never|would_not|would_never|should_not' doing", negated
)
rule("verbal", "is not", "-BE -FILLER? -NOT parts", lambda s, parts: Denial(Saying((), parts)))
rule("verbal", "is not done", "-BE -FILLER? -NOT participle", negated)
rule(
    "verbal",
    "avoid",
    "'avoids|avoided|lacks|lacked|skipped|refused|refuses' choice",
    lambda s, item: Denial(says(item, verbs=(s.vocabulary.stem("have"),))),
)
rule(
    "verbal",
    "nothing to do with",
    "'has_nothing_to_do_with|have_nothing_to_do_with|had_nothing_to_do_with|has_no_interest_in' choice",
    lambda s, item: Denial(says(item)),
)
rule("verbal", "does not do both", "-helper -NOT 'both' doing 'and' doing", pair("not all"))
rule(
    "verbal",
    "believes something else",
    "+'thinks|believes|says|hopes|thought' 'that|the|a|an|it|he|she|they' -chatter",
    lambda s, word: Manner("aside", word),
)
rule(
    "verbal", "not either", "verbal ','? 'either'", lambda s, said: said if isinstance(said, Denial) else None
)
rule("verbal", "has been", "''s' 'been' parts", lambda s, parts: Saying((), parts))
rule("verbal", "has been doing", "''s' 'been' participle")
rule(
    "verbal",
    "nothing but",
    "'would'? verb 'nothing_but' item",
    lambda s, verb, item: says(item, verbs=(verb,)),
)
rule(
    "verbal",
    "not until",
    "-auxiliary -NOT verb 'until' relation",
    lambda s, verb, r: says(r, verbs=(verb,)) if r.sense == Sense("time", 1) else None,
)

rule("helper", "helper", "+'do|does|did|has|have|had|will|shall|must|will_have|must_have'")
rule("helper", "going to", "WILL")

rule("predicate", "one predicate", "verbal")
rule("predicate", "and", "predicate ','? 'and|but|yet|and_also|but_also|and_then' verbal", pair("and"))
rule(
    "predicate",
    "longer list",
    "verbal ',' predicate",
    lambda s, first, rest: (
        phrases.extended(s, first, rest) if isinstance(rest, Group) and rest.kind == "and" else None
    ),
)
rule(
    "predicate",
    "or",
    "verbal ','? 'or' verbal",
    lambda s, a, b: None if isinstance(a, Denial) else Group("or", (a, b)),
)
rule(
    "predicate",
    "or, after a denial",
    "verbal ','? 'or' -FINITE verbal",
    lambda s, a, b: Group("or", (a, b)) if isinstance(a, Denial) else None,
)
rule("verbal", "does neither", "-helper -NOT doing ','? 'or' -BASE doing", pair("neither"))
rule("predicate", "either", "'either' verbal ','? 'or' verbal", pair("either"))
rule("predicate", "neither", "'neither' doing ','? 'nor' doing", pair("neither"))
rule("predicate", "not only", "'not_only' verbal ','? 'but|but_also' verbal", pair("and"))
rule("predicate", "not both", "predicate ','? 'but_not_both'", lambda s, p: modifiers.exclusive(p))
rule(
    "predicate",
    "and not that",
    "predicate ','? 'not|and_not|but_not|rather_than|instead_of|never' part",
    _instead,
)
rule(
    "predicate",
    "but that",
    "verbal ','? 'but|and|yet' adjunct",
    lambda s, first, part: None if isinstance(part, Manner) else _but(s, first, (part,)),
)
rule(
    "predicate",
    "not this but that",
    "verbal ','? 'but' item",
    lambda s, first, item: _but(s, first, (item,)) if isinstance(first, Denial) else None,
)
rule("predicate", "but not directly", "predicate ','? 'but_not|though_not' vicinity -BEYOND?", _not_directly)
rule(
    "predicate",
    "and an aside",
    "predicate ','? 'and|but|because|since|as|although|though' chat",
    lambda s, p, word: Group("and", (p, Manner("aside", word))),
)
rule(
    "predicate",
    "and touching",
    "predicate ',|and|,_and' -DIRECT? 'next_to_it|next_to_both|next_to_both_of_them'",
    modifiers.touching,
)
rule(
    "predicate",
    "nor that",
    "verbal ','? 'nor|and_not' part",
    lambda s, first, part: (
        Group("and", (first, Denial(Saying(first.predicate.verbs, (part,)))))
        if isinstance(first, Denial) and isinstance(first.predicate, Saying)
        else None
    ),
)
rule("predicate", "or both", "verbal ','? 'or' verbal ','? 'or_both|maybe_both|possibly_both'", pair("or"))

rule("chat", "words up to a pause", "chatting -PAUSE")
rule("chatting", "a word", "CHAT", lambda s, word: word if word[0].isalpha() else None)
rule("chatting", "more words", "chatting CHAT", lambda s, first, word: None if word in ",;()" else first)
rule(
    "doing",
    "help someone do",
    "'help|helps|helped' noun 'to'? -BASE doing",
    lambda s, who, said: (other := described(s, who, said)) and says(other, verbs=("help",)),
)
rule("doing", "deal with someone", "DEALING -PREP? subject quiet", _dealing)
rule("doing", "open the show", "opening_verb 'the' WORD", _opening)
rule("opening_verb", "open or close", "+'opens|opened|open|starts|started|closes|closed|close|ends|ended'")
rule(
    "clause",
    "the show opens with",
    "'the' WORD opening_verb 'with' noun",
    lambda s, noun, verb, who: (said := _opening(s, verb, noun)) and stated(s, who, said),
)
rule(
    "verbal",
    "never goes near",
    "-helper? 'never' verb 'near|anywhere_near' choice",
    lambda s, verb, item: None if s.axes.is_placed else Denial(says(item, verbs=(verb,))),
)
rule("verbal", "refuses to", "'refused|refuses|declined|declines' 'to' doing", negated)
rule("verbal", "never once", "-helper? 'never_once|never_so_much_as|not_once|never_ever' doing", negated)
rule(
    "predicate",
    "and also placed",
    "predicate ',' relation",
    lambda s, said, r: _but(s, said, (r,)) if isinstance(said, Saying) and r.ground is not None else None,
)
rule(
    "doing",
    "sit together",
    "+'sit|sits|sat|sitting|seated|stand|stood|standing|parked|placed|kept' 'together'",
    lambda s, verb: says(beside(s, None), verbs=(s.vocabulary.stem(verb),)),
)
rule(
    "predicate",
    "and not something else",
    "predicate ',|but|,_but|and|,_and' +'not|never' chat",
    lambda s, said, word, _: Group("and", (said, Manner("aside", word))),
)
rule(
    "verbal",
    "knows something else",
    "+'knows_that|knew_that' -chatter",
    lambda s, word: Manner("aside", word),
)
rule(
    "verbal",
    "not after its verb",
    "verb -NOT parts",
    lambda s, verb, parts: Denial(Saying((verb,), parts)) if verb in s.stems("placing") else None,
)
rule(
    "doing",
    "claim a thing",
    "'claimed' choice",
    lambda s, item: says(item, verbs=(s.vocabulary.stem("claim"),)),
)
rule(
    "predicate",
    "with so many between",
    "predicate ',' 'with' amount -head? 'between|in_between|between_them'",
    lambda s, said, amount: modifiers.spaced(said, amount),
)
rule(
    "verbal",
    "has no such thing with",
    "verb 'no' nominal PREP choice",
    lambda s, verb, who, word, item: None if who.values else Denial(says(Object(item, word), verbs=(verb,))),
)
