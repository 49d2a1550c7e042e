"""The tools. Their docstrings are what an assistant reads."""

import json
from inspect import cleandoc
from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from cluegrid import __version__
from cluegrid.generating.styles import StyleName, WantedGrade
from cluegrid.mcp import results
from cluegrid.mcp.calls import called
from cluegrid.model.limits import MAX_CLUES
from cluegrid.model.source import LeftOf
from cluegrid.notation.document import guide
from cluegrid.service import handlers, requests
from cluegrid.service.requests import LONGEST

Text = Annotated[
    str, Field(description="The puzzle itself, never a path: English or Chinese as written, or the notation.")
]
Without = Annotated[tuple[str | int, ...], Field(max_length=MAX_CLUES, description="Ids of clues to drop.")]
Sides = Annotated[LeftOf | None, Field(description='What a bare "left of" means, if it is known.')]
Seconds = Annotated[float, Field(gt=0, le=LONGEST, description="Give up after this many seconds.")]
MOST_MADE = 20

_INSTRUCTIONS = (
    "Solves, explains, checks and makes logic puzzles: grids, line-ups, groups, liars and exam questions. "
    "Send a puzzle's text just as the user gave it. If a result has `send_back`, do as it says: what an "
    '"incomplete" result holds is no answer. Pass its `assumptions` and `warnings` on to the user.'
)


async def _result(handler: handlers.Handler, body: requests.Request) -> CallToolResult:
    record = await called(handler, body)
    return CallToolResult(
        content=[TextContent(type="text", text=json.dumps(record, ensure_ascii=False))],
        structured_content=record,
        is_error=record["status"] in ("error", "timeout"),
    )


async def solve(
    text: Text, without: Without = (), left_of: Sides = None, timeout: Seconds = LONGEST
) -> Annotated[CallToolResult, results.Solved]:
    """Solve a logic puzzle, prove its solution unique and answer its questions.

    Send the text as it stands first. `status` is unique, multiple or none if all of it was read. If it is
    incomplete, the rows are no answer, and `send_back` says what to send next, in the notation below.
    """
    body = requests.Solve(text=text, without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.solve, body)


async def count(
    text: Text, without: Without = (), left_of: Sides = None, timeout: Seconds = LONGEST
) -> Annotated[CallToolResult, results.Counted]:
    """Count a puzzle's solutions exactly."""
    body = requests.Text(text=text, without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.count, body)


async def explain(
    text: Text,
    without: Without = (),
    left_of: Sides = None,
    timeout: Seconds = LONGEST,
    detail: Annotated[bool, Field(description="Also the routine steps.")] = False,
) -> Annotated[CallToolResult, results.Explained]:
    """Solve a puzzle step by step, as a person would, argue its answers and grade it."""
    body = requests.Explain(detail=detail, text=text, without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.explain, body)


async def hint(
    text: Text,
    marks: Annotated[
        tuple[str, ...], Field(max_length=MAX_CLUES, description='Such as "Ann has the cat" or "Bob != 2".')
    ] = (),
    without: Without = (),
    left_of: Sides = None,
    timeout: Seconds = LONGEST,
) -> Annotated[CallToolResult, results.Hinted]:
    """For someone who is stuck: name a wrong one of their marks so far, or else the easiest next step."""
    body = requests.Hint(text=text, lines=[*marks], without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.hint, body)


async def check(
    text: Text,
    without: Without = (),
    left_of: Sides = None,
    timeout: Seconds = LONGEST,
    meant: Annotated[
        tuple[str, ...],
        Field(max_length=MAX_CLUES, description="Marks of the solution that the setter meant."),
    ] = (),
) -> Annotated[CallToolResult, results.Checked]:
    """For setters: whether the solution is unique, which clues are redundant or clash, and what to add."""
    body = requests.Check(text=text, meant=[*meant], without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.check, body)


async def score(
    text: Text,
    answer: Annotated[str, Field(description="The filled table, as CSV, Markdown or JSON.")],
    without: Without = (),
    left_of: Sides = None,
    timeout: Seconds = LONGEST,
) -> Annotated[CallToolResult, results.Scored]:
    """Mark an answer: `status` is correct or incorrect, with the clues that it satisfies and breaks."""
    body = requests.Score(text=text, answer=answer, without=[*without], left_of=left_of, timeout=timeout)
    return await _result(handlers.score, body)


async def generate(
    size: Annotated[str, Field(max_length=20, description="Entities x categories.")] = "5x4",
    grade: WantedGrade = "any",
    style: StyleName = "row",
    language: Literal["en", "zh"] = "en",
    theme: Annotated[str | None, Field(max_length=40, description="The name of a built-in theme.")] = None,
    seed: int | None = None,
    count: Annotated[int, Field(ge=1, le=MOST_MADE)] = 1,
    timeout: Seconds = LONGEST,
) -> Annotated[CallToolResult, results.Generated]:
    """Make new puzzles, each with just one solution. Show the `text`; the `rows` give it away."""
    body = requests.Generate(
        size=size,
        grade=grade,
        style=style,
        language=language,
        theme=theme,
        seed=seed,
        count=count,
        timeout=timeout,
    )
    return await _result(handlers.generate, body)


def create_server() -> MCPServer:
    server = MCPServer("cluegrid", version=__version__, instructions=_INSTRUCTIONS, log_level="WARNING")
    harmless = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (solve, count, explain, hint, check, score, generate):
        description = cleandoc(tool.__doc__ or "") + f"\n\n{guide()}" * (tool is solve)
        server.add_tool(tool, description=description, annotations=harmless)
    server.resource("cluegrid://notation", name="notation", mime_type="text/markdown")(guide)
    return server
