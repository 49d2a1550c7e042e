"""The types of the tools' results, which are the objects that `--json` prints."""

from pydantic import BaseModel, ConfigDict, Field

Rows = list[list[str | None]]


class Open(BaseModel):
    """A later release may add fields."""

    model_config = ConfigDict(extra="allow")


class Assumption(Open):
    clue: str
    reading: str
    other_count: int | None = Field(description="The solutions under the other reading.")


class Result(Open):
    status: str = Field(description='With "incomplete", "timeout" or "error", nothing here is an answer.')
    warnings: list[str] = []
    assumptions: list[Assumption] = []
    error: str | None = None
    send_back: str | None = Field(None, description="What to do about text that was not read.")
    notation: str | None = Field(None, description="The document that `send_back` speaks of.")


class Sentence(Open):
    id: str
    line: int
    text: str
    state: str = Field(description="read, ignored or unread")
    reading: str | None


class Answer(Open):
    question: str
    answer: str | None
    state: str = Field(description="settled, open, no option, several options or unread")


class Solved(Result):
    arrangement: str | None = None
    categories: list[str] = []
    rows: Rows = Field([], description="In position order. A cell that is not settled is null.")
    answers: list[Answer] = []
    clues: list[Sentence] = []


class Counted(Result):
    count: int | None = Field(None, description="null if they are too many; then see at_least.")
    count_text: str | None = None
    at_least: int | None = None


class Fact(Open):
    a: tuple[str, str]
    b: tuple[str, str]
    same: bool


class Step(Open):
    technique: str
    clues: list[str]
    given: list[Fact]
    found: list[Fact]
    text: str


class Argued(Open):
    question: str
    answer: str | None
    text: str = Field(description="The whole argument, ending with the answer.")


class Explained(Result):
    grade: str | None = None
    steps: list[Step] = []
    answers: list[Argued] = []
    rows: Rows = []


class Hinted(Result):
    wrong: Fact | None = Field(None, description="A mark that can't be right.")
    stages: list[str | None] = Field([], description="Where to look, and then the deduction.")
    step: Step | None = None


class Checked(Counted):
    redundant: list[str] = Field([], description="Ids of clues that can each go.")
    conflict: list[str] = Field([], description="Ids of clues that can't all hold.")
    suggestions: list[str] = Field([], description="Clues that together make an open puzzle unique.")


class Scored(Result):
    matched: int | None = None
    total: int | None = None
    satisfied: list[str] = []
    broken: list[str] = []


class Made(Open):
    id: str
    text: str
    categories: list[str]
    rows: Rows
    grade: str | None


class Generated(Result):
    seed: int | None = None
    puzzles: list[Made] = []
