"""Which scales and shared categories a clue speaks of. Position is one."""

from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue, Gap, Relation, Sugar, Weighted
from cluegrid.model.forms import Linear, Place, Quantified
from cluegrid.reading.ambiguity import inner_clues
from cluegrid.reading.semantics.entities import values_of


def scales_of(clue: Clue) -> set[str]:
    if isinstance(clue, Sugar):
        return scales_of(clue.core)
    found = {scale for inner in inner_clues(clue) for scale in scales_of(inner)}
    if isinstance(clue, At | Gap | Relation):
        found.add(clue.scale)
    elif isinstance(clue, Linear):
        found |= {term.scale for term, _ in clue.total.terms if isinstance(term, Place)}
    elif isinstance(clue, Quantified) and clue.each.over:
        found.add(clue.each.over)
    elif isinstance(clue, Weighted):
        found |= {scale for inner in clue.clues for scale in scales_of(inner)}
    is_placed = not inner_clues(clue) and any(isinstance(value, int) for value in values_of(clue))
    return found | {POSITION} if is_placed else found
