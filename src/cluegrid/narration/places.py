"""Says how the places are numbered."""

from cluegrid.model.category import POSITION
from cluegrid.model.clues import Gap, conjuncts
from cluegrid.model.puzzle import Puzzle
from cluegrid.narration.facts import Voice


def numbering(puzzle: Puzzle, voice: Voice) -> str:
    """Empty if there are no places, or their names say it."""
    text, frame = voice.text, voice.frames[POSITION]
    if puzzle.arrangement == "circle":
        is_backward, faces_out = text.says("anticlockwise"), text.says("facing_out")
        return voice.sentence(
            "round_table",
            size=puzzle.size,
            way=voice.word("anticlockwise" if is_backward else "clockwise"),
            facing=voice.word("facing_out" if faces_out else "facing_in"),
            side=voice.word("left" if faces_out == is_backward else "right"),
        )
    if puzzle.arrangement == "none" or (frame.is_ordinal and not text.says("sides")):
        return ""
    places = voice.word("plural_of", noun=frame.label)
    if text.says("from_zero") or text.says("ground_floor"):
        return voice.sentence("from_one", places=places, size=puzzle.size)
    if text.says("sides"):
        return voice.sentence("from_left", places=places, size=puzzle.size)
    if text.says("numbered"):
        return ""
    for name, clue in zip(puzzle.ids, puzzle.clues, strict=True):
        for gap in conjuncts(clue) if text.whole else ():
            if isinstance(gap, Gap) and gap.scale == POSITION and (ends := _lower_first(gap, voice)):
                a, b = map(voice.who, ends)
                return voice.sentence(
                    "by_example", places=places, size=puzzle.size, clue=voice.clues([name]), a=a, b=b
                )
    return ""


def _lower_first(gap: Gap, voice: Voice) -> list[int]:
    """Empty if it allows either order."""
    size = voice.grid.size
    signs = {step > 0 for step in range(1 - size, size) if step and gap.accepts(step)}
    ends = [voice.cells.of(end) for end in (gap.a, gap.b) if not isinstance(end, int)]
    return ends[:: -1 if True in signs else 1] if len(signs) == 1 and len(ends) == 2 else []
