"""Twenty clients solve the Einstein riddle for a minute: errors, speed and the server's memory."""

import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from time import perf_counter, sleep
from urllib.parse import urlsplit

import psutil

CLIENTS, SECONDS = 20, 60
TEXT = (Path(__file__).parent.parent / "examples/einstein.en.txt").read_text("utf-8")
SERIALS = count()


def new_body() -> str:
    """A worker keeps its last few readings, so each text ends in blank lines and spaces of its own."""
    lines, spaces = divmod(next(SERIALS) % 1000, 100)
    return json.dumps({"text": TEXT + "\n" * lines + " " * spaces})


def client(address: str, until: float) -> list[tuple[float, bool]]:
    """The milliseconds of each request, and whether its answer was right."""
    connection, results = HTTPConnection(address), []
    while (started := perf_counter()) < until:
        connection.request("POST", "/api/solve", new_body(), {"Content-Type": "application/json"})
        answers = json.load(connection.getresponse()).get("answers", [{}])
        results.append((1000 * (perf_counter() - started), answers[0].get("answer") == "German"))
    return results


def megabytes(process: psutil.Process) -> int:
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) >> 20


command = [sys.executable, "-m", "cluegrid", "serve", "--port", "0", "--no-open"]
with (
    subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
    ThreadPoolExecutor(CLIENTS) as pool,
):
    try:
        address = urlsplit(server.stdout.readline().split()[3]).netloc
        running = [pool.submit(client, address, perf_counter() + SECONDS) for _ in range(CLIENTS)]
        memory = []
        for _ in range(6):
            sleep(SECONDS / 6)
            memory.append(megabytes(psutil.Process(server.pid)))
        times, right = zip(*(result for each in running for result in each.result()), strict=True)
    finally:
        server.terminate()
print(f"\n{CLIENTS} clients for {SECONDS} s: {len(times):,} requests, {right.count(False)} errors")
print(
    f"  median {statistics.median(times):.0f} ms, worst {max(times):,.0f} ms; MB every ten seconds: {memory}"
)
