"""A question's answer, with its argument."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cluegrid.model.step import Step
from cluegrid.narration.examples import in_a_line
from cluegrid.narration.steps import Narrator, enclosing
from cluegrid.reasoning.arguments import Claim
from cluegrid.reasoning.comparisons import opened
from cluegrid.reasoning.inquiry import Point, Reply
from cluegrid.reasoning.verdicts import marks_of


@dataclass(frozen=True, slots=True)
class Answer:
    """`text` is the whole argument, ending with the `answer`; `steps` are those beyond the puzzle's own."""

    question: str
    answer: str | None
    text: str
    steps: tuple[Step, ...] = ()


class Answerer:
    def __init__(self, narrator: Narrator, reply: Reply, known: set[int]) -> None:
        self.narrator = narrator
        self.voice = narrator.voice
        self.say = narrator.voice.sentence
        self.reply = reply
        self.known = set() if reply.stands_alone else set(known)
        self.steps: list[Step] = []
        self.shown: str | None = None  # the last example

    def answer(self) -> Answer:
        reply = self.reply
        with self.narrator.aside(reply.stands_alone):
            lines = [*self._premises(), *(line for point in reply.points for line in self._point(point))]
        state = reply.answer if reply.answer is not None else self.voice.say(f"state_{reply.state}")
        text = "\n".join([*lines, self.say("answer", answer=state)])
        return Answer(reply.question.text, reply.answer, text, tuple(self.steps))

    def _premises(self) -> Iterator[str]:
        voice, reply = self.voice, self.reply
        if reply.question.without:
            yield self.say("set_aside", clues=voice.clues(reply.question.without))
        if reply.premises:
            facts = self.narrator.claims.all_told([Claim(each, True) for each in reply.premises])
            is_retold = reply.question.most or all(map(self.narrator.quoter.is_retold, reply.premises))
            yield self.say(
                "as_asked" if not is_retold else "as_far_as_can_be" if reply.question.most else "given",
                facts=facts,
            )
        steps = self.narrator.steps(reply.moves, self.known)
        self.steps += steps
        yield from outline(steps, 0)
        if reply.moves and reply.moves[-1].proof.absurd:
            yield self.say("no_premise")

    def _point(self, point: Point) -> Iterator[str]:
        voice, narrator = self.voice, self.narrator
        claim = "" if point.clue is None else narrator.claims.told(Claim(point.clue, True))
        subject = voice.word("option_claim" if point.label else "claim", label=point.label, claim=claim)
        if point.label and (point.clue is None or not narrator.quoter.is_retold(point.clue)):
            subject = point.label
        examples = [in_a_line(each, voice) for each in point.examples]
        if point.finding == "every":
            yield self.say(
                "these_solutions" if point.chain else "every_solution" if examples else "counted_by_search"
            )
            yield from (f"- #{number}: [{each}]" for number, each in enumerate(examples, 1))
            yield from self._chain(point, subject) if point.chain else ()
        elif point.verdict:
            yield self._evident(point, subject)
        elif point.chain:
            yield from self._chain(point, subject)
        else:
            key = point.finding.replace(" ", "_")
            shown = voice.listed([voice.word("example", example=each) for each in examples], "and")
            yield self.say(
                f"found_{key}",
                subject=subject,
                example=voice.word("same_example") if shown == self.shown else shown,
            )
            self.shown = shown or self.shown

    def _evident(self, point: Point, subject: str) -> str:
        assert point.verdict is not None
        grounds, claim = self.narrator.grounds(set()), point.verdict.claim
        if not point.label and marks_of(opened(claim), self.voice.cells) and point.verdict.grounds:
            return self.say("plain", facts=grounds.told(point.verdict.grounds, in_full=True))
        reasons = grounds.judged([point.verdict], brief=True) * bool(
            point.verdict.grounds
        ) or self.voice.word("one_to_one")
        reasons = self.voice.word("as_shown") if reasons == self.narrator.claims.told(claim) else reasons
        return self.say(f"evident_{point.finding}", subject=subject, reasons=reasons)

    def _chain(self, point: Point, subject: str) -> Iterator[str]:
        narrator = self.narrator
        with narrator.aside(point.stands_alone):
            inner = narrator.steps(point.chain, set() if point.stands_alone else set(self.known), point.goal)
        text = self.say(f"shown_{point.finding}", subject=subject)
        self.steps.append(enclosing("option", inner, text))
        if len(inner) == 1 and not inner[0].steps:
            yield text + self.voice.word("space") + inner[0].text.replace("\n", "\n  ")
        else:
            yield from (text, *outline(inner, 1))


def outline(steps: Sequence[Step], depth: int) -> Iterator[str]:
    for step in steps:
        indent = "  " * depth
        yield f"{indent}• " + step.text.replace("\n", f"\n{indent}  ")
        yield from outline(step.steps, depth + 1)
