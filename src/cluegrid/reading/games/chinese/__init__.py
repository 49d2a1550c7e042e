"""The rules of Chinese games. Their words are in language/zh/games.toml, and their examples in the tests."""

from cluegrid.reading.games.chinese import nouns, predicates, questions, sentences, setting, speech
from cluegrid.reading.parsing.rules import Grammar

GRAMMAR = Grammar(
    rule for module in (nouns, predicates, sentences, speech, setting, questions) for rule in module.rule.all
)
