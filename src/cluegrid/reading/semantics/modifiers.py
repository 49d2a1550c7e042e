"""Changes to a predicate that a later part of its sentence asks for."""

from collections.abc import Callable
from dataclasses import replace

from cluegrid.reading.semantics.parts import Amount, Group, Part, Relation, Saying
from cluegrid.reading.semantics.scene import Scene

Change = Callable[[Saying], Saying | None]


def exclusive(predicate: Part) -> Part | None:
    if isinstance(predicate, Group):
        return Group("one", predicate.members) if predicate.kind in ("or", "either") else None
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    inner = last and exclusive(last)
    return (
        replace(predicate, parts=(*predicate.parts[:-1], inner))
        if isinstance(predicate, Saying) and inner
        else None
    )


def touching(scene: Scene, predicate: Part) -> Part | None:
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    if not (isinstance(predicate, Saying) and isinstance(last, Relation)) or last.amount:
        return None
    is_open = last.kind in ("beyond", "between")
    return (
        replace(predicate, parts=(*predicate.parts[:-1], replace(last, reach="directly")))
        if is_open
        else None
    )


def spaced(predicate: Part, between: Amount) -> Part | None:
    """With so many between the subject and the one that it is placed against."""
    last = predicate.parts[-1] if isinstance(predicate, Saying) and predicate.parts else None
    if not (isinstance(predicate, Saying) and isinstance(last, Relation)) or last.kind != "beyond":
        return None
    return Group("and", (predicate, Saying((), (replace(last, kind="gap", amount=between, reach=""),))))
