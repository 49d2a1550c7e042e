"""The largest puzzle that is accepted."""

from cluegrid.errors import LimitError

MAX_BYTES = 1 << 20
MAX_ENTITIES = 60
MAX_CATEGORIES = 40
MAX_CLUES = 5_000
MAX_NESTING = 50
MAX_COMBINATIONS = 250_000  # of places, that one predicate is tried on
MAX_EXPANSION = 100_000  # simple clues that a puzzle's quantifiers and sums stand for


def check_limit(found: int, limit: int, what: str, line: int | None = None) -> None:
    if found > limit:
        raise LimitError(f"past the limit of {limit:,} {what}", line)


def check_nesting(depth: int) -> None:
    check_limit(depth, MAX_NESTING, "levels of nesting")


def check_text_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError("past the limit of 1 MB of text")
