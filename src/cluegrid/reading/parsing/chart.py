"""Finds every derivation of a result over a lattice: top down, with each answer remembered."""

from typing import Any, Final

from cluegrid.reading.parsing.rules import Edge, Grammar, Lattice, Node, only

BUDGET: Final = 30_000  # edges for one sentence, which keeps the time linear in the text
_CROWD: Final = (
    48  # a meaning is compared with its rivals, so among many it costs more_ONLY: Final[object] = only
)
_ONLY: Final[object] = only


class UnclearError(Exception):
    """Words fit a rule but not the puzzle. `reason` is the key of a message."""

    def __init__(self, reason: str, word: str = "") -> None:
        super().__init__(reason, word)
        self.reason = reason
        self.word = word


class Chart:
    """`reached` is how far any derivation got, and `trouble` the objection to the longest span."""

    def __init__(self, grammar: Grammar, lattice: Lattice, scene: object) -> None:
        self.grammar = grammar
        self.lattice = lattice
        self.scene = scene
        self.known: list[dict[str, list[Edge]]] = [{} for _ in lattice]
        self.edges = 0
        self.reached = 0
        self.trouble: UnclearError | None = None
        self.troubled = 0

    @property
    def is_spent(self) -> bool:
        return self.edges > BUDGET

    def whole(self, result: str) -> list[Any]:
        """The meanings of the derivations that span the sentence. None are given if some may be missing."""
        found = [meaning for end, meaning in self.spans(result, 0) if end == len(self.lattice) - 1]
        return [] if self.is_spent else found

    def spans(self, result: str, start: int) -> list[Edge]:
        found = self.known[start].get(result)
        if found is not None:
            return found
        found = []
        self.known[start][result] = found
        if not self.grammar.openers[result].isdisjoint(self.lattice[start]):
            self.walk(self.grammar.starts[result], start, start, [], found)
            tails = self.grammar.tails.get(result)
            if tails is not None:
                self.lengthen(tails, start, found)
        return found

    def lengthen(self, tails: Node, start: int, found: list[Edge]) -> None:
        """The shortest spans first, so that each has met its rivals before it is built on."""
        done = -1
        while True:
            least = len(self.lattice)
            for end, _ in found:
                if done < end < least:
                    least = end
            if least == len(self.lattice):
                return
            for end, meaning in found.copy():
                if end == least:
                    self.walk(tails, start, end, [meaning], found)
            done = least

    def walk(self, node: Node, start: int, at: int, parts: list[Any], found: list[Edge]) -> None:
        if self.edges > BUDGET:
            return
        if at > self.reached:
            self.reached = at
        if node.endings:
            self.finish(node, start, at, parts, found)
        if node.tags:
            for tag, edges in self.lattice[at].items():
                child = node.tags.get(tag)
                if child is not None:
                    self.follow(child, edges, start, parts, found)
        for result, following in node.results.items():
            edges = self.spans(result, at)
            if edges:
                self.follow(following, edges, start, parts, found)

    def follow(self, node: Node, edges: list[Edge], start: int, parts: list[Any], found: list[Edge]) -> None:
        for end, meaning in edges:
            parts.append(meaning)
            self.walk(node, start, end, parts, found)
            parts.pop()

    def finish(self, node: Node, start: int, end: int, parts: list[Any], found: list[Edge]) -> None:
        for rule, arguments in node.endings:
            self.edges += 1
            if rule.build is _ONLY:
                admit(found, end, parts[arguments[0]])
                continue
            try:
                meaning = rule.build(self.scene, *[None if at < 0 else parts[at] for at in arguments])
            except UnclearError as error:
                if end - start >= self.troubled:
                    self.trouble, self.troubled = error, end - start
                continue
            if meaning is not None and admit(found, end, meaning):
                self.edges += len(found) // _CROWD


def admit(edges: list[Edge], end: int, meaning: Any) -> bool:
    """Adds an edge, unless it is there already. Of meanings that can be weighed, only the best are kept."""
    for at in range(len(edges) - 1, -1, -1):
        other_end, other = edges[at]
        if other_end != end:
            continue
        if type(other) is not type(meaning):
            continue
        if not hasattr(meaning, "outranks"):
            if other is meaning or other == meaning:
                return False
        elif other.outranks(meaning):
            return False
        elif meaning.outranks(other):
            del edges[at]
    edges.append((end, meaning))
    return True
