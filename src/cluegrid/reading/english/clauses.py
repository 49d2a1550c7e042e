"""A subject with its predicate, in any order, and the clauses that count."""

from dataclasses import replace

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import connectives, statements
from cluegrid.reading.semantics.connectives import likewise
from cluegrid.reading.semantics.entities import pronoun
from cluegrid.reading.semantics.parts import (
    Amount,
    Claim,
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
from cluegrid.reading.semantics.phrases import LAST, placed, says
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import count_claim, one_each, stated

rule = Rules()
NOBODY = Amount((0,))


def _with(part: Part, predicate: Part) -> Part | None:
    """A predicate with a part that stood before the subject."""
    if isinstance(predicate, Denial):
        inner = _with(part, predicate.predicate)
        return inner and Denial(inner)
    return replace(predicate, parts=(*predicate.parts, part)) if isinstance(predicate, Saying) else None


def _fronted(scene: Scene, part: Part, subject: Who | Group, predicate: Part) -> Claim | None:
    whole = _with(part, predicate)
    return None if whole is None else stated(scene, subject, whole)


def _so_many(scene: Scene, amount: Amount, head: Who | None, predicate: Part) -> Claim | None:
    noun = head or Who(words=(amount.unit,), person=True)
    is_counted = amount.unit not in scene.vocabulary.units and amount.form == "cardinal"
    return count_claim(scene, replace(amount, unit=""), noun, predicate) if is_counted else None


def _all_of_them(scene: Scene, count: int, group: Group) -> Claim | None:
    """ "The four people are A, B, C and D"."""
    return (
        stated(scene, group, says(Manner("different")))
        if count == len(group.members) and group.kind == "and"
        else None
    )


def _from_an_end(scene: Scene, sense: Sense, subject: Who, predicate: Part) -> Claim | None:
    """ "Counting from the right, Ann is first"."""
    parts = predicate.parts if isinstance(predicate, Saying) else ()
    rank = parts[0].who if parts and isinstance(parts[0], Object) else parts[0] if parts else None
    if (
        len(parts) != 1
        or not isinstance(rank, Rank)
        or rank.sense.dimension != "order"
        or rank.sense.sign > 0
    ):
        return None
    return stated(scene, subject, says(replace(rank, sense=sense)))


def _brought_in(scene: Scene, who: Who) -> Claim | None:
    """ "That leaves Ann, who …"."""
    return stated(scene, who, says()) if who.values and who.given else None


rule("clause", "subject and predicate", "subject predicate", stated)
rule(
    "clause",
    "each of them",
    "subject 'both|each|all' predicate",
    lambda s, group, p: stated(s, group, _with(Manner("each"), p) or p) if isinstance(group, Group) else None,
)
rule(
    "clause",
    "are both",
    "group -BE 'both|each' parts",
    lambda s, group, parts: stated(s, group, Saying((), (*parts, Manner("each")))),
)
rule(
    "clause",
    "are not both",
    "group -BE -NOT 'both|all' parts",
    lambda s, group, parts: stated(s, Group("not all", group.members), Saying((), parts)),
)
rule(
    "clause",
    "do not both",
    "group -helper -NOT 'both|all' doing",
    lambda s, group, p: stated(s, Group("not all", group.members), p),
)
rule(
    "clause",
    "a place as subject",
    "numbered predicate",
    lambda s, place, p: (who := placed(s, place, None)) and stated(s, who, p),
)
rule(
    "clause",
    "a measure as subject",
    "measure predicate",
    lambda s, m, p: (
        stated(s, who, p)
        if (m.amount.unit or m.amount.form != "cardinal") and (who := placed(s, m, None))
        else None
    ),
)
rule("clause", "place first", "adjunct ','? -BE subject", lambda s, part, who: stated(s, who, says(part)))
rule(
    "clause",
    "place first, with a verb",
    "adjunct ','? verb subject",
    lambda s, part, verb, who: stated(s, who, says(part, verbs=(verb,))),
)
rule(
    "clause",
    "place first, there is",
    "adjunct ','? 'there' -BE subject",
    lambda s, part, who: stated(s, who, says(part)),
)
rule("clause", "adjunct first", "adjunct ','? subject predicate", _fronted)
rule("clause", "counting from an end", "'counting_from_the|from_the' origin ',' noun predicate", _from_an_end)
rule("clause", "there is", "'there' -BE subject adjunct", lambda s, who, part: stated(s, who, says(part)))
rule(
    "clause",
    "there is none",
    "'there' -BE 'no' nominal adjunct",
    lambda s, who, part: (
        stated(s, who, Denial(says(part))) if who.values else count_claim(s, NOBODY, who, says(part))
    ),
)
rule(
    "clause",
    "there are so many",
    "'there' -BE amount head? -DONE? relation",
    lambda s, amount, head, r: _so_many(s, amount, head, says(r)),
)
rule(
    "clause",
    "there is one",
    "'there' -BE 'a' PLACE relation",
    lambda s, word, r: _so_many(s, Amount((1,), word), None, says(r)) if r.kind == "between" else None,
)
rule("clause", "so many do", "amount head? predicate", _so_many)
rule(
    "clause",
    "so many separate",
    "amount head? 'separate|separates' group",
    lambda s, amount, _, group: stated(s, group, says(Relation("gap", LAST, None, amount))),
)
rule(
    "clause",
    "so many between",
    "'between' group ','? 'there'? -BE amount head?",
    lambda s, group, amount, _: stated(s, group, says(Relation("gap", LAST, None, amount))),
)
rule(
    "clause", "nobody", "'nobody|no_one' predicate", lambda s, p: count_claim(s, NOBODY, Who(person=True), p)
)
rule(
    "clause",
    "no such one",
    "'no' head predicate",
    lambda s, who, p: stated(s, who, Denial(p)) if who.values else count_claim(s, NOBODY, who, p),
)
rule(
    "clause",
    "neither neighbour",
    "'neither_of|none_of' simple predicate",
    lambda s, who, p: count_claim(s, NOBODY, who, p) if who.tests and not who.values else None,
)
rule("clause", "it was Ann who", "'it' -BE subject 'who|that' predicate", stated)
rule(
    "clause",
    "it was not Ann who",
    "'it' -BE -NOT subject 'who|that' predicate",
    lambda s, who, p: stated(s, who, Denial(p)),
)
rule("clause", "they are all", "'the' NUM -nominal? -BE group", _all_of_them)
rule(
    "clause",
    "one and the other",
    "among 'one' predicate ',|;'? 'and|while|but'? 'the_other|the_other_one|one' predicate",
    one_each,
)
rule(
    "clause",
    "one of them and the other",
    "'one_of' group predicate ',|;'? 'and|while'? 'the_other|the_other_one' predicate",
    one_each,
)
rule(
    "clause",
    "one and the other, with no verb",
    "among 'one' predicate ','? 'and' 'the_other' parts",
    lambda s, group, p, parts: (
        one_each(s, group, p, replace(p, parts=parts)) if isinstance(p, Saying) else None
    ),
)
rule(
    "clause",
    "one of three each",
    "among 'one' predicate ',' 'one|another' predicate ','? 'and' 'one|the_other|the_third' predicate",
    one_each,
)
rule(
    "clause",
    "exactly one among",
    "among 'exactly|only|just'? 'one' predicate",
    lambda s, group, p: stated(s, Group("one", group.members), p),
)
rule(
    "clause",
    "neither among",
    "among 'neither' predicate",
    lambda s, group, p: stated(s, Group("neither", group.members), p),
)
rule("clause", "the younger among", "among 'the' MORE 'one'? predicate", statements.extreme)
rule(
    "clause",
    "the younger of",
    "'the' MORE 'of' group predicate",
    lambda s, sense, group, p: statements.extreme(s, group, sense, p),
)
rule(
    "clause",
    "the oldest among",
    "among noun -BE 'the' degree",
    lambda s, group, who, sense: statements.extreme(s, group, sense, None, who),
)
rule(
    "clause",
    "one of two and the other",
    "several predicate ','? 'and' 'the_other|the_other_one|the_other_of_the_two' predicate",
    lambda s, group, a, b: one_each(s, Group("and", group.members), a, b) if group.kind == "either" else None,
)
rule("clause", "unlike", "'unlike' subject ',' clause", connectives.contrast)
rule(
    "clause",
    "like",
    "'like' subject ',' clause",
    lambda s, who, claim: likewise(s, claim, who, isinstance(claim.predicate, Denial)),
)
rule(
    "clause",
    "that is",
    "'that' -BE -NOT simple",
    lambda s, who: stated(s, pronoun(s, "thing"), Denial(says(who))),
)
rule("clause", "it was there that", "'it' -BE adjunct 'that' subject predicate", _fronted)
rule(
    "clause",
    "an aside first",
    "phrase -FINITE chat ','? 'and|but' -FINITE verbal",
    lambda s, who, word, said: None if who.is_idle else connectives.with_aside(s, stated(s, who, said), word),
)
rule(
    "clause",
    "chatter first",
    "quiet ',|—' clause",
    lambda s, word, claim: connectives.with_aside(s, claim, word),
)

rule("among", "of these", "'of|between|out_of|among' group ','?")

rule("degree", "comparative", "MORE")
rule("degree", "superlative", "MOST")
rule(
    "clause",
    "that leaves",
    "'that_leaves|this_leaves|which_leaves|there_is|there_was|finally' phrase",
    _brought_in,
)
rule(
    "denial",
    "nor is it",
    "'nor|neither' -BE subject parts",
    lambda s, who, parts: stated(s, who, Denial(Saying((), parts))),
)
rule(
    "denial",
    "nor does he",
    "'nor|neither' -helper subject doing",
    lambda s, who, said: stated(s, who, Denial(said)),
)
rule(
    "clause",
    "so many separate one from another",
    "amount head? 'separate|separates|separated' noun 'from' noun",
    lambda s, amount, _, a, b: stated(s, a, says(Relation("gap", LAST, b, amount))),
)
rule(
    "clause",
    "a setting first",
    "-PREP quiet subject predicate",
    lambda s, word, who, said: (
        connectives.with_aside(s, stated(s, who, said), word)
        if isinstance(who, Group) or who.values
        else None
    ),
)
rule(
    "clause",
    "only a remark",
    "phrase -FINITE chat",
    lambda s, who, word: (claim := _brought_in(s, who)) and connectives.with_aside(s, claim, word),
)
rule(
    "clause",
    "it was not this one but that",
    "'it' -BE -NOT subject 'who|that' predicate ';|,|:|—' 'it' -BE subject",
    lambda s, a, said, b: connectives.both(s, stated(s, a, Denial(said)), stated(s, b, said)),
)
rule(
    "clause",
    "all in order",
    "'from' 'the'? ordering ','? 'they_are|they_were|the_order_is|the_order_was|:' ':'? group",
    statements.in_order,
)
rule(
    "clause",
    "as many on two sides",
    "factor? 'as_many' -counted? -verb_or_be toward 'as' 'there'? -verb_or_be? toward",
    lambda s, factor, a, b: statements.as_many(s, factor or 1, a, b),
)
rule("verb_or_be", "a verb of place", "VERB")
rule("verb_or_be", "a copula", "BE")
