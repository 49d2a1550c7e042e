"""Amounts, and places on an axis."""

from dataclasses import replace
from fractions import Fraction

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import phrases
from cluegrid.reading.semantics.parts import Amount, Range, Rank, Sense
from cluegrid.reading.semantics.phrases import (
    FIRST,
    LAST,
    bound,
    first_few,
    number,
    ordinal,
    utmost,
    worded,
    zone,
)
from cluegrid.reading.semantics.scene import Scene

rule = Rules()


def _either_rank(scene: Scene, first: Rank, second: Rank) -> Rank | None:
    is_alike = first.sense.dimension == second.sense.dimension and first.sense.sign == second.sense.sign
    return (
        replace(second, ranks=first.ranks + second.ranks)
        if is_alike and not (first.zone or second.zone)
        else None
    )


def _date(scene: Scene, month: Amount, day: int) -> Range | None:
    """A day that only one of the dates has, whatever its month."""
    return Range(Amount((day,), form="date")) if month.form == "month" else None


def is_adjective(scene: Scene, rank: Rank | Range, words: tuple[str, ...]) -> bool:
    """ "The most cautious" has the most of nothing that is listed."""
    is_vague = isinstance(rank, Rank) and rank.sense.dimension == "amount"
    return (
        is_vague
        and bool(words)
        and not scene.knows(words[:1])
        and not any(words[0] in axis.words for axis in scene.axes.listed)
    )


def is_an_origin(preposition: str, item: object) -> bool:
    """ "From the left" says where counting starts, and is nobody's place."""
    return preposition == "from" and isinstance(item, Rank)


rule("quantity", "number", "NUM", number)
rule("quantity", "number and unit", "NUM unit", number)
rule("quantity", "price", "+'$|£|€|¥' NUM", lambda s, sign, value: number(s, value, sign))
rule("quantity", "one unit", "'a|an' UNIT", lambda s, unit: number(s, 1, unit))
rule(
    "quantity", "half a unit", "'half_a|half_an|a_half' UNIT", lambda s, unit: number(s, Fraction(1, 2), unit)
)
rule(
    "quantity",
    "a quarter of a unit",
    "'a_quarter_of_an' UNIT",
    lambda s, unit: number(s, Fraction(1, 4), unit),
)
rule(
    "quantity",
    "one and a half",
    "'a|an|one' UNIT 'and_a_half'",
    lambda s, unit: number(s, Fraction(3, 2), unit),
)
rule("quantity", "time or day", "FIGURE")
rule(
    "quantity",
    "price for each",
    "+'$|£|€|¥' NUM 'per|/|a' -WORD",
    lambda s, sign, value: number(s, value, sign),
)
rule("unit", "unit of measure", "UNIT")
rule("unit", "counted noun", "WORD")
rule("unit", "counted doers", "AGENT")
rule("unit", "people", "'person|people'", lambda s: "people")
rule("unit", "percent", "+'%|°'")
rule("unit", "rate", "unit 'per|/' -unit")
rule("unit", "qualified unit", "+'square|sq|nautical|fluid|light' '.'? unit", lambda s, _, unit: unit)

rule("amount", "exact amount", "'exactly|precisely|just|only|a_full'? quantity")
rule("amount", "either amount", "'either'? quantity 'or' quantity", phrases.alternatives)
rule(
    "amount",
    "at least",
    "'at_least|no_less_than|no_fewer_than|not_less_than' quantity",
    lambda s, a: bound(a, ">="),
)
rule("amount", "at most", "'at_most|no_more_than|not_more_than|up_to' quantity", lambda s, a: bound(a, "<="))
rule("amount", "more than", "'more_than|over' quantity", lambda s, a: bound(a, ">"))
rule("amount", "less than", "'less_than|fewer_than|under|not_yet' quantity", lambda s, a: bound(a, "<"))
rule("amount", "or more", "NUM 'or_more' unit", lambda s, value, unit: Amount((value,), unit, ">="))

rule("measure", "amount on a scale", "amount -FREE", lambda s, amount: Range(amount))
rule(
    "measure",
    "so old",
    "amount PLAIN",
    lambda s, amount, sense: (
        Range(amount, (), sense.dimension)
        if amount.unit
        and (sense.dimension != "time" or any("duration" in axis.dimensions for axis in s.axes.listed))
        else None
    ),
)
rule("measure", "date", "FIGURE ORD", _date)
rule("measure", "date in digits", "FIGURE NUM", _date)
rule(
    "measure",
    "date with the day first",
    "'the'? ORD 'of'? FIGURE",
    lambda s, day, month: _date(s, month, day),
)
rule(
    "measure",
    "amount of something",
    "amount 'of'? counted -FREE",
    lambda s, amount, words: Range(amount, words) if amount.unit else None,
)
rule(
    "measure",
    "a size",
    "'a|an'? WORD NUM -FREE",
    lambda s, word, n: (
        Range(Amount((n,)), (word,))
        if any(word in axis.words and n in axis.written for axis in s.axes.listed)
        and word not in s.stems("having")
        else None
    ),
)
rule(
    "numbered",
    "numbered place",
    "PLACE 'no|number|#'? amount",
    lambda s, word, amount: None if amount.unit else Range(amount, (word,), "order"),
)
rule(
    "numbered",
    "number",
    "'no|#' amount",
    lambda s, amount: None if amount.unit else Range(amount, (), "order"),
)
rule("numbered", "ground floor", "'ground_floor'", lambda s: Rank(Sense("level", -1, ("floor",)), (1,)))

rule("rank", "ordinal", "ORD", ordinal)
rule("rank", "superlative", "'very'? MOST", utmost)
rule("rank", "second oldest", "ORD MOST", ordinal)
rule("rank", "second to last", "ORD 'to' 'the'? 'last'", lambda s, n: ordinal(s, n, LAST))
rule("rank", "next to last", "'next_to_last|next_to_the_last|penultimate'", lambda s: ordinal(s, 2, LAST))
rule("rank", "runner-up", "'runner_up'", lambda s: ordinal(s, 2, Sense("rank", 1)))
rule("rank", "zone", "ZONE", zone)
rule("rank", "end", "'two'? 'end|outer|outside|corner'", lambda s: zone(s, "ends"))
rule("rank", "first two", "'first' NUM", lambda s, count: first_few(s, FIRST, count))
rule("rank", "last two", "MOST NUM", first_few)
rule("rank", "two youngest", "NUM MOST", lambda s, count, sense: first_few(s, sense, count))
rule("rank", "either rank", "ORD 'or' 'the'? rank", lambda s, n, rank: _either_rank(s, ordinal(s, n), rank))

rule("spot", "rank", "'the|an|a'? rank")
rule(
    "spot",
    "rank of something",
    "'the|an|a' rank counted",
    lambda s, rank, words: None if is_adjective(s, rank, words) else worded(rank, *words),
)
rule(
    "spot",
    "counted from an end",
    "'the'? ORD counted? 'from|counting_from|from_the|counting_from_the' origin 'end|side'?",
    lambda s, n, words, sense: worded(ordinal(s, n, sense), *(words or ())),
)
rule(
    "spot",
    "first on the left",
    "'the'? ORD counted? 'on_the' SIDE",
    lambda s, n, words, sense: worded(ordinal(s, n, sense), *(words or ())),
)
rule(
    "spot",
    "last but one",
    "'the'? MOST counted? 'but' NUM",
    lambda s, sense, words, n: worded(ordinal(s, n + 1, sense), *(words or ())),
)
rule(
    "spot",
    "one end",
    "'one_end|either_end|an_end|one_of_the_ends|one_of_the_two_ends|the_ends|one_end_or_the_other|"
    "either_of_the_ends|either_of_the_two_ends|opposite_ends' counted?",
    lambda s, _: zone(s, "ends"),
)
rule(
    "spot",
    "one of some",
    "'one_of' spot",
    lambda s, rank: rank if isinstance(rank, Rank) and (len(rank.ranks) > 1 or rank.zone) else None,
)
rule("spot", "numbered", "'the'? numbered")
rule("spot", "of the whole", "spot 'of|in|among|out_of' whole", lambda s, spot, _: spot)
rule(
    "spot",
    "first to do",
    "spot 'to' VERB -PARTICLE?",
    lambda s, rank, verb: worded(rank, verb) if isinstance(rank, Rank) else None,
)
rule(
    "spot",
    "a side",
    "'the' origin counted?",
    lambda s, sense, words: None if sense.dimension == "order" else worded(utmost(s, sense), *(words or ())),
)
rule("spot", "rank and place", "rank PLACE", lambda s, rank, word: worded(rank, word))
rule(
    "spot",
    "rank and label",
    "ORD WORD",
    lambda s, n, word: (
        worded(ordinal(s, n), word)
        if any(word in axis.words and "order" in axis.dimensions for axis in s.axes.listed)
        else None
    ),
)
rule("counted", "what is counted", "WORD", lambda s, word: (word,))
rule("counted", "doers counted", "AGENT", lambda s, word: (word,))
rule("counted", "who is counted", "+'one|person|people|number|place'", lambda s, word: (word,))
rule("counted", "more words", "counted WORD", lambda s, words, word: (*words, word))
rule("counted", "a rate", "'per' WORD", lambda s, word: (word,))
rule("counted", "words and a rate", "counted 'per' -WORD")
rule("origin", "a side", "SIDE")
rule("origin", "an edge", "EDGE")
rule(
    "whole",
    "the group",
    "'the|all|all_the' NUM? counted?",
    lambda s, count, _: "" if count in (None, s.size) else None,
)
rule("whole", "them all", "'them|them_all|line|order'", lambda s: "")
rule("ordering", "from one end to the other", "MOST -CHAT? 'to' 'the'? -MOST")
rule(
    "numbered",
    "run of places",
    "PLACE NUM 'to|through|—|-' NUM",
    lambda s, word, low, high: (
        Range(Amount(tuple(range(int(low), int(high) + 1))), (word,), "order")
        if low < high <= s.size
        else None
    ),
)
rule("spot", "place and its rank", "'the' PLACE MOST", lambda s, word, sense: worded(utmost(s, sense), word))
rule(
    "spot",
    "first away",
    "spot 'away|in|out|home|off|back|up' -PAUSE",
    lambda s, rank: rank if isinstance(rank, Rank) else None,
)
rule("ordering", "from one side to the other", "SIDE 'to' -SIDE")
rule("counted", "words and doers", "counted AGENT", lambda s, words, word: (*words, word))
