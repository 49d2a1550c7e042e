"""All that is said to the model."""

from functools import cache
from pathlib import Path

from cluegrid.model.grid import Grid
from cluegrid.notation.document import declaration_lines, guide, show_category
from cluegrid.reading.reader import LaidOut
from cluegrid.translation.client import Message

_MOST_FAULTS = 12


@cache
def _task() -> str:
    return Path(__file__).with_name("task.md").read_text(encoding="utf-8").replace("{guide}", guide())


def label_of(index: int) -> str:
    return f"S{index + 1}"


def opening(text: LaidOut, other: Grid | None = None) -> list[Message]:
    """Of the `other` translation, the second sees only the names of the categories."""
    lines = ["Translate this puzzle.", ""]
    for index, passage in enumerate(text.passages):
        opens_item = index == 0 or text.passages[index - 1].item != passage.item
        number = passage.marker.label if passage.marker and opens_item else None
        lines.append(f"{label_of(index)}: " + f"({number}) " * bool(number) + " ".join(passage.text.split()))
    if given := text.declared.lists:
        lines += ["", "These are declared already:", *map(show_category, given)]
    if other is not None:
        names = ", ".join([*(category.name for category in other.declared), *other.hidden])
        lines += ["", f"If you need categories or flags such as these, use the same names: {names}."]
    return [{"role": "system", "content": _task()}, {"role": "user", "content": "\n".join(lines)}]


def repair(faults: list[str]) -> Message:
    listed = "\n".join(f"- {fault}" for fault in faults[:_MOST_FAULTS])
    return {
        "role": "user",
        "content": f"That can't be used:\n{listed}\nSend the whole translation again, mended.",
    }


def redeclare(other: Grid) -> Message:
    lines = [
        "Another translation declares the puzzle thus:",
        "",
        *declaration_lines(other),
        "",
        "If that is a sound way to declare this puzzle, translate every sentence again with just those "
        "declarations, and repeat them first. If it is not, reply with the one line `@doubt <why>`.",
    ]
    return {"role": "user", "content": "\n".join(lines)}
