"""From whatever a user has to a puzzle: text, a picture or a PDF, read by the grammar or with a model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cluegrid.engine.solutions import standing_of
from cluegrid.errors import InputError, need
from cluegrid.model.deadline import deadline_after, time_left
from cluegrid.model.puzzle import Puzzle, is_fully_read, with_remarks
from cluegrid.model.source import LeftOf
from cluegrid.reading import reader
from cluegrid.reading.corrections import Corrections
from cluegrid.reading.proposal import Gated
from cluegrid.scans.kinds import Pages, Recognised, kind_of
from cluegrid.translation.settings import Endpoint, Usage, configured_endpoint

if TYPE_CHECKING:
    from cluegrid.translation.assisted import Assisted


def read(
    text: str | bytes,
    *,
    left_of: LeftOf | None = None,
    timeout: float | None = None,
    assist: bool = False,
    page: int | range | None = None,
) -> Puzzle:
    """The puzzle in a text: prose, the notation, a mix of the two, or the JSON form.

    Bytes may be in any common encoding, or be a PNG, JPEG, WebP or PDF file, of which `page` chooses a part.
    A sentence that is not understood is no error: the puzzle's `source` names it, and `solve` then says
    "incomplete". `left_of` decides what a bare "left of" means; left to itself, the reader solves the puzzle
    to find out, within `timeout`. With `assist`, a text that leaves the grammar in doubt is sent to the model
    that CLUEGRID_MODEL_URL and CLUEGRID_MODEL name.
    """
    return Intake(left_of, assist, page).puzzle(text, timeout, Usage())


def ready_endpoint() -> Endpoint:
    """The model that the environment names, if all is in place to ask it."""
    endpoint = configured_endpoint()
    need("openai", "assist")
    return endpoint


@dataclass(frozen=True)
class Intake:
    left_of: LeftOf | None = None
    assist: bool = False
    page: Pages = None

    def puzzle(self, data: str | bytes, timeout: float | None, usage: Usage) -> Puzzle:
        deadline = deadline_after(timeout)
        if isinstance(data, bytes) and kind_of(data):
            from cluegrid.scans.recognition import recognise

            return self._from_scan(recognise(data, self.page, deadline), deadline, usage)
        if self.page is not None:
            raise InputError("only a PDF has pages to choose from")
        return self._from_text(data, deadline, usage)

    def corrected(self, text: str, corrections: Corrections, deadline: float) -> Gated:
        """By the grammar, with what a user says of the text."""
        return reader.read_corrected(text, corrections, self.left_of, deadline)

    def assisted(self, text: str | bytes, deadline: float, usage: Usage) -> "Assisted":
        from cluegrid.translation.assisted import read_assisted

        return read_assisted(reader.checked(text), self.left_of, deadline, configured_endpoint(), usage)

    def _from_text(self, text: str | bytes, deadline: float, usage: Usage) -> Puzzle:
        if self.assist:
            return self.assisted(text, deadline, usage).puzzle
        return reader.read(text, left_of=self.left_of, timeout=time_left(deadline))

    def _from_scan(self, scan: Recognised, deadline: float, usage: Usage) -> Puzzle:
        try:
            puzzle = self._from_text(scan.text, deadline, usage)
        except InputError as error:
            error.recognised = scan.text
            raise
        is_suspect = (
            scan.if_unsettled
            and is_fully_read(puzzle)
            and standing_of(puzzle, deadline) in ("none", "multiple")
        )
        doubts = scan.doubts + (scan.if_unsettled if is_suspect else ())
        return with_remarks(puzzle, doubts, scan.warnings, scan.text)
