"""Verbs and what follows them."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import phrases
from cluegrid.reading.semantics.parts import (
    HIS,
    UNUSUAL,
    Amount,
    Denial,
    Group,
    GroupKind,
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
from cluegrid.reading.semantics.phrases import LAST, beside, beyond, followed, negated, pair, says
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene

rule = Rules()
Parts = tuple[Part, ...]


def _verb(scene: Scene, verb: str, parts: Parts | None) -> Saying:
    return Saying((verb,), parts or ())


def _chained(scene: Scene, verb: str, inner: Part) -> Part | None:
    return Saying((verb, *inner.verbs), inner.parts) if isinstance(inner, Saying) else None


def _versus(scene: Scene, sense: Sense, ground: Who | Group) -> Saying:
    """Where nobody is ranked, to beat someone is only to be somebody else."""
    is_ranked = (
        scene.setting.is_ranking
        or len(scene.listings) == 1
        or any(a.dimensions & {"order", "score"} for a in scene.axes.listed)
    )
    return (
        says(beyond(sense, ground))
        if is_ranked or sense.dimension != "rank"
        else says(ground, verbs=("meet",))
    )


def _or_better(scene: Scene, place: Range | Rank, sense: Sense) -> Part | None:
    """ "25 or younger", "house 2 or higher"."""
    if not isinstance(place, Range) or place.amount.bound != "in":
        return None
    return Relation("as", phrases.with_words(sense, *place.words), place.amount)


def _between_numbers(scene: Scene, low: Amount, high: Amount) -> Part:
    low = replace(low, unit=low.unit or high.unit)
    return Group("and", (Range(replace(low, bound=">=")), Range(replace(high, bound="<="))))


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
    if phrases.is_idle(other):
        return Group("and", (predicate, Manner("aside", "not")))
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
    """ "Has Bob on her left"."""
    ground = relation.ground
    if not (isinstance(ground, Who) and ground.values == (HIS,)):
        return None
    return says(replace(relation, sense=replace(relation.sense, sign=-relation.sense.sign), ground=other))


rule("item", "entity", "phrase")
rule("item", "place", "spot")
rule("item", "measure", "measure")
rule("item", "or better", "measure 'or' MORE", _or_better)
rule("item", "place or better", "numbered 'or' MORE", _or_better)
rule(
    "item",
    "none of a thing",
    "'no' nominal",
    lambda s, who: Denial(says(Object(who))) if who.values else Manner("aside"),
)
rule(
    "item",
    "anything but",
    "'anything_but|anyone_but|something_other_than|someone_other_than|far_from' item",
    lambda s, item: Denial(says(item)),
)
rule(
    "item",
    "other than",
    "simple 'other_than' item",
    lambda s, who, item: Denial(says(item)) if who.is_idle else None,
)
rule("choice", "one item", "item")
rule("choice", "items", "items")
rule("choice", "both", "'both' items", phrases.regrouped("and", "and"))
rule("choice", "either", "'either' items", phrases.regrouped("either", "or"))
rule("choice", "neither", "'neither' denied_items")
rule("choice", "one of", "'one_of' items", lambda s, group: Group("or", group.members))
rule("items", "and", "item ','? 'and|&' item", pair("and"))
rule("items", "or", "item ','? 'or' item", pair("or"))
rule("items", "longer list", "item ',' items", phrases.extended)
rule("denied_items", "nor", "item ','? 'nor' item", pair("neither"))
rule("denied_items", "longer denial", "item ',|nor|,_nor' denied_items", phrases.extended)

rule("adjunct", "prepositional", "PREP choice", lambda s, word, item: Object(item, word))
rule("adjunct", "relation", "relation")
rule(
    "adjunct",
    "relation after a preposition",
    "+'in|on|at|for|with|to' relation",
    lambda s, word, r: (
        r
        if r.sense.words
        or (word == "for" and r.sense.dimension == "amount")
        or (r.amount and r.amount.unit in s.vocabulary.units)
        else None
    ),
)
rule("adjunct", "between two numbers", "'between' quantity 'and' quantity", _between_numbers)
rule("adjunct", "adverb", "-FILLER", lambda s: Manner("aside"))
rule("adjunct", "manner", "manner")
rule("adjunct", "manner after a comma", "',|(' manner ',|)'?")
rule("adjunct", "aside in brackets", "'(' chat ')'", lambda s, word: Manner("aside", word))
rule("adjunct", "purpose", "'to' VERB", lambda s, verb: Object(Who(words=(verb,)), "to"))
rule("adjunct", "every day", "'every' WORD", lambda s, word: Manner("aside", word))
rule("adjunct", "there", "'there'", lambda s: Manner("aside"))
rule("manner", "respectively", "'respectively|in_that_order|in_this_order'", lambda s: Manner("respectively"))
rule(
    "manner",
    "in some order",
    "'but|though'? 'in_some_order|in_either_order|in_any_order|in_no_particular_order|"
    "not_necessarily_in_that_order|not_necessarily_respectively|not_necessarily_in_this_order|"
    "one_way_or_the_other|one_way_round_or_the_other|between_them'",
    lambda s: Manner("any order"),
)
rule(
    "manner",
    "reversed",
    "'but'? 'not_in_that_order|in_reverse_order|the_other_way_round'",
    lambda s: Manner("reversed"),
)
rule(
    "manner",
    "in all",
    "'in_all|altogether|in_total|combined|between_them|together'",
    lambda s: Manner("together"),
)
rule(
    "manner",
    "different",
    "'all'? NUM? 'different|distinct|separate' counted?",
    lambda s, count, _: Manner("different", count=count),
)
rule(
    "manner",
    "different people",
    "'all'? NUM? 'different|distinct|separate' -PERSON",
    lambda s, count: Manner("different", count=count),
)

rule("part", "object", "choice")
rule("part", "adjunct", "adjunct")
rule("part", "either part", "'either'? part_alone 'or' part_alone", lambda s, a, b: _mixed("either", a, b))
rule(
    "part",
    "neither part",
    "'neither' part_alone ','? 'nor' part_alone",
    lambda s, a, b: _mixed("neither", a, b),
)
rule(
    "part",
    "neither way",
    "'neither' -DIRECT BEYOND 'nor' -DIRECT BEYOND ground",
    lambda s, a, b, ground: Group("neither", (beyond(a, ground, "directly"), beyond(b, ground, "directly"))),
)
rule("part_alone", "lone object", "item")
rule("part_alone", "lone adjunct", "adjunct")
rule("parts", "first part", "part", lambda s, part: (part,))
rule("parts", "further adjunct", "parts adjunct", lambda s, parts, adjunct: _further(s, parts, adjunct))
rule(
    "parts",
    "object after an adverb",
    "parts choice",
    lambda s, parts, item: (*parts, item) if all(isinstance(p, Manner) for p in parts) else None,
)
rule(
    "parts",
    "place after an object",
    "parts spot",
    lambda s, parts, spot: (
        (*parts, spot)
        if isinstance(last := parts[-1], Who)
        and not any(value in axis.refs for value in last.values for axis in (s.axes.position, *s.axes.listed))
        else None
    ),
)
rule(
    "parts",
    "further participle",
    "parts participle",
    lambda s, parts, said: (*parts, said) if phrases.is_idle(parts[-1]) else None,
)
rule("parts", "second object", "parts -THE head", lambda s, parts, who: _second_object(parts, who))
rule(
    "parts",
    "second object, indefinite",
    "parts -A head",
    lambda s, parts, who: _second_object(parts, phrases.indefinite(s, who)),
)

rule("verb", "verb", "VERB -PARTICLE?")
rule(
    "verb",
    "have or do",
    "+'has|have|had|having|do|does|did|doing|left'",
    lambda s, word: s.vocabulary.stem(word),
)
rule("verb", "take place", "'took_place|takes_place|take_place'", lambda s: s.vocabulary.stem("happen"))
rule("doing", "verb and parts", "verb parts?", _verb)
rule("doing", "chained verbs", "verb 'to' doing", _chained)
rule("doing", "verb and participle", "verb participle", _chained)
rule("doing", "copula", "-BE parts", lambda s, parts: Saying((), parts))
rule("doing", "passive", "-BE -FILLER? participle")
rule(
    "doing",
    "value as a verb",
    "DOES parts?",
    lambda s, who, parts: says(Object(who), *(parts or ()), verbs=(s.vocabulary.stem("do"),)),
)
rule("doing", "verb of order", "VERSUS ground", _versus)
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
rule("doing", "face", "'faces|face|faced' ground", lambda s, ground: says(Relation("opposite", LAST, ground)))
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
rule("doing", "and then", "'then' doing")
rule(
    "doing",
    "to do with",
    "'has|have|had|wants|wanted' 'anything_to_do_with|something_to_do_with' choice",
    lambda s, item: says(item, verbs=(s.vocabulary.stem("have"),)),
)
rule(
    "doing",
    "touch",
    "'touches|touch' ground",
    lambda s, ground: (
        says(beside(s, ground))
        if all(
            isinstance(who, Who) and who.owned
            for who in (ground.members if isinstance(ground, Group) else (ground,))
        )
        else None
    ),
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
    "'has|have|had' 'nothing_to_do_with' choice",
    lambda s, item: Denial(says(item)),
)
rule("verbal", "does not do both", "-helper -NOT 'both' doing 'and' doing", pair("not all"))
rule(
    "verbal",
    "believes something else",
    "+'thinks|thinks_that|believes|knows_that|says|hopes|thought' -chatter",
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
rule("predicate", "or", "verbal ','? 'or' verbal", pair("or"))
rule("predicate", "either", "'either' verbal ','? 'or' verbal", pair("either"))
rule("predicate", "neither", "'neither' doing ','? 'nor' doing", pair("neither"))
rule("predicate", "not only", "'not_only' verbal ','? 'but|but_also' verbal", pair("and"))
rule("predicate", "not both", "predicate ','? 'but_not_both'", lambda s, p: _exclusive(p))
rule(
    "predicate",
    "and not that",
    "predicate ','? 'not|and_not|but_not|rather_than|instead_of|never' part",
    _instead,
)
rule(
    "predicate",
    "but that",
    "verbal ','? 'but|and' adjunct",
    lambda s, first, part: None if isinstance(part, Manner) else _but(s, first, (part,)),
)
rule(
    "predicate",
    "not this but that",
    "verbal ','? 'but' item",
    lambda s, first, item: _but(s, first, (item,)) if isinstance(first, Denial) else None,
)
rule("predicate", "but not directly", "predicate ','? 'but_not|though_not' vicinity", _not_directly)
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
    lambda s, said: _and_touching(s, said),
)
rule(
    "predicate",
    "nor that",
    "verbal ','? 'nor' part",
    lambda s, first, part: (
        Group("and", (first, Denial(Saying(first.predicate.verbs, (part,)))))
        if isinstance(first, Denial) and isinstance(first.predicate, Saying)
        else None
    ),
)
rule("chat", "a word", "CHAT", lambda s, word: word if word[0].isalpha() else None)
rule("chat", "more words", "chat CHAT", lambda s, first, word: None if word in ",;()" else first)


def _mixed(kind: GroupKind, first: Part, second: Part) -> Part | None:
    """Two plain items are a choice already; "in A or B" is too."""
    is_plain = not isinstance(second, Object | Relation) and not isinstance(first, Relation)
    return (
        None
        if is_plain and not (isinstance(first, Object) and kind == "neither")
        else Group(kind, (first, second))
    )


def _exclusive(predicate: Part) -> Part | None:
    if isinstance(predicate, Group):
        return Group("one", predicate.members) if predicate.kind in ("or", "either") else None
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    inner = last and _exclusive(last)
    return (
        replace(predicate, parts=(*predicate.parts[:-1], inner))
        if isinstance(predicate, Saying) and inner
        else None
    )


def _further(scene: Scene, parts: Parts, adjunct: Part) -> Parts | None:
    """In "to the left of Ann" and "second to the left of Ann", the place and what follows it are one."""
    last = parts[-1].who if isinstance(parts[-1], Object) else parts[-1]
    is_of = isinstance(adjunct, Object) and adjunct.preposition == "of"
    is_aside = isinstance(adjunct, Relation) and adjunct.sense.dimension in ("side", "turn")
    return None if isinstance(last, Rank) and (is_of or is_aside) else followed(scene, parts, adjunct)


def _and_touching(scene: Scene, predicate: Part) -> Part | None:
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    if not (isinstance(predicate, Saying) and isinstance(last, Relation)) or last.amount:
        return None
    is_open = last.kind in ("beyond", "between")
    return (
        replace(predicate, parts=(*predicate.parts[:-1], replace(last, reach="directly")))
        if is_open
        else None
    )


def _with_neighbour(scene: Scene, said: Part) -> Part | None:
    who = described(scene, Who(person=True, indefinite=True), said)
    return None if who is None or who.is_idle else says(beside(scene, who))


def _second_object(parts: Parts, who: Who) -> Parts | None:
    """ "Gave Ann the lamp"."""
    first = parts[0].members[0] if isinstance(parts[0], Group) else parts[0]
    is_person = (
        len(parts) == 1 and isinstance(first, Who) and (first.person or (first.is_idle and not who.is_idle))
    )
    return (*parts, replace(who, guesses=(*who.guesses, UNUSUAL))) if is_person and not who.person else None
