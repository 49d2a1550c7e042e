"""Lists that a user gives in place of the text's own."""

from dataclasses import replace

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import Category, Numeric, Shared
from cluegrid.model.grid import Grid
from cluegrid.notation.declarations import Declarations, implied_numbers
from cluegrid.reading.corrections import GivenList
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.text.lines import fold


def with_lists(declared: Declarations, lists: tuple[GivenList, ...], vocabulary: Vocabulary) -> Declarations:
    """A short list is filled out with values that are never named. Hidden categories stay."""
    size = max((len(each.values) for each in lists if not each.shared), default=0)
    categories = [
        (
            0,
            Category(
                each.name, (*each.values, *[None] * (size - len(each.values))), _numbers(each, vocabulary)
            ),
        )
        for each in lists
        if not each.shared
    ]
    optional = {each.name for each in declared.shared if each.optional}
    shared = [
        Shared(each.name, each.values, _numbers(each, vocabulary), optional=each.name in optional)
        for each in lists
        if each.shared
    ]
    hidden = [each for each in declared.shared if each.hidden]
    return replace(
        declared, categories=categories, shared=shared + hidden, are_lists_closed=True, is_confirmed=True
    )


def _numbers(given: GivenList, vocabulary: Vocabulary) -> list[Numeric] | None:
    if not given.ordered:
        return None
    scale = scale_of([value or "" for value in given.values], vocabulary)
    return [*(given.numbers or (scale.numbers if scale else implied_numbers([*given.values])))]


def has_the_lists(grid: Grid, declared: Declarations) -> bool:
    def named(lists: tuple[Category | Shared, ...]) -> set[object]:
        return {(type(each), each.name, each.values) for each in lists}

    is_arranged = declared.arrangement in (None, grid.arrangement)
    return is_arranged and named(grid.listed) == named((*declared.lists,))


def taught(given: Inventory, found: Inventory) -> Inventory:
    """The given lists, with what the reader had learnt of its own, such as verbs and other spellings."""
    for listing in given.listings:
        values = {fold(value): value for value in listing.values}
        own = max(found.listings, key=lambda each: len(values.keys() & map(fold, each.values)))
        if 2 * len(values.keys() & map(fold, own.values)) > len(own.values):
            _teach(listing, own, values)
            given.lists |= {
                passage: spans for passage, spans in found.lists.items() if passage.line == own.line
            }
    given.first_position = found.first_position if found.size == given.size else given.first_position
    return given


def _teach(listing: Listing, own: Listing, values: dict[str, str]) -> None:
    if listing.name == own.name:  # which may be the reader's guess, and no word of the text
        listing.label, listing.frames = own.label, set()
    listing.frames |= own.frames
    listing.guessed = own.guessed
    listing.lead, listing.kind = own.lead, own.kind or listing.kind
    listing.people, listing.is_surname = own.people, own.is_surname
    listing.aliases |= {values[fold(v)]: other for v, other in own.aliases.items() if fold(v) in values}
    listing.sexes |= {values[fold(v)]: sex for v, sex in own.sexes.items() if fold(v) in values}
    if listing.scale and own.scale and {*own.values} == {*listing.values}:
        by_value = dict(zip(own.values, own.scale.numbers, strict=True))
        if [by_value[value] for value in listing.values] == listing.scale.numbers:
            listing.values, listing.scale = own.values, own.scale
