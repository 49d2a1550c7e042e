"""A stand-in server that relays `--assist` to a model which has no API here, by files in a folder.

    python benchmarks/relay.py FOLDER [PORT]

Each new request is written whole to NAME.request.txt, and refused for now. Once the model's answer lies in
NAME.reply.txt, the same request gets it. So run the puzzles again until no new request appears.
"""

import hashlib
import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def relayed(messages: list[dict[str, str]], folder: Path) -> tuple[int, object]:
    request = "".join(f"===== {each['role']} =====\n{each['content']}\n" for each in messages)
    name = hashlib.sha256(request.encode()).hexdigest()[:10]
    reply = folder / f"{name}.reply.txt"
    if not reply.exists():
        (folder / f"{name}.request.txt").write_text(request, encoding="utf-8")
        return 400, {"error": {"message": f"waiting for {reply.name}"}}
    message = {"role": "assistant", "content": reply.read_text(encoding="utf-8")}
    return 200, {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}


class Relay(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, answer = relayed(request["messages"], Path(sys.argv[1]))
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2]) if sys.argv[2:] else 8751), Relay).serve_forever()
