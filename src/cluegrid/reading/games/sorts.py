"""What a game is about: sorts of things, such as students and days, and their members."""

from dataclasses import dataclass, field
from typing import Literal

from cluegrid.language.vocabulary import FigureForm
from cluegrid.model.category import Number


class Member:
    """`index` counts from 0. `forms` are the stems of the ways to name it."""

    def __init__(self, sort: "Sort", name: str, number: Number | None = None) -> None:
        self.sort = sort
        self.name = name
        self.number = number
        self.index = len(sort.members)
        self.forms: list[tuple[str, ...]] = []
        sort.members.append(self)

    def __repr__(self) -> str:
        return self.name


@dataclass(eq=False)
class Sort:
    """`nouns` and the keys of `classes` are stems. An ordered sort has the `form` of its members' figures."""

    name: str
    form: FigureForm | Literal["", "series"] = ""
    members: list[Member] = field(default_factory=list, repr=False)
    nouns: set[tuple[str, ...]] = field(default_factory=set, repr=False)
    classes: dict[tuple[str, ...], tuple[Member, ...]] = field(default_factory=dict, repr=False)
    is_implied: bool = False  # the places in an order that the text speaks of but doesn't list

    def adopt(self, member: Member) -> Member:
        member.sort, member.index = self, len(self.members)
        self.members.append(member)
        return member

    def numbered(self, number: Number) -> Member | None:
        return next((each for each in self.members if each.number == number), None)

    @property
    def counts_from_one(self) -> bool:
        return self.form == "cardinal" and all(each.number == each.index + 1 for each in self.members)


def numbered_sort(name: str, size: int, is_implied: bool = False) -> Sort:
    sort = Sort(name, "cardinal", is_implied=is_implied)
    for number in range(1, size + 1):
        Member(sort, str(number), number)
    return sort
