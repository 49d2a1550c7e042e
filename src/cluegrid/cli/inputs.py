"""Runs a command on a file, on standard input, or on each line of a batch."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    closing,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

import click

from cluegrid.api.intake import ready_endpoint
from cluegrid.cli.job import BAD_INPUT, DONE, UNSETTLED, Job, Options, print_record
from cluegrid.cli.progress import bar
from cluegrid.errors import CluegridError, InputError, MissingExtraError, OutOfTimeError, closest
from cluegrid.files import decode, decoded_lines, printable
from cluegrid.model.limits import MAX_BYTES
from cluegrid.rendering.records import Record, failure_record, recognised_lines
from cluegrid.scans.kinds import MOST_SCAN_BYTES, kind_of

T = TypeVar("T")
R = TypeVar("R")
Command = Callable[[Job], int]
_MOST_BYTES = 4 * MAX_BYTES + 8  # just enough to know that any encoding of it is past the limit
_BATCH_SUFFIXES = (".jsonl", ".ndjson")


class Entry(NamedTuple):
    name: str
    text: str | bytes
    size: int  # in its file
    record: Record  # the whole line, in a batch


def run(command: Command, file: str, options: Options) -> int:
    name = "<stdin>" if file == "-" else file
    try:
        if options.assist:
            ready_endpoint()  # once, and not for each line of a batch
        with _opened(file) as stream:
            text = _contents(stream, file)
            if not isinstance(text, bytes):
                _run_batch(command, text, file, name, options)
                return DONE
    except (InputError, MissingExtraError) as error:
        return _fail(error, name, options, {})
    return _run_one(command, text, name, options, {})


def mapped(work: Callable[[T], R], items: Iterator[T], jobs: int) -> AbstractContextManager[Iterator[R]]:
    if jobs == 1:
        return nullcontext(map(work, items))
    from cluegrid.processes import on_workers

    return closing(on_workers(work, items, jobs))


def progress_through(file: str) -> AbstractContextManager[Callable[[int], None]]:
    """A bar that advances by bytes."""
    size = Path(file).stat().st_size if file != "-" and Path(file).is_file() else 0
    return bar("<stdin>" if file == "-" else file, size or None)


def _run_batch(
    command: Command, lines: Iterator[tuple[int, bytes]], file: str, name: str, options: Options
) -> None:
    run_line = partial(_run_line, command, name, options)
    with progress_through(file) as advance:
        if options.jobs == 1:
            for number, line in lines:
                run_line(number, line)
                advance(len(line))
            return
        work = partial(_captured, run_line, sys.stdout.isatty(), sys.stdout.encoding)
        with mapped(work, lines, options.jobs) as results:
            for output, errors, size in results:
                print(output, end="", flush=True)
                print(errors, end="", file=sys.stderr, flush=True)
                advance(size)


class _Capture(io.TextIOWrapper):
    """Passes for the parent's standard output, so that tables are drawn and coloured alike."""

    def __init__(self, is_terminal: bool, encoding: str) -> None:
        super().__init__(io.BytesIO(), encoding, errors="replace", newline="")
        self.is_terminal = is_terminal

    def isatty(self) -> bool:
        return self.is_terminal


def _captured(
    run_line: Callable[[int, bytes], None], is_terminal: bool, encoding: str, numbered: tuple[int, bytes]
) -> tuple[str, str, int]:
    """What a line prints on each stream, and its size."""
    with redirect_stdout(_Capture(is_terminal, encoding)) as output, redirect_stderr(io.StringIO()) as errors:
        run_line(*numbered)
    output.seek(0)
    return output.read(), errors.getvalue(), len(numbered[1])


def puzzle_texts(file: str) -> Iterator[Entry]:
    """A file's puzzle, or each in a batch. A bad line ends it."""
    try:
        with _opened(file) as stream:
            text = _contents(stream, file)
            if isinstance(text, bytes):
                yield Entry(Path(file).name if file != "-" else "<stdin>", text, len(text), {})
                return
            for number, line in text:
                head: Record = {"id": None}
                record = _record_in(line, number, head)
                yield Entry(
                    str(number if head["id"] is None else head["id"]), record["text"], len(line), record
                )
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _contents(stream: IO[bytes], file: str) -> bytes | Iterator[tuple[int, bytes]]:
    """One puzzle's text or picture, or else the numbered lines of a batch."""
    if file.lower().endswith(_BATCH_SUFFIXES):
        return _batch_lines(stream, stream.readline())
    first = stream.readline(_MOST_BYTES)
    if file == "-" and _is_batch_line(first):
        return _batch_lines(stream, first)
    head = first + stream.read(_MOST_BYTES - len(first))
    return head + stream.read(MOST_SCAN_BYTES + 1 - len(head)) if kind_of(head) else head


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    if file == "-":
        # Not sys.stdin.buffer: Python aborts if it exits while a thread waits on that.
        yield open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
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
            click.echo(printable(f"{where}: {fault['error']}"), err=True)
        for line in recognised_lines(record.get("recognised"), "en"):
            click.echo(line, err=True)
    return UNSETTLED if timed_out else BAD_INPUT


def _is_batch_line(line: bytes) -> bool:
    try:
        return "text" in json.loads(line).keys()  # noqa: SIM118 (a list or a string is no batch)
    except (ValueError, AttributeError, RecursionError):
        return False


def _batch_lines(stream: IO[bytes], first: bytes) -> Iterator[tuple[int, bytes]]:
    """Each line is decoded on its own later, so that a damaged one spoils no other."""
    lines: Iterator[bytes] = chain([first], stream)
    if b"\0" in first or first.startswith(codecs.BOM_UTF16_LE):  # a line ends in more than one byte
        whole = stream if stream.seekable() else io.BytesIO(first + stream.read())
        lines = map(str.encode, decoded_lines(whole))
    found = False
    for number, line in enumerate(lines, 1):
        if line.strip(b"\xef\xbb\xbf \t\r\n\x1a"):
            found = True
            yield number, line
    if not found:
        raise InputError("the batch is empty")


def _record_in(line: bytes, number: int, head: Record) -> Record:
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
    return entry


def _run_line(command: Command, name: str, options: Options, number: int, line: bytes) -> None:
    head: Record = {"id": None}
    try:
        text = _record_in(line, number, head)["text"]
    except InputError as error:
        _fail(error, name, options, head)
    else:
        label = f"{name}:{number}" if head["id"] is None else json.dumps(head["id"], ensure_ascii=False)
        if not options.as_json and not options.stored:
            print(f"# {label}")
        _run_one(command, text, label, options, head)


@dataclass(frozen=True)
class SecondFile:
    """Such as an answer. It is read once, and a fault in that is each puzzle's result."""

    contents: bytes | InputError

    def data(self) -> bytes:
        if isinstance(self.contents, InputError):
            raise InputError(self.contents.message)
        return self.contents


def read_beside(file: str) -> SecondFile:
    try:
        with _opened(file) as stream:
            return SecondFile(stream.read(_MOST_BYTES))
    except InputError as error:
        return SecondFile(InputError(f"{file}: {error.message}"))
