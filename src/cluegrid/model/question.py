"""What a puzzle asks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from cluegrid.errors import InputError, unknown_name
from cluegrid.model.amount import Amount
from cluegrid.model.binding import Binder, bind
from cluegrid.model.category import Number, Numeric, Ref, exact
from cluegrid.model.clues import Clue, Same
from cluegrid.model.forms import Each, Linear, Place, Sum, Total, variable
from cluegrid.model.grid import Grid

Choosing: TypeAlias = Literal[
    "must", "could", "cannot", "must except", "could except", "determines", "replaces"
]
Listing: TypeAlias = Literal["all must", "all could", "all cannot"]
Counting: TypeAlias = Literal["count must", "count could", "count cannot"]
Measuring: TypeAlias = Literal["count", "max", "min"]
Mode: TypeAlias = Literal["which"] | Choosing | Listing | Counting | Measuring
AnswerState: TypeAlias = Literal["settled", "open", "no option", "several options", "unread"]
Option: TypeAlias = Clue | Collection[Ref] | Number | None

CHOOSING, LISTING, COUNTING, MEASURING = map(get_args, (Choosing, Listing, Counting, Measuring))
MODES = ("which", *CHOOSING, *LISTING, *COUNTING, *MEASURING)


@dataclass(frozen=True, slots=True)
class Question:
    """Which value of `category` goes with `subject`, or what `mode` asks of its options or of `about`.

    Only solutions in which the `premise` holds are considered, and the clues named in `without` are set
    aside. An option is a clue, a list of values or a number, as the mode needs; `None` is "otherwise".
    """

    text: str
    subject: Ref | None = None
    category: str | None = None
    mode: Mode = "which"
    options: Mapping[str, Option] = field(default_factory=dict, hash=False)
    premise: Clue | None = None
    about: Amount | Sum | None = None
    without: tuple[str, ...] = ()


def unread_question(text: str) -> Question:
    return Question(text, mode="must")


def is_unread(question: Question) -> bool:
    return question.mode in CHOOSING and not question.options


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
    elif subject is not None or category is not None:
        raise InputError(f"a {mode}-question has options, not a subject or a category")
    if (question.about is None) != (mode == "which" or mode in CHOOSING):
        raise InputError(f"a {mode}-question {'needs' if question.about is None else 'takes no'} `about`")
    if mode == "replaces" and not question.without:
        raise InputError("a replaces-question names its clue in `without`")
    about = question.about._sum if isinstance(question.about, Amount) else question.about
    if about is not None:
        about = binder.total(about, 0)
        binder.expander.expand(Linear(about, ">", (0,)))
    options = {label: _bind_option(option, mode, binder) for label, option in question.options.items()}
    premise = None if question.premise is None else binder.clue(question.premise, 0)
    without = (question.without,) if isinstance(question.without, str | int) else question.without
    bound = Question(
        question.text, subject, category, mode, options, premise, about, tuple(map(str, without))
    )
    if mode in LISTING or mode in COUNTING:
        _check_lists(bound, grid.refs(survey_of(bound).over or grid.names))
    return bound


def _bind_option(option: Option, mode: Mode, binder: Binder) -> Option:
    if option is None:
        return None
    if mode in CHOOSING:
        return binder.clue(option, 0)
    if mode in LISTING and isinstance(option, Collection) and not isinstance(option, str):
        return tuple(dict.fromkeys(map(binder.value, option)))
    if mode not in LISTING and isinstance(option, Numeric):
        return exact(option)
    raise InputError(f'each option of "{mode}" is {"a list of values" if mode in LISTING else "a number"}')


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
