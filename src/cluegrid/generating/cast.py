"""Picks a puzzle's categories and values from its theme."""

from dataclasses import dataclass, replace

from cluegrid.generating.chance import Chance
from cluegrid.generating.themes import Theme, Trait
from cluegrid.model.category import Category


@dataclass(frozen=True, slots=True)
class Cast:
    """The names come first. A scale, if there is one, comes last, and its values are `step` apart."""

    traits: list[Trait]
    categories: list[Category]
    step: int = 0


def usable(theme: Theme, entities: int) -> list[Trait]:
    return [trait for trait in theme.traits if len(trait.values) >= entities]


def cast_from(theme: Theme, entities: int, categories: int, with_scale: bool, chance: Chance) -> Cast:
    wanted, pool = categories - 1 - with_scale, usable(theme, entities)
    # The first traits give a theme its flavour; the others take turns.
    fixed = min(theme.fixed, wanted)
    chosen = pool[:fixed] + chance.sample(pool[fixed : wanted + 2], wanted - fixed)
    traits = [theme.names, *(trait for trait in pool if trait in chosen)]
    traits = [
        replace(t, values=tuple(sorted(chance.sample(t.values, entities), key=t.values.index)))
        for t in traits
    ]
    listed = [Category(trait.name, trait.values) for trait in traits]
    if not with_scale:
        return Cast(traits, listed)
    scale = theme.scale
    start, step = chance.choice(scale.starts), chance.choice(scale.steps)
    numbers = range(start, start + step * entities, step)
    trait = replace(scale.trait, values=tuple(map(scale.shown, numbers)))
    return Cast([*traits, trait], [*listed, Category(trait.name, trait.values, numbers)], step)
