"""A checked translation as data that can be kept beside its text, and read again with no model."""

from cluegrid.model.binder import Binder, bind
from cluegrid.model.grid import Grid
from cluegrid.model.question import bind_question
from cluegrid.notation.document import declaration_lines
from cluegrid.notation.printer import show_clue, show_question
from cluegrid.reading.ambiguity import decided, narrowings
from cluegrid.reading.corrections import Correction, Formal, ModelReading
from cluegrid.reading.overlay import told_apart
from cluegrid.reading.proposal import Proposal
from cluegrid.translation.reply import Translation


def kept_reading(translation: Translation, doubts: tuple[str, ...]) -> ModelReading:
    passages = told_apart([each.passage for each in translation.proposals])
    sentences = [
        Correction(passage.text, passage.nth, formal=_formal(proposal, translation.grid))
        for passage, proposal in zip(passages, translation.proposals, strict=True)
        if proposal.reader != "person"
    ]
    return ModelReading(tuple(declaration_lines(translation.grid)), tuple(sentences), doubts)


def _formal(proposal: Proposal, grid: Grid) -> Formal:
    clue = proposal.clue

    def line(*narrowed: str) -> str:
        assert clue is not None
        return show_clue(bind(decided(clue, narrowed), grid), grid)

    return Formal(
        proposal.role,
        None if clue is None else line(),
        {} if clue is None else {kind: line(kind) for kind in narrowings(clue)},
        tuple(show_question(bind_question(each, Binder(grid)), grid) for each in proposal.questions),
        proposal.note,
        tuple(value for _, value in proposal.values if proposal.suspect),
    )
