"""A model's server on loopback, which says what a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-only-for-this-test"
# The grammar can't know who would be in the tank, or on the perch.
PETS = """Ann, Bob and Cy each have a different pet: a cat, a parrot or a fish.
1. Ann's pet can't abide the water, and would never be seen in a tank.
2. Bob's pet talks back.
Who has the cat?"""
LISTS = "@category name: Ann, Bob, Cy\n@category pet: cat, parrot, fish\n"
FAITHFUL = LISTS + "S1. @story\nS2. Ann != fish\nS3. Bob = parrot\nS4. @ask name(cat)"
HANG = object()


def completion(content, finish="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return 200, {
        "choices": [{"index": 0, "finish_reason": finish, "message": message}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    }


class StandIn(ThreadingHTTPServer):
    """`first` answers the first translation's requests, and `second` the other's: text, or (status, body)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.environment = {
            "CLUEGRID_MODEL_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "CLUEGRID_MODEL": "stand-in",
            "CLUEGRID_MODEL_KEY": KEY,
        }
        self.closing = threading.Event()
        self.says(FAITHFUL)
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def says(self, first, second=None):
        self.first, self.second, self.requests = first, first if second is None else second, []

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        self.server.requests.append((self.headers, messages))
        reply = self.server.second if "use the same names" in messages[1]["content"] else self.server.first
        reply = reply[min(len(messages) // 2, len(reply)) - 1] if isinstance(reply, list) else reply
        if reply is HANG:
            self.server.closing.wait()
            return
        status, body = completion(reply) if isinstance(reply, str) else reply
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", self.path + "/moved")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
