"""Questions and their options."""

from cluegrid.reading.parsing.rules import Rules
from cluegrid.reading.semantics import questions
from cluegrid.reading.semantics.phrases import says
from cluegrid.reading.semantics.questions import Query, Wanted, in_mode, wanted_as_object, wanted_as_subject

rule = Rules()

rule("wanted", "who", "'who|whom'", lambda s: Wanted("person"))
rule("wanted", "what", "'what|which|which_one'", lambda s: Wanted("thing"))
rule(
    "wanted",
    "which thing",
    "'what|which|what_kind_of|what_type_of|which_kind_of' nominal",
    lambda s, who: None if who.values else Wanted("person" if who.person else "thing", who.words),
)
rule(
    "wanted",
    "which of them",
    "'which_of|which_one_of|who_of|who_among' 'the|these|the_following'? -NUM? nominal?",
    lambda s, who: Wanted("thing", who.words) if who and not who.person else Wanted("person"),
)
rule("wanted", "which of us", "'which_of_them|which_one_of_them'", lambda s: Wanted("person"))
rule("wanted", "whose", "'whose' -nominal?", lambda s: Wanted("person"))
rule("wanted", "where", "'where'", lambda s: Wanted("place"))
rule("wanted", "when", "'when'", lambda s: Wanted("time"))
rule(
    "wanted", "how old", "'how' PLAIN counted?", lambda s, sense, words: Wanted(sense.dimension, words or ())
)
rule(
    "wanted",
    "which one's",
    "'which|what' nominal ''s' -nominal",
    lambda s, who: None if who.values else Wanted("thing", who.words),
)

rule("asked", "subject asked", "wanted predicate", wanted_as_subject)
rule("asked", "object asked", "-PREP? wanted -inverted noun doing -PREP?", wanted_as_object)
rule("asked", "object of a participle asked", "-PREP? wanted -BE noun participle -PREP?", wanted_as_object)
rule(
    "asked",
    "complement asked",
    "-PREP? wanted -BE noun -PREP?",
    lambda s, wanted, who: None if wanted.kind == "person" else wanted_as_object(s, wanted, who, says()),
)
rule(
    "asked",
    "could",
    "wanted 'could|can|might' doing",
    lambda s, wanted, p: in_mode(wanted_as_subject(s, wanted, p), "could"),
)
rule("asked", "which statement", "-statement_asked mode", lambda s, mode: Query(mode))
rule(
    "asked",
    "which order",
    "-statement_asked? +'must_be|could_be|can_be|is' 'the|a|an' 'correct|possible|acceptable'? 'order|"
    "ranking|finishing_order' -chat?",
    lambda s, verb: Query("could" if verb[0] == "c" else "must", is_order=True),
)
rule(
    "asked",
    "asked in place",
    "noun verb -PREP? wanted",
    lambda s, who, verb, wanted: wanted_as_object(s, wanted, who, says(verbs=(verb,))),
)
rule(
    "asked",
    "complement asked in place",
    "noun -BE -PREP? wanted",
    lambda s, who, wanted: wanted_as_object(s, wanted, who, says()),
)
rule("inverted", "auxiliary", "+'do|does|did|will|has|have|must'")
rule(
    "statement_asked",
    "which of these",
    "'which|which_one|what' 'of_the_following|of_these|of_the'? +'statement|statements|option|options|"
    "conclusion|conclusions|answer'?",
    lambda s, _: "",
)
rule(
    "mode",
    "must be true",
    "'is_true|is_correct|must_be_true|must_also_be_true|is_definitely_true|is_necessarily_true|is_right|"
    "follows|must_be_correct|is_accurate'",
    lambda s: "must",
)
rule(
    "mode",
    "could be true",
    "'could_be_true|can_be_true|may_be_true|might_be_true|is_possible'",
    lambda s: "could",
)
rule(
    "mode",
    "cannot be true",
    "'cannot_be_true|can_not_be_true|could_not_be_true|must_be_false|is_false|is_not_true|is_impossible|"
    "is_incorrect|is_not_possible'",
    lambda s: "cannot",
)
rule(
    "mode", "could be false", "'could_be_false|can_be_false|is_not_necessarily_true'", lambda s: "must except"
)

rule("query", "plain question", "-lead? asked")
rule(
    "query",
    "with a premise",
    "-lead? 'if|suppose|assuming|given_that' clauses ',' 'then'? asked",
    questions.supposed,
)
rule(
    "query",
    "except",
    "'each_of_the_following|all_of_the_following|any_of_the_following' mode 'except'",
    lambda s, mode: {"must": Query("must except"), "could": Query("could except")}.get(mode),
)
rule(
    "query",
    "choose",
    "'choose|select|pick' 'the' 'correct|true|right' 'statement|option|answer'",
    lambda s: Query(),
)
rule(
    "query",
    "choose what follows",
    "'choose|select|pick' 'the' 'statement|option|answer' 'that|which' mode -chat?",
    lambda s, mode: Query(mode),
)
rule("queries", "one question", "query", lambda s, query: (query,))
rule("queries", "two questions", "queries ','? 'and' query", lambda s, first, query: (*first, query))
rule("lead", "label", "+'question|q|the_question_is|so|now|then|and' ':|,|.'?")
rule(
    "lead",
    "request",
    "+'can_you_work_out|can_you_tell|can_you_figure_out|can_you_say|find_out|work_out|determine|figure_out|"
    "tell_me|find'",
)
rule(
    "lead",
    "by the clues",
    "+'based_on_the_above|given_this|from_this|using_these_clues|according_to_the_clues|based_on_this|"
    "given_these_clues' ','?",
)
rule("question", "question", "queries '?|.|:'? '?'? END", lambda s, queries, _: queries)

rule("option", "a statement", "sentence")
rule("option", "an answer", "choice -stop")
rule("option", "a list", "names -stop")
rule(
    "option",
    "no answer",
    "'cannot_be_determined|it_cannot_be_determined|none_of_the_above|none_of_these|not_enough_information' "
    "-stop",
    lambda s: "otherwise",
)
rule("names", "two names", "simple ',|—|>|<' simple", lambda s, a, b: (a, b))
rule("names", "more names", "names ',|—|>|<|and|,_and' simple", lambda s, names, name: (*names, name))
