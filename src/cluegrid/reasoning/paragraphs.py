"""Gathers moves into paragraphs, and folds away those that only copy a clue onto the grid."""

from dataclasses import dataclass, field

from cluegrid.reasoning.arguments import Fall, Left, Move, Part, Split, Stated
from cluegrid.reasoning.cells import Cells

_ROOM = 9  # clauses, up to which a paragraph takes in the move that it leads to


@dataclass(eq=False)
class Paragraph:
    """`copied` are the marks that it is the first to take from a clue. A supposition stands alone."""

    moves: list[Move]
    copied: dict[int, Part] = field(default_factory=dict)
    chain: list["Paragraph"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(map(_size, self.moves))


def _size(move: Move) -> int:
    """To quote a clue is as long as two clauses, and so is "by elimination"."""
    return 1 + len(move.proof.lines) if _is_routine(move) else move.proof.size + 2 * len(move.proof.parts())


def _is_routine(move: Move) -> bool:
    """It only carries a tick over, or ticks a cell whose rivals are all taken."""
    lines = move.proof.lines
    supports = [ground.supports for line in lines for ground in line.grounds]
    return all(isinstance(line, Left) for line in lines) and all(
        len(each) == 1 and each[0] & 1 for each in supports
    )


def _is_copy(move: Move, cells: Cells) -> bool:
    """Whether a reader sees its marks in the clue itself: stated, or outside all that the clue allows."""
    parts = move.proof.parts()
    if move.given or move.proof.absurd or len(parts) != 1 or parts[0].role == "choice":
        return False
    return all(
        isinstance(line, Stated)
        or (isinstance(line, Fall) and not line.places)
        or (isinstance(line, Split) and _lists_the_choices(line, cells))
        for line in move.proof.lines
    )


def _lists_the_choices(split: Split, cells: Cells) -> bool:
    """As in "Ann has the cat or the dog", for "Ann doesn't have the fish"."""
    proofs = [case.proof for case in split.cases]
    if not all(isinstance(line, Stated) and not line.absurd for proof in proofs for line in proof.lines):
        return False
    for ends in zip(*(proof.ends for proof in proofs), strict=True):
        if any(len(end.supports) > 1 or not end.supports[0] & 1 for end in ends):
            return False
        if not set(cells.ends(ends[0].mark)).intersection(*(cells.ends(end.supports[0]) for end in ends)):
            return False
    return True


class Folder:
    """`sources` has the clue behind each mark that was folded away."""

    def __init__(self, cells: Cells, detail: bool) -> None:
        self.cells = cells
        self.detail = detail
        self.sources: dict[int, Part] = {}

    def paragraphs(self, moves: list[Move], known: set[int], goal: set[int] | None = None) -> list[Paragraph]:
        """Adds what they find to `known`. A copied mark of the `goal` that nothing uses is told last."""
        paragraphs: list[Paragraph] = []
        copies = [move for move in moves if _is_copy(move, self.cells) and not self.detail]
        self.sources |= {mark: move.proof.parts()[0] for move in copies for mark in move.found}
        for move in moves:
            if move in copies:
                continue
            if move.supposed is not None:
                paragraphs.append(Paragraph([move], {}, self.paragraphs(move.chain, {*known, move.supposed})))
            else:
                if not (paragraphs and self._goes_on(paragraphs[-1], move)):
                    paragraphs.append(Paragraph([]))
                paragraphs[-1].moves.append(move)
                paragraphs[-1].copied |= {m: self.sources[m] for m in move.given if m not in known}
                known.update(move.given)
            known.update(move.found)
        if unused := [move for move in copies if (goal or set()).intersection(move.found) - known]:
            paragraphs.append(Paragraph(unused))
            known.update(mark for move in unused for mark in move.found)
        return paragraphs

    def _goes_on(self, paragraph: Paragraph, move: Move) -> bool:
        if self.detail or paragraph.chain:
            return False
        if "symmetry" in (move.technique, paragraph.moves[0].technique):
            return move.technique == paragraph.moves[0].technique
        follows = not {mark for each in paragraph.moves for mark in each.found}.isdisjoint(move.given)
        if _is_routine(move):
            return (follows and not move.proof.lines) or paragraph.size + _size(move) <= _ROOM
        return follows and paragraph.size + _size(move) <= _ROOM
