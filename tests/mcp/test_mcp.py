"""`cluegrid mcp`, through the SDK's own client, which also checks each result against its schema."""

import json
import subprocess

import pytest
from anyio.from_thread import start_blocking_portal
from commands import COMMAND, record
from hard_puzzles import HARD
from mcp import Client, StdioServerParameters
from stand_in import PETS
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW


@pytest.fixture(scope="module")
def ask():
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"])
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield lambda method, *arguments: portal.call(getattr(client, method), *arguments)


@pytest.fixture
def call(ask):
    return lambda tool, **arguments: ask("call_tool", tool, arguments).structured_content


def test_the_tools_are_typed_and_teach_the_notation(ask):
    tools = {tool.name: tool for tool in ask("list_tools").tools}
    assert [*tools] == ["solve", "count", "explain", "hint", "check", "score", "generate"]
    assert all("status" in tool.output_schema["required"] for tool in tools.values())
    guide = ask("read_resource", "cluegrid://notation").contents[0].text
    assert "@shared" in guide and guide.strip() in tools["solve"].description


@pytest.mark.parametrize("tool", ["solve", "count", "explain", "hint", "check"])
def test_a_tool_gives_what_its_command_prints(call, tool):
    assert call(tool, text=EINSTEIN_ZH) == record(tool, text=EINSTEIN_ZH)[1]


def test_a_made_puzzle_is_hinted_and_scored(call):
    (made,) = call("generate", size="3x2", seed=1)["puzzles"]
    table = "\n".join(map(",".join, [made["categories"], *made["rows"]]))
    assert call("score", text=made["text"], answer=table)["status"] == "correct"
    wrong = call("hint", text=made["text"], marks=["{} != {}".format(*made["rows"][0])])["wrong"]
    assert {wrong["a"][1], wrong["b"][1]} == {*made["rows"][0]}


def test_doing_as_an_unread_result_says_solves_it(call):
    result = call(
        "solve", text=ROW + "1. Ann's pet talks back to her at breakfast time.\n2. Bob has the cat."
    )
    assert result["status"] == "incomplete" and "labelled 1," in result["send_back"]
    lines = ["1. Ann = owl" if "@unread" in line else line for line in result["notation"].splitlines()]
    again = call("solve", text="\n".join(lines))
    assert again["status"] == "multiple" and "send_back" not in again
    assert "send_back" in call("explain", text=PETS)


def test_a_path_is_only_text(ask):
    result = ask("call_tool", "solve", {"text": str(ROOT / "examples/einstein.en.txt")})
    assert result.is_error and "@cluegrid 2" in result.structured_content["send_back"]
    assert ask("call_tool", "generate", {"theme": "../pyproject.toml"}).is_error


def test_limits_hold_and_the_server_goes_on(ask, call):
    assert call("solve", text=HARD, timeout=0.5)["status"] == "timeout"
    assert "limit" in call("solve", text="x" * 2_000_000)["error"]
    assert ask("call_tool", "solve", {"text": EINSTEIN_EN, "timeout": 600}).is_error
    assert ask("call_tool", "generate", {"count": 1_000}).is_error
    assert call("solve", text=EINSTEIN_EN)["answers"][0]["answer"] == "German"


def test_standard_output_holds_only_the_protocol():
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "solve", "arguments": {"text": EINSTEIN_ZH}}},
    ]
    with subprocess.Popen([*COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(
            "".join(json.dumps({"jsonrpc": "2.0"} | each) + "\n" for each in messages).encode()
        )
        server.stdin.flush()
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        assert server.communicate()[0] == b"" and server.returncode == 0
