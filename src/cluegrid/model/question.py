"""What a puzzle asks."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from cluegrid.errors import InputError, unknown_name
from cluegrid.model.amount import Amount
from cluegrid.model.binder import Binder, bind
from cluegrid.model.category import Number, Numeric, Ref, exact
from cluegrid.model.clues import Clue, Same
from cluegrid.model.forms import Each, Linear, Place, Sum, Total, variable
from cluegrid.model.grid import Grid

Choosing: TypeAlias = Literal[
    "must", "could", "cannot", "must except", "could except", "determines", "replaces"
]
Listing: TypeAlias = Literal["all must", "all could", "all cannot"]
Counting: TypeAlias = Literal["count must", "count could", "count cannot"]
Determining: TypeAlias = Literal["all determined", "count determined"]
Measuring: TypeAlias = Literal["count", "max", "min"]
Mode: TypeAlias = (
    Literal["which", "count solutions"] | Choosing | Listing | Counting | Determining | Measuring
)
AnswerState: TypeAlias = Literal["settled", "open", "no option", "several options", "unread"]
Option: TypeAlias = Clue | Collection[Ref] | Number | None

CHOOSING, DETERMINING, MEASURING = map(get_args, (Choosing, Determining, Measuring))
LISTING, COUNTING = map(get_args, (Listing, Counting))
MODES = ("which", "count solutions", *CHOOSING, *LISTING, *COUNTING, *DETERMINING, *MEASURING)


@dataclass(frozen=True, slots=True)
class Question:
    """Which value of `category` goes with `subject`, or what `mode` asks of its options or of `about`.

    The clues named in `without` are set aside. Only solutions in which the `premise` holds are considered,
    and of those, the ones in which each amount in `most`, in turn, is greatest.
    An option is a clue, a list of values or a number, as the mode needs; `None` is "otherwise".
    """

    text: str
    subject: Ref | None = None
    category: str | None = None
    mode: Mode = "which"
    options: Mapping[str, Option] = field(default_factory=dict, hash=False)
    premise: Clue | None = None
    about: Amount | Sum | None = None
    without: tuple[str, ...] = ()
    most: tuple[Amount | Sum, ...] = ()


def unread_question(text: str) -> Question:
    return Question(text, mode="must")


def is_unread(question: Question) -> bool:
    return question.mode in CHOOSING and not question.options


def sums_in(amounts: Iterable[Amount | Sum]) -> list[Sum]:
    return [amount._sum if isinstance(amount, Amount) else amount for amount in amounts]


def is_listing(question: Question) -> bool:
    return question.mode.startswith("all ")


def measure_of(question: Question) -> Sum:
    assert isinstance(question.about, Sum)
    return question.about


def survey_of(question: Question) -> Each:
    """What a question that lists or counts values asks of each."""
    match measure_of(question).terms:
        case [(Total(each=each, weight=None), 1)] if measure_of(question).constant == 0:
            return each
    raise InputError(f'"{question.mode}" is about one test of each value, as from number_of')


def lone_place(total: Sum) -> Place | None:
    """A sum that is just one place is answered with the name of a value."""
    match total.terms:
        case [(Place(in_ranks=False) as place, 1)] if total.constant == 0:
            return place
    return None


def bind_question(question: Question, binder: Binder) -> Question:
    mode, subject, category, grid = question.mode, question.subject, question.category, binder.grid
    if mode not in MODES:
        raise unknown_name("mode of question", str(mode), MODES)
    if mode == "which":
        if subject is None or category is None or question.options:
            raise InputError("a which-question has a subject and a category, and no options")
        subject = binder.value(subject)
        if subject in grid.members:
            binder.each(Each("x", category, Same(variable("x"), subject)), 0)
            binder.clue(Same(grid.refs(category)[0], subject), 0)
        grid.refs(category)
    elif mode in DETERMINING and subject is None and category is not None:
        grid.refs(category)
    elif subject is not None or category is not None or mode in DETERMINING:
        raise InputError(
            f"a {mode}-question has no subject, and a category only if it asks what is determined"
        )
    if (question.about is not None) != (mode in (*LISTING, *COUNTING, *MEASURING)):
        raise InputError(f"a {mode}-question {'needs' if question.about is None else 'takes no'} `about`")
    if mode == "replaces" and not question.without:
        raise InputError("a replaces-question names its clue in `without`")
    without = (question.without,) if isinstance(question.without, str | int) else question.without
    bound = Question(
        question.text,
        subject,
        category,
        mode,
        {label: _bind_option(option, question, binder) for label, option in question.options.items()},
        None if question.premise is None else binder.clue(question.premise, 0),
        None if question.about is None else _bind_sum(sums_in([question.about])[0], binder),
        tuple(map(str, without)),
        tuple([_bind_sum(total, binder) for total in sums_in(question.most)]),
    )
    if mode in LISTING or mode in COUNTING or mode in DETERMINING:
        _check_lists(bound, grid.range_of(None if mode in DETERMINING else survey_of(bound).over))
    return bound


def _bind_sum(total: Sum, binder: Binder) -> Sum:
    bound = binder.total(total, 0)
    binder.expander.expand(Linear(bound, ">", (0,)))  # for its errors, and for the limit
    return bound


def _bind_option(option: Option, question: Question, binder: Binder) -> Option:
    if option is None:
        return None
    if question.mode in CHOOSING:
        return binder.clue(option, 0)
    if is_listing(question) and isinstance(option, Collection) and not isinstance(option, str):
        return tuple(dict.fromkeys(map(binder.value, option)))
    if not is_listing(question) and isinstance(option, Numeric):
        return exact(option)
    kind = "a list of values" if is_listing(question) else "a number"
    raise InputError(f'each option of "{question.mode}" is {kind}')


def _check_lists(question: Question, listed: list[Ref]) -> None:
    for label, option in question.options.items():
        for value in option if isinstance(option, tuple) else ():
            if value not in listed:
                raise InputError(f"option {label} lists {value}, which is not among the values asked about")


def candidates(question: Question, grid: Grid) -> dict[str, Clue]:
    """Each possible answer that is a clue, by its name."""
    if question.subject is None or question.category is None:
        return {label: option for label, option in question.options.items() if isinstance(option, Clue)}
    values = grid.refs(question.category)
    named = (
        values[: len(grid.category(question.category).named)] if grid.is_shared(question.category) else values
    )
    return {grid.qualified(value)[1]: bind(Same(question.subject, value), grid) for value in named}
