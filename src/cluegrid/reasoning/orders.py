"""Chains of comparisons on a scale that the puzzle never lists, such as ages."""

from collections import deque
from typing import NamedTuple

from cluegrid.model.clues import Gap
from cluegrid.reasoning.arguments import Duty, Ground, Link, Ordered
from cluegrid.reasoning.knowledge import Knowledge


class _Chain(NamedTuple):
    links: tuple[tuple[Link, Duty], ...]
    grounds: tuple[Ground, ...]

    @property
    def is_strict(self) -> bool:
        return any(link.strict for link, _ in self.links)


class Order:
    def __init__(self, scale: str, duties: list[Duty], knowledge: Knowledge) -> None:
        self.scale = scale
        self.knowledge = knowledge
        self.links: list[tuple[Link, Duty]] = []
        self.unequal: list[tuple[int, int, Duty]] = []
        for duty in duties:
            gap, holds = duty.claim
            if isinstance(gap, Gap) and gap.scale == scale:
                a, b = knowledge.cells.of(gap.a), knowledge.cells.of(gap.b)
                below, level, above = (gap.accepts(sign) == holds for sign in (-1, 0, 1))
                self.links += [(Link(a, b, not level), duty)] * (not below)
                self.links += [(Link(b, a, not level), duty)] * (not above)
                self.unequal += [(a, b, duty)] * (below and above)

    def clash(self) -> Ordered | None:
        """A chain that comes back to where it began, or that makes two who differ equal."""
        rings = [ring for link, _ in self.links if (ring := self._chain(link.high, link.high, True))]
        if rings:
            return self._line(min(rings, key=lambda ring: len(ring.links)), [], [])
        for a, b, duty in self.unequal:
            if (down := self._chain(a, b, False)) and (up := self._chain(b, a, False)):
                return self._line(_Chain(down.links + up.links, down.grounds + up.grounds), [duty], [])
        return None

    def parting(self, cross: int) -> Ordered | None:
        a, b = self.knowledge.cells.ends(cross)
        chain = self._chain(a, b, True) or self._chain(b, a, True)
        return chain and self._line(chain, [], [cross])

    def _line(self, chain: _Chain, duties: list[Duty], found: list[int]) -> Ordered:
        used = [*dict.fromkeys([*(duty for _, duty in chain.links), *duties])]
        links = [link for link, _ in chain.links]
        return Ordered(used, [*dict.fromkeys(chain.grounds)], found, self.scale, links, absurd=not found)

    def _joined(self, a: int, b: int) -> tuple[Ground, ...] | None:
        if a == b:
            return ()
        path = self.knowledge.entity(a).get(b)
        return path and (Ground(self.knowledge.cells.mark(a, b, True), path[1]),)

    def _chain(self, high: int, low: int, strict: bool) -> _Chain | None:
        waiting, seen = deque([(high, _Chain((), ()))]), {(high, False)}
        while waiting:
            at, chain = waiting.popleft()
            if (chain.is_strict or not strict) and (joining := self._joined(at, low)) is not None:
                return _Chain(chain.links, chain.grounds + joining)
            for link, duty in self.links:
                state = link.low, chain.is_strict or link.strict
                if state not in seen and (joining := self._joined(at, link.high)) is not None:
                    seen.add(state)
                    waiting.append((link.low, _Chain((*chain.links, (link, duty)), chain.grounds + joining)))
        return None
