"""Verbs, with what follows them, their auxiliaries and their denials."""

import re

from cluegrid.reading.games import builders as make
from cluegrid.reading.games.builders import constant
from cluegrid.reading.games.logic import NONE, ONE, SOME
from cluegrid.reading.games.meanings import Alike, Ditto, Does, Honest, Link, Not, Some
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule("tail", "parts", "parts")
rule("tail", "a manner", "manner")
rule("tail", "an aside", "aside")
rule("tail", "an adjunct after a comma", "',' adjunct")

rule("deed", "a verb", "WORD", make.idle)
rule("deed", "have", "-HAVE", make.idle)
rule(
    "deed",
    "a verb of order",
    "DIRECT? VERSUS ground",
    lambda game, direct, sense, ground: Does(
        (), (make.grounded(game, make.along(game, sense, direct and ONE), ground),)
    ),
)
rule("deed", "more of a deed", "deed tail", make.followed)
rule("state", "a participle or an adjective", "WORD", make.idle)
rule("state", "a complement", "parts", lambda game, part: make.saying(part))
rule("state", "a place in the setting", "-PREP? thing", lambda game, words: Does(words))
rule("state", "together", "manner")
rule("state", "more of a state", "state tail", make.followed)
rule("participle", "a past participle", "DONE", make.idle)
rule("participle", "more of a participle", "participle tail", make.followed)
rule("gapped", "a verb that lacks its object", "-FILLER? WORD", make.idle)
rule("gapped", "have that lacks its object", "-HAVE", make.idle)
rule("gapped", "a verb that lacks an adjunct's noun", "-BE? WORD? -PREP", make.idle)
rule("gapped", "a denied verb that lacks its object", "-DO -NOT gapped", make.negated)
rule("gapped", "a modal verb that lacks its object", "MODAL gapped", make.modal)

rule("plain", "a deed", "-DO? deed")
rule("plain", "a state", "-BE -FILLER? 'being|to_be'? state")
rule("plain", "a denied deed", "-DO -NOT -FILLER? deed", make.negated)
rule("plain", "a denied state", "-BE -FILLER? -NOT -FILLER? state", make.negated)
rule("plain", "never", "-NOT plain", make.negated)
rule("plain", "the perfect", "-HAVE 'been' state")
rule("plain", "a filler first", "-FILLER plain")
rule("plain", "the future", "'will|is_to|are_to' plain")
rule("plain", "a modal verb", "MODAL plain", make.modal)
rule(
    "plain",
    "the same again",
    "'is|are|was|were|does|do|did|will|must|must_be|will_be' -FILLER? -PAUSE",
    constant(Ditto()),
)
rule("plain", "the opposite", "'is|are|was|were|does|do|did|will' -NOT 'be'? -PAUSE", constant(Not(Ditto())))
rule("plain", "tells the truth", "-BE? TELLS", lambda game, verdict: Honest(verdict == "true"))
rule(
    "plain",
    "does not tell the truth",
    "'is|are|was|were|am|does|do|did' -NOT TELLS",
    lambda game, verdict: Honest(verdict != "true"),
)
rule("predicate", "one predicate", "plain")
rule("predicate", "two predicates", "plain ','? 'and|but' plain", make.joined(None))
rule("predicate", "either predicate", "'either'? plain ','? 'or|or_else' plain", make.joined(SOME))
rule("predicate", "neither predicate", "'neither' plain ','? 'nor' plain", make.joined(NONE))

rule(
    "plain",
    "could both",
    "MODAL 'both|all' plain",
    lambda game, modality, plain: None if modality == "cannot" else make.modal(game, modality, plain),
)
rule(
    "plain",
    "could together",
    "MODAL 'together' plain",
    lambda game, modality, plain: (
        (joint := make.led_by(game, Does(manner="together"), plain)) and make.modal(game, modality, joint)
    ),
)
rule("plain", "only, before its verb", "'only' deed", make.only_so)
rule("state", "off", "'off' -idle?", constant(Does((), (Not(Does()),))))
rule("state", "on", "'on' -PAUSE", constant(Does()))
rule(
    "state",
    "of a class",
    "KIND",
    lambda game, kind: Does((), (Link(Some("a", kind)),)) if kind.subset and not kind.is_plural else None,
)
rule("state", "left out", "'left_out|left_off|left_out_of' -thing?", constant(Does((), (Not(Does()),))))
rule(
    "deed",
    "stays home",
    "'stay_home|stays_home|stay_behind|stays_behind'",
    constant(Does((), (Not(Does()),))),
)
rule(
    "plain",
    "is certain to",
    "-BE 'certain_to|sure_to|bound_to' plain",
    lambda game, plain: make.modal(game, "must", plain),
)
rule(
    "plain",
    "is definitely",
    "-BE 'definitely|certainly|necessarily' state",
    lambda game, state: make.modal(game, "must", state),
)
rule("state", "left to", "'left' 'to' term", lambda game, term: Does((), (Link(term),)))
rule("deed", "left, the verb", "'left' thing", make.idle)
rule(
    "deed",
    "a value that is a deed",
    "MEMBER",
    lambda game, member: Does((), (Link(member),)) if re.match(r"\w+ing \w", member.name) else None,
)
rule(
    "plain",
    "both or neither",
    "-BE 'either_both' state 'or_both' state",
    lambda game, a, b: (
        Alike(None, None, SOME, a.words) if not game.ties and b == Does((), (Not(Does()),)) else None
    ),
)
rule(
    "plain",
    "definitely does",
    "'definitely|certainly' plain",
    lambda game, plain: make.modal(game, "must", plain),
)
