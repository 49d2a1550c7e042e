"""What a game's sentences mean, in any language: terms, predicates and statements."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from cluegrid.reading.games.logic import ONE, SOME, Bounds
from cluegrid.reading.games.sorts import Member, Sort

Words: TypeAlias = tuple[str, ...]
Modality: TypeAlias = Literal["must", "could", "cannot"]
Article: TypeAlias = Literal["count", "every", "each", "the", "a", "any", "pairs", "only"]
Node = TypeVar("Node")


@dataclass(frozen=True, slots=True)
class Kind:
    """A common noun: the members of a sort, or of a `subset`, that pass the `tests`."""

    sort: Sort
    subset: tuple[Member, ...] | None = None
    tests: tuple["Predicate", ...] = ()
    is_plural: bool = False
    is_other: bool = False  # than the subject

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(self.sort.members) if self.subset is None else self.subset


@dataclass(frozen=True, slots=True)
class Some:
    """ "Any" is every one as a subject, and some one elsewhere. Of "pairs", no two do what is said."""

    article: Article
    kind: Kind
    bounds: Bounds = SOME


@dataclass(frozen=True, slots=True)
class Several:
    """Terms of which so many do what is said; all of them, with no `bounds`."""

    terms: tuple["Term", ...]
    bounds: Bounds | None = None


@dataclass(frozen=True, slots=True)
class Only:
    term: "Term"


@dataclass(frozen=True, slots=True)
class Pronoun:
    """A word that waits for its sentence, its speaker or an option to say whom it stands for."""

    role: Literal["it", "they", "that", "me", "you", "blank", "bound", "outsider", "anyhow"]
    sort: Sort | None = None
    bounds: Bounds | None = None  # how many of "them"


Term: TypeAlias = Member | Some | Several | Only | Pronoun
ME, YOU = Pronoun("me"), Pronoun("you")
BOUND, OUTSIDER = Pronoun("bound"), Pronoun("outsider")
ANYHOW = Pronoun("anyhow")  # the "it" of "it must be that", whose predicate is a whole statement


@dataclass(frozen=True, slots=True)
class Link:
    """The subject goes with the term; `is_company` if they may only share a group."""

    term: Term
    is_company: bool = False


@dataclass(frozen=True, slots=True)
class Order:
    """So far after (1) or before (-1) the ground, or either way (0). With no ground, it is mutual."""

    way: int
    ground: Term | None = None
    distance: Bounds | None = None  # unsaid: any
    sort: Sort | None = None


@dataclass(frozen=True, slots=True)
class Between:
    first: Term
    second: Term
    is_direct: bool = False


@dataclass(frozen=True, slots=True)
class Alike:
    """They have so many members of a sort, or a property that the `words` name, in common."""

    sort: Sort | None
    ground: Term | None = None
    bounds: Bounds = SOME
    words: Words = ()


@dataclass(frozen=True, slots=True)
class Outdo:
    """The subject goes with so many more of a kind than the ground does."""

    kind: Kind
    ground: Term
    by: Bounds = SOME


@dataclass(frozen=True, slots=True)
class Does:
    """A verb and what follows it. With no `parts`, the `words` name a property, such as being chosen."""

    words: Words = ()
    parts: tuple["Predicate", ...] = ()
    manner: Literal["", "together", "respectively", "in turn", "alone"] = ""


@dataclass(frozen=True, slots=True)
class Honest:
    is_true: bool


@dataclass(frozen=True, slots=True)
class Modal:
    modality: Modality
    predicate: "Predicate"


@dataclass(frozen=True, slots=True)
class Ditto:
    """ "So does", "is not": the predicate of the clause before."""


@dataclass(frozen=True, slots=True)
class Not:
    inner: Any  # a predicate or a statement


@dataclass(frozen=True, slots=True)
class Joined:
    """Predicates or statements of which so many hold; all of them, with no `bounds`."""

    inners: tuple[Any, ...]
    bounds: Bounds | None = None


Predicate: TypeAlias = Link | Order | Between | Alike | Outdo | Does | Honest | Modal | Ditto | Not | Joined


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Term
    predicate: Predicate


@dataclass(frozen=True, slots=True)
class If:
    condition: "Statement"
    consequence: "Statement"
    is_mutual: bool = False


@dataclass(frozen=True, slots=True)
class ForEach:
    """The statement holds of each of a kind, for whom `BOUND` stands."""

    kind: Kind
    statement: "Statement"


@dataclass(frozen=True, slots=True)
class Outnumber:
    """There are so many more of one kind than `times` the other."""

    more: Kind
    fewer: Kind
    by: Bounds = SOME
    times: int = 1


@dataclass(frozen=True, slots=True)
class Tally:
    """So many of the speakers are as `is_true` says; or, `in_each`, so many parts of what each says."""

    is_true: bool
    bounds: Bounds | None = ONE  # all, with none
    in_each: bool = False
    names_culprit: bool | None = None  # if set, it covers just the statements that do, or that don't


Statement: TypeAlias = Clause | If | ForEach | Outnumber | Tally | Not | Joined


@dataclass(frozen=True, slots=True)
class Speech:
    speaker: Member
    statement: Statement
    hearer: Member | None = None


def nodes(node: object) -> Iterator[Any]:
    """It and all within it, from left to right."""
    yield node
    for inner in node.tests if isinstance(node, Kind) else _inners(node):
        yield from nodes(inner)


def rewritten(node: Node, change: Callable[[Any], Any]) -> Node:
    """With each outermost node replaced for which `change` gives something."""
    changed: Any = change(node)
    if changed is None and (inners := _inners(node)):
        parts = [rewritten(inner, change) for inner in inners]
        changed = tuple(parts) if isinstance(node, tuple) else type(node)(*parts)
    return node if changed is None else changed


def _inners(node: Any) -> list[Any]:
    if type(node) is tuple:
        return [*node]
    is_meaning = is_dataclass(node) and not isinstance(node, Sort)
    return [getattr(node, name) for name in node.__slots__] if is_meaning else []


def sort_of(term: Term) -> Sort | None:
    match term:
        case Member() | Pronoun():
            return term.sort
        case Some():
            return term.kind.sort
        case Only():
            return sort_of(term.term)
    return sort_of(term.terms[0])


def named_in(term: Term) -> list[Member] | None:
    """The members that it names, if it names them all outright."""
    match term:
        case Member():
            return [term]
        case Several(terms, None):
            found = [named_in(each) for each in terms]
            return None if None in found else [member for each in found for member in each or ()]
        case Some("every" | "each", kind) if not kind.tests:
            return [*kind.members]
    return None
