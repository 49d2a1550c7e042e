"""Rules, and a grammar's index of them.

A pattern is symbols apart by spaces:
    noun         what the rules with that result give
    VALUE        a span of the lattice with that tag
    'next_to|by' one of these phrases, with _ for a space
    X?           may be absent; the builder then gets None
    -X           the builder doesn't get it; nor does it get a phrase, unless that is written +'…'
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

Edge = tuple[int, Any]
"""Where a span ends, and what it means."""
Lattice = list[dict[str, list[Edge]]]
"""For each word, and for the end, the spans that start there, by tag."""
Builder = Callable[..., Any]
"""Takes the scene and the parts. It returns None, or raises `UnclearError`, where the rule doesn't apply."""


class Rule:
    def __init__(self, result: str, name: str, pattern: str, build: Builder) -> None:
        self.result = result
        self.name = name
        self.pattern = pattern
        self.build = build


def only(scene: object, part: object) -> object:
    return part


class Rules:
    """One module's rules. Calling it adds one."""

    def __init__(self) -> None:
        self.all: list[Rule] = []

    def __call__(self, result: str, name: str, pattern: str, build: Builder = only) -> None:
        self.all.append(Rule(result, name, pattern, build))


class Node:
    """A place in the patterns that share a beginning. An ending says which part each argument is, or -1."""

    def __init__(self) -> None:
        self.tags: dict[str, Node] = {}
        self.results: dict[str, Node] = {}
        self.endings: list[tuple[Rule, list[int]]] = []


class Grammar:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        self.starts: dict[str, Node] = {}
        self.tails: dict[str, Node] = {}  # of the rules that begin with their own result
        self.phrases: dict[str, list[str]] = {}  # by the symbol that stands for them
        for rule in self.rules:
            self._add(rule)
        self.openers = self._openers()

    def _add(self, rule: Rule) -> None:
        symbols = [_parsed(symbol) for symbol in rule.pattern.split()]
        for name, _, _ in symbols:
            if name[0] == "'":
                self.phrases[name] = [phrase.replace("_", " ") for phrase in name[1:-1].split("|")]
        for presences in product(*([True, False] if optional else [True] for _, optional, _ in symbols)):
            path: list[str] = []
            arguments: list[int] = []
            for (name, _, is_given), is_present in zip(symbols, presences, strict=True):
                if is_given:
                    arguments.append(len(path) if is_present else -1)
                if is_present:
                    path.append(name)
            is_tail = path[0] == rule.result
            node = (self.tails if is_tail else self.starts).setdefault(rule.result, Node())
            for name in path[int(is_tail) :]:
                node = (node.results if name[0].islower() else node.tags).setdefault(name, Node())
            node.endings.append((rule, arguments))

    def _openers(self) -> dict[str, set[str]]:
        """The tags with which each result can begin."""
        openers = {result: set(node.tags) for result, node in self.starts.items()}
        is_growing = True
        while is_growing:
            is_growing = False
            for result, node in self.starts.items():
                before = len(openers[result])
                openers[result].update(*(openers[first] for first in node.results))
                is_growing |= len(openers[result]) > before
        return openers


def _parsed(symbol: str) -> tuple[str, bool, bool]:
    """Its name, whether it is optional, and whether the builder gets it."""
    is_optional = symbol.endswith("?")
    name = symbol[: len(symbol) - int(is_optional)].lstrip("+-")
    return name, is_optional, symbol[0] not in "-'"
