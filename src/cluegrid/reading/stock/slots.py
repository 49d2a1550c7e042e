"""Finds the values that no list names, by the slots in which the clues use them."""

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.inventory import Inventory
from cluegrid.reading.text.layout import Passage


def fill_from_slots(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Inventory:
    return inventory
