"""How one entity stands to another."""

from dataclasses import replace
from fractions import Fraction

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics.parts import HIS, Amount, Group, Relation, Sense, Who
from cluegrid.reading.semantics.phrases import (
    LAST,
    beside,
    beyond,
    bound,
    by_amount,
    neighbourly,
    placed,
    reaching,
    same_in,
    with_words,
)
from cluegrid.reading.semantics.predicates import described
from cluegrid.reading.semantics.scene import Scene

rule = Rules()
AMOUNT = Sense("amount", 1)


def _than(
    scene: Scene, sense: Sense, words: tuple[str, ...] | None, ground: Who | Group | Amount
) -> Relation:
    return beyond(with_words(sense, *(words or ())), ground)


def _times(scene: Scene, factor: Fraction, sense: Sense, ground: Who) -> Relation:
    return Relation("times", sense, ground, Amount((factor,)))


def _apart(amount: Amount | None, ground: Who | Group | None) -> Relation | None:
    return (
        None
        if amount is None
        else Relation("apart", Sense("order" if amount.unit else "", 1), ground, amount)
    )


def _somewhere(relation: Relation) -> Relation:
    return replace(relation, reach="somewhere")


def is_a_cover(scene: Scene, ground: Who | Group) -> bool:
    """Where nothing is stacked or ranked, what is under a cup is in its row."""
    is_stacked = scene.setting.is_upright or scene.setting.is_ranking or scene.axes.listed
    return not is_stacked and len(scene.listings) > 1 and not (isinstance(ground, Who) and ground.person)


def _by_some_amount(scene: Scene, words: tuple[str, ...], relation: Relation) -> Relation | None:
    named = words if relation.sense.dimension == "amount" else ()  # in "years older", older says which
    return reaching(scene, "somewhere", replace(relation, sense=with_words(relation.sense, *named)))


rule("ground", "one ground", "subject")
rule(
    "ground",
    "an occasion",
    "'he|she|they|we' doing",
    lambda s, said: None if (who := described(s, Who(), said)) is None or not who.values else who,
)
rule(
    "ground", "the thing's occasion", "'the' VALUE -BE DONE", lambda s, who, verb: None if who.person else who
)
rule("compared", "a thing compared", "ground")
rule("compared", "with its verb", "ground -auxiliary")
rule("compared", "after its verb", "'does|did|do|is|was' ground")
rule("compared", "a number", "quantity")
rule("auxiliary", "auxiliary", "+'is|are|was|were|do|does|did|has|have|had|will'")

rule("toward", "before or above", "BEYOND ground -auxiliary?", lambda s, sense, ground: beyond(sense, ground))
rule("toward", "before a time", "BEYOND quantity", lambda s, sense, ground: beyond(sense, ground))
rule(
    "toward",
    "on top of",
    "'on_top_of' ground",
    lambda s, ground: beyond(Sense("level", 1), ground, "directly"),
)
rule(
    "toward",
    "left of",
    "'to_the|on_the|to|at_the'? SIDE 'side'? 'of' ground",
    lambda s, sense, ground: beyond(sense, ground),
)
rule(
    "toward",
    "immediate left of",
    "'to_the|on_the' 'immediate|direct' SIDE 'of' ground",
    lambda s, sense, ground: beyond(sense, ground, "directly"),
)
rule(
    "toward",
    "on Ann's left",
    "'to|on|at' possessor +'immediate|direct'? SIDE 'side'?",
    lambda s, who, direct, sense: beyond(sense, who, direct and "directly"),
)
rule("toward", "more than", "MORE counted? 'than' compared", _than)
rule(
    "toward",
    "more of something than",
    "MORE counted? -PREP simple 'than' compared",
    lambda s, *parts: _in_respect(s, *parts),
)
rule(
    "toward",
    "more so than",
    "+'more|less' PLAIN 'than' compared",
    lambda s, word, sense, ground: beyond(
        replace(sense, sign=sense.sign * (1 if word == "more" else -1)), ground
    ),
)
rule(
    "toward",
    "either way",
    "BEYOND 'or' -DIRECT? BEYOND ground",
    lambda s, a, b, ground: (
        Relation("apart", a, ground) if (a.dimension, a.sign) == (b.dimension, -b.sign) else None
    ),
)
rule("possessor", "Ann's", "simple ''s'")
rule("possessor", "her", "owner")

rule(
    "relation", "plain relation", "toward", lambda s, relation: None if relation.kind == "apart" else relation
)
rule("relation", "directly", "-DIRECT toward", lambda s, relation: reaching(s, "directly", relation))
rule(
    "relation",
    "somewhere",
    "-LOOSE toward",
    lambda s, relation: None if relation.kind == "apart" else reaching(s, "somewhere", relation),
)
rule("relation", "by an amount", "amount toward", by_amount)
rule(
    "relation",
    "an amount of something",
    "amount 'of'? counted toward",
    lambda s, amount, words, r: (
        by_amount(s, amount, replace(r, sense=with_words(r.sense, *words))) if amount.unit else None
    ),
)
rule(
    "relation",
    "an amount after",
    "toward 'by' amount",
    lambda s, relation, amount: by_amount(s, amount, relation),
)
rule("relation", "a place along", "'a' PLACE toward", lambda s, word, r: by_amount(s, Amount((1,), word), r))
rule(
    "relation",
    "the day after",
    "'the' UNIT -DIRECT? toward",
    lambda s, unit, r: by_amount(s, Amount((1,), unit), r) if r.sense.dimension == "time" else None,
)
rule(
    "relation",
    "second to the left",
    "ORD toward",
    lambda s, n, r: by_amount(s, Amount((n,)), r) if r.sense.dimension in ("side", "turn") else None,
)
rule("relation", "a greater something", "'a|an' -LOOSE? MORE counted 'than' compared", _than)
rule(
    "relation",
    "a greater something by an amount",
    "'a|an' amount MORE counted 'than' compared",
    lambda s, amount, *rest: by_amount(s, amount, _than(s, *rest)),
)
rule("relation", "next to", "-DIRECT? -NEXT ground", beside)
rule("relation", "next to each other", "-DIRECT? -TOGETHER", lambda s: beside(s, None))
rule("relation", "neighbours", "-NEIGHBOUR", neighbourly)
rule(
    "relation",
    "in adjacent places",
    "'adjacent|neighboring|neighbouring|consecutive|adjoining' counted",
    lambda s, words: Relation("next", with_words(LAST, *words)),
)
rule(
    "relation",
    "so far from",
    "amount 'from|away_from|apart_from|along_from|down_from' ground",
    lambda s, amount, ground: _apart(amount, ground),
)
rule(
    "relation",
    "so far apart",
    "amount 'apart|from_each_other|away_from_each_other'",
    lambda s, amount: _apart(amount, None),
)
rule(
    "relation",
    "within",
    "'within' quantity 'of' ground",
    lambda s, amount, ground: _apart(bound(amount, "<="), ground),
)
rule(
    "relation",
    "separated by",
    "'separated' 'from' ground 'by' amount",
    lambda s, ground, amount: Relation("gap", LAST, ground, amount),
)
rule("relation", "separated", "'separated_by' amount", lambda s, amount: Relation("gap", LAST, None, amount))
rule(
    "relation",
    "opposite",
    "-DIRECT? 'opposite|opposite_to|across_from|facing|across_the_table_from' ground",
    lambda s, ground: Relation("opposite", LAST, ground),
)
rule(
    "relation",
    "opposite each other",
    "-DIRECT? 'opposite_each_other|opposite_one_another|across_from_each_other|facing_each_other'",
    lambda s: Relation("opposite", LAST),
)
rule("relation", "between", "amid")
rule(
    "relation",
    "directly between",
    "'directly|immediately|right|sandwiched' amid",
    lambda s, r: replace(r, reach="directly"),
)
rule(
    "relation",
    "halfway between",
    "'halfway|midway|exactly_halfway' amid",
    lambda s, r: replace(r, reach="midway"),
)
rule("relation", "somewhere between", "-LOOSE amid", lambda s, r: _somewhere(r))
rule(
    "relation",
    "as old as",
    "'as|so' PLAIN counted? 'as' compared",
    lambda s, sense, words, ground: Relation("as", with_words(sense, *(words or ())), ground),
)
rule(
    "relation",
    "twice as old as",
    "factor 'as' PLAIN counted? 'as' compared",
    lambda s, factor, sense, words, ground: _times(s, factor, with_words(sense, *(words or ())), ground),
)
rule(
    "relation",
    "twice the price of",
    "factor 'the' counted 'of' ground",
    lambda s, factor, words, ground: _times(s, factor, with_words(AMOUNT, *words), ground),
)
rule(
    "relation",
    "twice Ann's",
    "factor simple",
    lambda s, factor, who: _times(s, factor, with_words(AMOUNT, *who.words), who) if who.owned else None,
)
rule(
    "relation",
    "twice that of",
    "factor 'that_of|what' compared",
    lambda s, factor, who: _times(s, factor, AMOUNT, who),
)
rule(
    "relation",
    "not necessarily directly",
    "relation ','? 'though|but|although'? 'not_necessarily' vicinity",
    lambda s, r, _: _somewhere(r) if r.kind in ("beyond", "between") and not r.amount else None,
)
rule(
    "relation",
    "restated side",
    "relation ',' 'on|to' -OWN SIDE",
    lambda s, r, sense: r if r.sense == sense else None,
)
rule(
    "relation",
    "the same as",
    "-PREP? 'the_same' counted 'as' compared",
    lambda s, words, ground: same_in(s, words, ground),
)
rule("relation", "the same", "-PREP? 'the_same' counted", lambda s, words: same_in(s, words, None))
rule(
    "relation",
    "no more than",
    "'no' MORE counted? 'than' compared",
    lambda s, sense, words, ground: Relation(
        "as", with_words(replace(sense, sign=-sense.sign), *(words or ())), ground
    ),
)
rule(
    "relation",
    "the next place along",
    "'in_the|the' 'next|very_next' counted toward",
    lambda s, words, r: by_amount(s, Amount((1,), words[-1]), r),
)
rule(
    "relation",
    "by some amount",
    "'an_unknown_number_of|some_number_of|a_number_of|an_unknown_amount_of|many|several|a_few' "
    "counted toward",
    _by_some_amount,
)
rule(
    "relation",
    "somewhere in something",
    "-LOOSE 'in_the' -counted toward",
    lambda s, r: reaching(s, "somewhere", r),
)
rule(
    "relation",
    "either way from each other",
    "-DIRECT BEYOND 'or' BEYOND 'each_other|one_another'",
    lambda s, a, b: Relation("next", a) if (a.dimension, a.sign) == (b.dimension, -b.sign) else None,
)
rule("amid", "amid", "'between|in_between' group", lambda s, group: Relation("between", LAST, group))
rule(
    "amid", "in that order", "amid ','? 'in_that_order|in_this_order'", lambda s, r: replace(r, in_order=True)
)
rule(
    "amid",
    "in either order",
    "amid ','? 'in_some_order|in_either_order|in_any_order|not_necessarily_in_that_order'",
)
rule(
    "vicinity",
    "closely",
    "+'directly|immediately|adjacent|next_door|next_to_it|next_to_him|next_to_her|next_to_them|directly_so|"
    "next_to_either|next_to_either_of_them'",
)
rule("factor", "twice", "'twice|double'", lambda s: 2)
rule("factor", "half", "'half|half_of'", lambda s: Fraction(1, 2))
rule("factor", "so many times", "NUM 'times'")
rule("factor", "exactly twice", "'exactly' factor")


def _in_respect(
    scene: Scene, sense: Sense, words: tuple[str, ...] | None, thing: Who, ground: Who | Group | Amount
) -> Relation | None:
    """ "Later in the week than", "more for her pumpkin than"."""
    is_idle = thing.is_idle or thing.values == (HIS,)
    return _than(scene, sense, (*(words or ()), *thing.words), ground) if is_idle else None


rule(
    "toward",
    "under",
    "-UNDER ground",
    lambda s, ground: None if is_a_cover(s, ground) else beyond(Sense("level", -1), ground),
)
rule(
    "toward",
    "above a numbered place",
    "BEYOND numbered",
    lambda s, sense, place: (who := placed(s, place, None)) and beyond(sense, who),
)
rule(
    "relation",
    "directly either way",
    "'either' -DIRECT toward",
    lambda s, r: reaching(s, "directly", r) if r.kind == "apart" else None,
)
rule(
    "relation",
    "as soon as another is done",
    "'as_soon_as' noun 'is_done|is_over|is_finished|finishes|ends|has_finished|finished|ended'",
    lambda s, who: beyond(Sense("time", 1), who, "directly"),
)
