"""The rules of English. Their words are in language/en/grammar.toml, and their examples in the tests."""

from cluegrid.reading.english import (
    clauses,
    complements,
    nouns,
    numbers,
    predicates,
    questions,
    relations,
    sentences,
    speech,
)
from cluegrid.reading.english.open_words import OpenWords as OpenWords
from cluegrid.reading.parsing.rules import Grammar

GRAMMAR = Grammar(
    rule
    for module in (nouns, numbers, relations, complements, predicates, clauses, sentences, questions, speech)
    for rule in module.rule.all
)
