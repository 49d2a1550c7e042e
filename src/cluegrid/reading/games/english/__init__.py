"""The rules of English games. Their words are in language/en/games.toml, and their examples in the tests."""

from cluegrid.reading.games.english import (
    nouns,
    options,
    predicates,
    questions,
    relations,
    sentences,
    setting,
    speech,
)
from cluegrid.reading.parsing.rules import Grammar

GRAMMAR = Grammar(
    rule
    for module in (nouns, relations, predicates, sentences, speech, setting, questions, options)
    for rule in module.rule.all
)
