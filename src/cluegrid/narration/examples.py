"""A solution on one line, as an example or a counter-example."""

from itertools import groupby

from cluegrid.model.category import POSITION
from cluegrid.model.solution import Solution
from cluegrid.narration.facts import Voice


def in_a_line(solution: Solution, voice: Voice) -> str:
    """Hidden scales and categories are shown too, so that each clue can be checked against it."""
    grid, cells = voice.grid, voice.cells
    leads = [*cells.column(grid.lead if grid.lead >= 0 else cells.anchor)]
    if grid.size == 1:
        return voice.facts(sorted(cells.truths(solution)))
    told = [_rows(solution, voice)] if cells.matching > 1 else []
    for category in grid.shared:
        column = cells.names.index(category.name)
        for value in cells.column(column)[: 1 if category.name in voice.flags else None]:
            holders = [lead for lead in leads if solution.together(cells.value(lead), cells.value(value))]
            if holders or category.name in voice.flags:
                names = voice.say("list_separator").join(map(voice.value, holders)) or voice.say("empty_list")
                told.append(voice.word("row", place=voice.value(value), values=names))
    for scale in grid.hidden:
        ranked = sorted((-solution.rank(cells.value(lead), scale), voice.value(lead)) for lead in leads)
        levels = (" = ".join(name for _, name in level) for _, level in groupby(ranked, lambda pair: pair[0]))
        told.append(voice.word("row", place=scale, values=" > ".join(levels)))
    return voice.say("part_separator").join(told)


def _rows(solution: Solution, voice: Voice) -> str:
    cells, rows = voice.cells, []
    others = [
        cell for column in range(cells.matching) if column != cells.anchor for cell in cells.column(column)
    ]
    for lead in cells.column(cells.anchor):
        own = [
            voice.value(cell) for cell in others if solution.together(cells.value(lead), cells.value(cell))
        ]
        is_named = cells.names[cells.anchor] == POSITION and not voice.word("space")
        place = voice.who(lead) if is_named else voice.value(lead)
        rows.append(voice.word("row", place=place, values=voice.say("list_separator").join(own) or "?"))
    return voice.say("part_separator").join(rows)
