"""The bodies that the API takes, and what every answer has."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from cluegrid.api.operations import Method
from cluegrid.generating.styles import Preset, Split, StyleName, WantedGrade
from cluegrid.model.limits import MAX_CATEGORIES, MAX_CLUES, MAX_ENTITIES
from cluegrid.model.source import LeftOf
from cluegrid.reading.corrections import Correction, Corrections
from cluegrid.rendering.choices import Paper
from cluegrid.translation.settings import ASSISTED_TIMEOUT

LONGEST = 60.0  # seconds that a request may ask for

Value = Annotated[tuple[str, str], Field(description='[category, name]; a position is ["position", "1"]')]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")
    timeout: float = Field(default=LONGEST, gt=0, le=LONGEST, description="Seconds.")
    interface: Literal["en", "zh"] | None = Field(
        default=None, description="Word remarks and errors as the page does, in this language."
    )


class Text(Request):
    text: str = Field(description="A puzzle: prose, notation or JSON, up to 1 MB.")
    without: list[str | int] = Field(default=[], max_length=MAX_CLUES, description="Ids of clues to drop.")
    left_of: LeftOf | None = None
    corrections: Corrections = Field(default=Corrections(), description="What the user says of the text.")


class Vet(Text):
    sentence: Correction = Field(description="A correction that is to join the others.")


class Assist(Text):
    timeout: float = Field(default=ASSISTED_TIMEOUT, gt=0, le=ASSISTED_TIMEOUT, description="Seconds.")


class Recognise(Request):
    file: Base64Bytes = Field(description="A PNG, JPEG, WebP or PDF file.")
    page: int | None = Field(default=None, ge=1, description="Of a PDF; by default, the first.")


class Solve(Text):
    method: Method = "search"
    stats: bool = False
    limit: int | None = Field(default=None, ge=1, le=1_000, description="List this many solutions.")
    offset: int = Field(default=0, ge=0, le=1_000_000, description="Start the list after this many.")
    order: list[str] | None = Field(
        default=None, max_length=MAX_CATEGORIES, description="For the table method."
    )
    seed: int = Field(default=0, description="For the genetic method.")


class Mark(BaseModel):
    a: Value
    b: Value
    same: bool


class Marks(Text):
    marks: list[Mark] = Field(default=[], max_length=50_000)


class Explain(Text):
    detail: bool = Field(default=False, description="Also the copying of clues and routine crossing-out.")


class Check(Text):
    meant: list[str] = Field(
        default=[], max_length=MAX_CLUES, description="Marks of the solution that was meant."
    )


class Hint(Marks):
    lines: list[str] = Field(
        default=[], max_length=MAX_CLUES, description='More marks, as sentences or as "Ann != cat".'
    )


class Score(Text):
    answer: str = Field(description="CSV, a Markdown table or JSON.")


class Print(Text):
    paper: Paper = "a4"
    solutions: bool = True
    steps: bool = False


class Generate(Request):
    size: str = Field(default="5x4", max_length=20)
    grade: WantedGrade = "any"
    style: StyleName = "row"
    language: str = Field("en", max_length=20)
    theme: str | None = Field(default=None, max_length=40, description="The name of a built-in theme.")
    kinds: list[str] | None = Field(default=None, max_length=40)
    herrings: int = 0
    preset: Preset | None = None
    conditionals: bool = False
    choices: bool = False
    difficulty: bool = False
    split: Split | None = None
    steps: bool = False
    seed: int | None = None
    start: int = Field(default=0, ge=0)
    count: int = Field(default=1, ge=1, le=100)


class Picked(BaseModel):
    a: Value
    relation: tuple[str, str] = Field(description="One of the `relations` that /api/view gives.")
    b: Value


class Mend(Text):
    """With one of `picked`, `line` and `story`."""

    id: str | int
    story: bool = False
    picked: Picked | None = None
    line: str | None = Field(default=None, min_length=1, max_length=10_000)


class Listed(BaseModel):
    name: str
    values: list[str | None] = Field(max_length=MAX_ENTITIES)


class Recategorise(Text):
    categories: list[Listed] = Field(min_length=1, max_length=MAX_CATEGORIES)


class Answer(BaseModel):
    """With the further fields of the command of the same name."""

    model_config = ConfigDict(extra="allow")
    status: str
    warnings: list[str] = []
    assumptions: list[dict[str, str | int | None]] = []


class Failure(Answer):
    error: str
    line: int | None
