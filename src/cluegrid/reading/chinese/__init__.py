"""The rules of Chinese. Their words are in language/zh/grammar.toml, and their examples in the tests."""

from cluegrid.reading.chinese import (
    clauses,
    comparisons,
    nouns,
    numbers,
    predicates,
    questions,
    relations,
    sentences,
    speech,
)
from cluegrid.reading.chinese.open_words import OpenWords as OpenWords
from cluegrid.reading.parsing.rules import Grammar

GRAMMAR = Grammar(
    rule
    for module in (nouns, numbers, relations, comparisons, predicates, clauses, sentences, questions, speech)
    for rule in module.rule.all
)
