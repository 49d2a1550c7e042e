"""Random choices that are the same on every Python version and in every process."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """`random()` is the one draw that Python promises to keep. Hashing makes near keys unrelated."""

    def __init__(self, key: str) -> None:
        self.fraction: Callable[[], float] = Random(
            int.from_bytes(sha256(key.encode()).digest(), "big")
        ).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(int(self.fraction() * len(rest))) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
