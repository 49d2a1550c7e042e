"""Runs a command on a file, on standard input, or on each line of a batch."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

import click

from cluegrid.cli.jobs import BAD_INPUT, DONE, UNSETTLED, Job, Options, print_record
from cluegrid.cli.progress import bar
from cluegrid.errors import CluegridError, InputError, OutOfTimeError, closest
from cluegrid.model.limits import MAX_BYTES
from cluegrid.reading.text.decoding import decode, marked_encoding
from cluegrid.rendering.records import Record, failure_record

Command = Callable[[Job], int]
_MOST_BYTES = 4 * MAX_BYTES + 8  # just enough to know that any encoding of it is past the limit
_BATCH_SUFFIXES = (".jsonl", ".ndjson")


def run(command: Command, file: str, options: Options) -> int:
    name = "<stdin>" if file == "-" else file
    try:
        with _opened(file) as stream:
            text = _contents(stream, file)
            if not isinstance(text, bytes):
                for number, line in text:
                    _run_line(command, line, number, name, options)
                return DONE
    except InputError as error:
        return _fail(error, name, options, {})
    return _run_one(command, text, name, options, {})


def puzzle_texts(file: str) -> Iterator[tuple[str, str]]:
    """The name and text of a file's puzzle, or of each in a batch. A bad line ends it."""
    try:
        with _opened(file) as stream:
            text = _contents(stream, file)
            if isinstance(text, bytes):
                yield Path(file).name if file != "-" else "<stdin>", decode(text)
                return
            for number, line in text:
                head: Record = {"id": None}
                puzzle = _text_in(line, number, head)
                yield str(number if head["id"] is None else head["id"]), puzzle
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _contents(stream: IO[bytes], file: str) -> bytes | Iterator[tuple[int, bytes]]:
    """One puzzle's text, or else the numbered lines of a batch."""
    if file.lower().endswith(_BATCH_SUFFIXES):
        return _batch_lines(stream, stream.readline(), file)
    first = stream.readline(_MOST_BYTES)
    if file == "-" and _is_batch_line(first):
        return _batch_lines(stream, first, "<stdin>")
    return first + stream.read(_MOST_BYTES - len(first))


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    if file == "-":
        yield sys.stdin.buffer
        return
    path = Path(file)
    try:
        stream = path.open("rb")
    except FileNotFoundError:
        nearby = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
        guess = closest(path.name, nearby[:2000])
        raise InputError("no such file" + (f'; did you mean "{guess}"?' if guess else "")) from None
    except OSError as error:
        raise InputError(f"can't be read: {(error.strerror or '').lower()}") from None
    with stream:
        yield stream


def _run_one(command: Command, text: str | bytes, name: str, options: Options, head: Record) -> int:
    job = None
    try:
        job = Job(text, name, options, head)
        return command(job)
    except CluegridError as error:
        return _fail(error, job.name if job else name, options, head)


def _fail(error: CluegridError, name: str, options: Options, head: Record) -> int:
    timed_out = isinstance(error, OutOfTimeError)
    record = failure_record("timeout" if timed_out else "error", error)
    if timed_out:
        record["error"] = f"timed out after {options.timeout:g} s; allow more with --timeout"
    if options.as_json:
        print_record(head | record)
    if not (options.as_json and head):
        for fault in record.get("errors", [record]):
            where = f"{name}:{fault['line']}" if fault["line"] else name
            click.echo(f"{where}: {fault['error']}".replace("\x1b", "\ufffd"), err=True)
    return UNSETTLED if timed_out else BAD_INPUT


def _is_batch_line(line: bytes) -> bool:
    try:
        return "text" in json.loads(line).keys()  # noqa: SIM118 (a list or a string is no batch)
    except (ValueError, AttributeError, RecursionError):
        return False


def _batch_lines(stream: IO[bytes], first: bytes, name: str) -> Iterator[tuple[int, bytes]]:
    lines: Iterator[bytes] = chain([first], stream)
    if (marked_encoding(first) or "utf-8").startswith(("utf-16", "utf-32")) or b"\0" in first:
        lines = io.BytesIO(decode(first + stream.read()).encode())
    found = False
    size = None if stream is sys.stdin.buffer else Path(name).stat().st_size
    with bar(name, size or None) as advance:
        for number, line in enumerate(lines, 1):
            if line.strip(b"\xef\xbb\xbf \t\r\n\x1a"):
                found = True
                yield number, line
            advance(len(line))
    if not found:
        raise InputError("the batch is empty")


def _text_in(line: bytes, number: int, head: Record) -> str:
    """The id goes into `head`, even if the line is bad."""
    try:
        entry = json.loads(decode(line))
    except InputError as error:
        raise InputError(error.message, number) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {getattr(error, 'msg', error)}", number) from None
    if isinstance(entry, dict):
        head["id"] = entry.get("id")
    if not isinstance(entry, dict) or not isinstance(entry.get("text"), str):
        raise InputError('each line of a batch must be an object with a "text" string', number)
    return str(entry["text"])


def _run_line(command: Command, line: bytes, number: int, name: str, options: Options) -> None:
    head: Record = {"id": None}
    try:
        text = _text_in(line, number, head)
    except InputError as error:
        _fail(error, name, options, head)
    else:
        label = f"{name}:{number}" if head["id"] is None else json.dumps(head["id"], ensure_ascii=False)
        if not options.as_json and not options.stored:
            print(f"# {label}")
        _run_one(command, text, label, options, head)


def read_beside(file: str) -> bytes:
    """A second file that a command takes, such as an answer."""
    try:
        with _opened(file) as stream:
            return stream.read(_MOST_BYTES)
    except InputError as error:
        raise InputError(f"{file}: {error.message}") from None
