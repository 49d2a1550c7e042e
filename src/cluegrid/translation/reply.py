"""A model's reply, parsed as notation into a proposal for each sentence."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import TypeVar

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.builders import all_of
from cluegrid.model.category import Shared
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_BYTES
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.notation.declarations import DECLARATION, Declarations
from cluegrid.notation.parser import Notation
from cluegrid.reading.ambiguity import decided
from cluegrid.reading.corrections import Role
from cluegrid.reading.formal import narrow
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.reader import LaidOut
from cluegrid.translation.prompts import label_of

T = TypeVar("T")

_THINKING = re.compile(
    r"\A.*</(?:think|thinking|thought|reasoning)>|<(?:think|thinking|thought|reasoning)>.*", re.S
)
_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)^[ \t]*```", re.S | re.M)
_LINE = re.compile(r"S(\d{1,4})[a-z]?[.:：]\s*(?:@(story|statement|ask|part|unread)\b\s*)?(.*)", re.I)
_CITATION = re.compile(r"\[(S\d{1,4}[a-z]?)\]")
_DECLARING = ("arrangement", "category", "scale", "shared", "flag", "hidden", "alias")
_LONGEST_LINE = 20_000
_LONGEST_REASON = 200


class FaultyReplyError(Exception):
    """What to tell the model, so that it can try again."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(faults)
        self.faults = faults


@dataclass
class Translation:
    """`proposals` match the text's passages. Questions name clues by the sentences' labels."""

    grid: Grid
    proposals: list[Proposal]

    @property
    def clues(self) -> dict[str, Clue]:
        return {
            label_of(index): decided(each.clue, ())
            for index, each in enumerate(self.proposals)
            if each.clue is not None and each.role != "statement"
        }

    def puzzle(self) -> Puzzle:
        grid = self.grid
        return Puzzle(grid.declared, self.clues, arrangement=grid.arrangement, hidden=grid.hidden)


def lines_of(reply: str) -> list[str]:
    """Without the model's thoughts, and without its chat round a block of code."""
    said = _THINKING.sub("", reply[:MAX_BYTES])
    blocks = [block for block in _FENCED.findall(said) if re.search(r"^\s*(?:S\d|@)", block, re.M)]
    return [line.strip().strip("`") for line in ("\n".join(blocks) or said).splitlines() if line.strip()]


def objection_in(reply: str) -> str | None:
    doubts = [line.removeprefix("@doubt") for line in lines_of(reply) if line.startswith("@doubt")]
    return _reason(doubts[0]) if doubts else None


def _reason(text: str) -> str:
    return "".join(filter(str.isprintable, text)).strip()[:_LONGEST_REASON]


def translation_in(reply: str, text: LaidOut, grid: Grid | None = None) -> Translation:
    """With `grid`, on that one, whatever it declares."""
    return _Reply(lines_of(reply), text).translation(grid)


class _Reply:
    def __init__(self, lines: list[str], text: LaidOut) -> None:
        self.text = text
        self.faults: list[str] = []
        self.declared = Declarations()
        self.said: list[list[tuple[str, str]]] = [[] for _ in text.passages]  # kind and content
        self.cited: set[str] = set()
        for line in lines:
            self._take(line)
        self.statements = self._statements()

    def _attempt(self, where: str, work: Callable[[], T]) -> T | None:
        try:
            return work()
        except InputError as error:
            self.faults.append(f"{where[:80]}: {error.message[:300]}")
            return None

    def _take(self, line: str) -> None:
        if declaration := DECLARATION.match(line):
            if (word := declaration[1].lower()) in _DECLARING:
                self._attempt(line, lambda: self.declared.add(word, declaration[2], 0))
            elif word == "ask":
                self.faults.append("an @ask line needs the label of its sentence, as in S9. @ask …")
        elif match := _LINE.match(line):
            if 1 <= int(match[1]) <= len(self.said):
                self.said[int(match[1]) - 1].append(((match[2] or "clue").lower(), match[3]))
            else:
                self.faults.append(f"there is no sentence S{match[1]}")

    def _statements(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for index, said in enumerate(self.said):
            claims = [f"({content})" for kind, content in said if kind == "statement"]
            found |= {
                label_of(index) + letter: each for letter, each in zip(ascii_lowercase, claims, strict=False)
            }
            if claims:
                found[label_of(index)] = f"({' and '.join(claims)})"
        return found

    def translation(self, grid: Grid | None) -> Translation:
        if missing := [label_of(index) for index, said in enumerate(self.said) if not said]:
            self.faults.append(f"no line has the label {', '.join(missing[:20])}: every sentence needs one")
        notation = self._attempt("the declarations", lambda: self._notation(grid or self._grid()))
        if notation is None:
            raise FaultyReplyError(self.faults)
        proposals = [self._proposal(index, notation) for index in range(len(self.said))]
        self.faults += [
            f"{label_of(index)}: no line cites this statement, so it would count for nothing"
            for index, each in enumerate(proposals)
            if each.role == "statement" and label_of(index) not in self.cited
        ]
        if self.faults:
            raise FaultyReplyError(self.faults)
        return Translation(notation.grid, proposals)

    def _grid(self) -> Grid:
        """What the user has declared stands, whatever the model says."""
        user, model = self.text.declared, self.declared
        categories = {each.name: each for each in (*model.lists, *user.lists)}
        if not categories:
            raise InputError("there is no @category line")
        is_alone = len(categories) == 1 and not any(isinstance(each, Shared) for each in categories.values())
        arrangement = user.arrangement or model.arrangement or ("row" if is_alone else "none")
        return Grid(categories.values(), arrangement, dict.fromkeys([*user.hidden, *model.hidden]))

    def _notation(self, grid: Grid) -> Notation:
        aliases = (*self.declared.aliases, *self.text.declared.aliases)
        return Notation(grid, {alias: Notation(grid).value(value) for _, alias, value in aliases})

    def _expanded(self, line: str, depth: int = 0) -> str:
        def statement(match: re.Match[str]) -> str:
            if match[1] not in self.statements:
                raise InputError(f"{match[0]} is no @statement")
            if depth > 8:
                raise InputError("statements cite one another in a ring: use a flag for which are true")
            self.cited.add(match[1].rstrip(ascii_lowercase))
            return self._expanded(self.statements[match[1]], depth + 1)

        expanded = _CITATION.sub(statement, line)
        if len(expanded) > _LONGEST_LINE:
            raise InputError("the line is too long")
        return narrow(expanded)

    def _proposal(self, index: int, notation: Notation) -> Proposal:
        said, passage = self.said[index], self.text.passages[index]

        def parsed(kind: str, parse: Callable[[str], T]) -> list[T]:
            def attempt(line: str) -> T | None:
                return self._attempt(label_of(index), lambda: parse(self._expanded(line)))

            found = (attempt(content) for each, content in said if each == kind)
            return [each for each in found if each is not None]

        kinds = dict(said)
        if "unread" in kinds:
            note = say(self.text.vocabulary.code, "model_unsure", reason=_reason(kinds["unread"]))
            return Proposal(passage, "unread", note=note, reader="model")
        clues, claims = parsed("clue", notation.clue), parsed("statement", notation.clue)
        questions = [self._worded(each, index) for each in parsed("ask", notation.question)]
        roles: dict[Role, object] = {
            "question": questions,
            "clue": clues,
            "statement": claims,
            "option": "part" in kinds,
            "story": True,
        }
        role = next(filter(roles.get, roles))
        parts = claims if role == "statement" else clues
        clue = None if not parts else parts[0] if len(parts) == 1 else all_of(*parts)
        return Proposal(passage, role, clue, questions, reader="model")

    def _worded(self, question: Question, index: int) -> Question:
        """In the text's words, premise and all. Several from one sentence also show their formal lines."""
        passages, first = self.text.passages, index
        while first and "part" in dict(self.said[first - 1]) and not self._is_lettered(first - 1):
            first -= 1
        words = self.text.vocabulary.joined(each.text for each in passages[first : index + 1])
        is_alone = sum(kind == "ask" for kind, _ in self.said[index]) == 1
        is_quoted = question.text in words
        return replace(
            question, text=words if is_alone else question.text if is_quoted else f"{words} [{question.text}]"
        )

    def _is_lettered(self, index: int) -> bool:
        marker = self.text.passages[index].marker
        return marker is not None and marker.lettered
