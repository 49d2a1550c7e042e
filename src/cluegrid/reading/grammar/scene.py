"""What the grammar knows while it reads: the grid, the scales, and who was last spoken of."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.builders import all_of, any_of
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Same
from cluegrid.model.grid import Grid
from cluegrid.reading.grammar.axes import Axes
from cluegrid.reading.meaning import Entity, NotUnderstoodError
from cluegrid.reading.values.frames import Frames
from cluegrid.reading.values.stock import Listing


@dataclass
class Memory:
    """What pronouns and clauses without a subject refer back to."""

    subject: list[Entity] = field(default_factory=list)
    last: Entity | None = None
    pair: list[Entity] = field(default_factory=list)
    speaker: Entity | None = None


@dataclass
class Scene:
    lexicon: Lexicon
    grid: Grid
    listings: dict[str, Listing]
    axes: Axes
    frames: Frames
    story: set[str]  # stems of the words that set the scene
    has_kin: bool  # some category is of relatives, so that "mother" is only its label
    memory: Memory = field(default_factory=Memory)
    unsure: bool = False  # the sentence in hand was read with a guess

    def listing_of(self, value: Ref) -> Listing | None:
        return self.listings.get(self.grid.qualified(value)[0])

    def name_of(self, entity: Entity) -> Ref | None:
        values = [term.value for term in entity if term.value is not None]
        return min(values, key=lambda value: isinstance(value, int), default=None)

    def facts_of(self, entity: Entity) -> list[Clue]:
        """That all of its terms fit one entity."""
        if len(entity) < 2:
            return []
        name = self.name_of(entity)
        if name is None:
            return [self.about(entity[:1], lambda value: self.fits(value, entity[1:]))]
        values = {term.value for term in entity if term.value is not None}
        if len({self.grid.qualified(value)[0] for value in values}) < len(values):
            raise NotUnderstoodError()  # two of a category are never one entity
        return [self.fits(name, (term,)) for term in entity if term.value != name]

    def fits(self, value: Ref, entity: Entity) -> Clue:
        return all_of(*(term.test(value) if term.test else Same(value, term.value or "") for term in entity))

    def about(self, entity: Entity, claim: Callable[[Ref], Clue]) -> Clue:
        """The claim, made of an entity that may have no name: then of whichever one fits."""
        name = self.name_of(entity)
        if name is not None:
            return claim(name)
        return any_of(*(self.fits(value, entity) & claim(value) for value in self.everyone()))

    def everyone(self) -> list[Ref]:
        """One value for each entity."""
        for category in self.grid.categories:
            if len(category.named) == self.grid.size:
                return self.grid.refs(category.name)
        raise NotUnderstoodError()

    def same(self, first: Entity, second: Entity) -> Clue:
        if self.name_of(first) is None:
            first, second = second, first
        name = self.name_of(second)
        return self.about(
            first, lambda value: self.fits(value, second) if name is None else Same(value, name)
        )

    def distinct(self, entities: list[Entity]) -> list[Clue]:
        """That no two are one, leaving out pairs that differ anyway."""
        return [
            ~self.same(first, second)
            for at, first in enumerate(entities)
            for second in entities[at + 1 :]
            if not self.rivals(first, second)
        ]

    def rivals(self, first: Entity, second: Entity) -> bool:
        """Whether they hold different values of one category."""
        mine = dict(self.grid.qualified(term.value) for term in first if term.value is not None)
        theirs = (self.grid.qualified(term.value) for term in second if term.value is not None)
        return any(mine.get(category, value) != value for category, value in theirs)
