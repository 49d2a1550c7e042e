"""What the parts of a sentence mean, before they are said of anyone."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cluegrid.language.vocabulary import FigureForm
from cluegrid.model.category import Number, Ref
from cluegrid.model.clues import Clue, Comparison, Renaming
from cluegrid.model.forms import variable
from cluegrid.model.source import Narrowing

IT = variable("it")  # the entity that a description is of
# These wait for the subject, the speaker or the question to say whom they stand for.
PRONOUN, HIS, ME, ASKED, FORMER, LATTER = map(variable, ("he", "his", "me", "asked", "former", "latter"))

THAT = variable("that")  # "it" as an object, which waits for a thing

GuessKind: TypeAlias = Literal[
    "option",
    "wording",
    "unshared",
    "verb",
    "aside",
    "mention",
    "typo",
    "scale",
    "pronoun",
    "speech",
    "namesake",
    "shape",
]
Guess: TypeAlias = tuple[GuessKind, str]
"""What was assumed, with the word that it was assumed of. A "shape" only yields to a plainer derivation."""
UNUSUAL: Guess = ("shape", "")
Words: TypeAlias = tuple[str, ...]
"""Stems of open-class words."""


def unknown_word(words: Words) -> Guess:
    """That a word in no list changes nothing. It weighs, and is shown, as a guess at a verb is."""
    return "verb", f"{next(filter(None, reversed(words)), '')}|"


@dataclass(slots=True)
class Who:
    """One entity: by `values` that it has, and by `tests` about `IT`. With neither, it is outside the grid.

    It is a `person` if the phrase stands for one ("the cat owner") or for one's belongings ("Ann's cat",
    which is also `owned`). `given` is what the phrase takes for granted, which no negation reaches.
    """

    values: tuple[Ref, ...] = ()
    tests: tuple[Clue, ...] = ()
    words: Words = ()
    person: bool = False
    owned: bool = False
    is_name: bool = False  # a person's name, perhaps with a title, and nothing else
    indefinite: bool = False
    given: tuple[Clue, ...] = ()
    guesses: tuple[Guess, ...] = ()
    is_bare: bool = False  # with no article, so that it may be no noun at all

    @property
    def is_idle(self) -> bool:
        return not (self.values or self.tests)


GroupKind: TypeAlias = Literal["and", "or", "either", "neither", "one", "not all", "only"]


@dataclass(slots=True)
class Group:
    """Parts joined by a word. Of "either" and of "one", exactly one holds; but "not either" is neither."""

    kind: GroupKind
    members: tuple["Part", ...]


@dataclass(slots=True)
class Amount:
    """So many of a `unit`, which is a stem or empty: one of the `numbers`, or a `bound` on the one."""

    numbers: tuple[Number, ...]
    unit: str = ""
    bound: Comparison = "in"
    form: FigureForm = "cardinal"


@dataclass(slots=True)
class Sense:
    """What a word of degree means: more (1) or less (-1) of a dimension, as older is of "age"."""

    dimension: str
    sign: int
    words: Words = ()
    axis: str = ""  # one that the sentence points to, to be taken if the dimension allows


@dataclass(slots=True)
class Object:
    """A phrase after a verb or a preposition."""

    who: "Part"
    preposition: str = ""


Zone: TypeAlias = Literal["", "ends", "middle", "odd", "even"]


@dataclass(slots=True)
class Rank:
    """A place on an axis. `ranks` count from the end that the `sense` names, as in "second oldest"."""

    sense: Sense
    ranks: tuple[int, ...] = ()
    zone: Zone = ""


@dataclass(slots=True)
class Range:
    """A number on an axis, or a bound on it: "over $10", "in house 3"."""

    amount: Amount
    words: Words = ()
    dimension: str = ""


RelationKind: TypeAlias = Literal[
    "beyond", "next", "apart", "gap", "between", "opposite", "times", "as", "same"
]


@dataclass(slots=True)
class Relation:
    """How the subject stands to the `ground`; with none, how two subjects stand to each other.

    "beyond" is more or less in the `sense`; "apart" a distance either way; "gap" so many between; and "as"
    is "as old as". `reach` is "directly", "somewhere", or empty where the text doesn't say.
    """

    kind: RelationKind
    sense: Sense
    ground: "Who | Group | Amount | None" = None
    amount: Amount | None = None
    reach: str = ""
    in_order: bool = False


@dataclass(slots=True)
class Manner:
    """How something is said of several subjects; or an `aside`, which says nothing of the grid."""

    kind: Literal["respectively", "any order", "reversed", "different", "together", "each", "aside"]
    word: str = ""
    count: Number | None = None  # of the subjects, where it is said


@dataclass(slots=True)
class Saying:
    """Verbs, none for a copula, and what follows them."""

    verbs: Words
    parts: tuple["Part", ...]


@dataclass(slots=True)
class Denial:
    predicate: "Part"


Part: TypeAlias = Object | Rank | Range | Relation | Manner | Group | Who | Saying | Denial


@dataclass(slots=True)
class Claim:
    """A statement. `pieces` are the clauses that it joins, for a rule that says how many of them are true.

    `subject`, `other` and `predicate` are kept for the pronouns and the ellipses that follow.
    """

    clue: Clue
    given: tuple[Clue, ...] = ()
    guesses: tuple[Guess, ...] = ()
    subject: Ref | None = None
    other: Ref | None = None
    predicate: "Part | None" = None
    pieces: tuple[Clue, ...] = ()
    thing: Ref | None = None
    is_plural: bool = False
    has_rival: bool = False  # someone else is named, whom a pronoun could mean too

    @property
    def cost(self) -> tuple[int, bool, int, int]:
        """Passing words over costs less than guessing at them only if nothing is then left to say."""
        kinds = [kind for kind, _ in self.guesses]
        verbs = kinds.count("verb")
        return kinds.count("aside"), self.clue is IDLE and not self.given, len(kinds) - verbs, verbs

    def outranks(self, rival: "Claim") -> bool:
        """Whether a rival for the same words is needless: it guesses more, or it says the same."""
        own, other = self.cost, rival.cost
        if own != other:
            return own < other
        return (self.clue, self.given, self.subject, self.pieces, type(self.predicate)) == (
            rival.clue,
            rival.given,
            rival.subject,
            rival.pieces,
            type(rival.predicate),
        )


class Idle(Clue):
    """Something said that is not about the grid. It may be dropped only where it is simply asserted."""

    def _fields(self) -> tuple[object, ...]:
        return ()

    def __invert__(self) -> Clue:
        return self


IDLE = Idle()


class Ambiguous(Clue):
    """Wording with a plain reading and a narrower one, which `settling` chooses between."""

    def __init__(self, narrowing: Narrowing, plain: Clue, narrow: Clue) -> None:
        self.narrowing = narrowing
        self.plain = plain
        self.narrow = narrow

    def _fields(self) -> tuple[object, ...]:
        return self.narrowing, self.plain, self.narrow

    def _renamed(self, rename: Renaming) -> Clue:
        return Ambiguous(self.narrowing, self.plain._renamed(rename), self.narrow._renamed(rename))
