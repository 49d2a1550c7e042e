"""The model's server. Nothing else in cluegrid opens a connection."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any, TypeVar

from cluegrid.errors import need
from cluegrid.model.deadline import time_left
from cluegrid.translation.settings import Endpoint, Usage

T = TypeVar("T")
Message = dict[str, str]

_RETRIES = 2  # after a busy or failing server, and again after a useless reply
_LONGEST_WAIT = 3600.0
_SHORTEST_SECRET = 8  # a shorter key, such as "x", is a placeholder, and may be part of any reply


class ModelError(Exception):
    """No usable translation. The key names a message."""

    def __init__(self, key: str, **fields: object) -> None:
        super().__init__(key)
        self.key, self.fields = key, fields


class Client:
    def __init__(self, endpoint: Endpoint, usage: Usage, deadline: float) -> None:
        self.endpoint, self.usage, self.deadline = endpoint, usage, deadline
        self.sdk = need("openai", "assist")
        # The key, organisation and project are given, or the SDK would send those meant for OpenAI.
        self.client = self.sdk.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",
            default_headers={"OpenAI-Organization": self.sdk.omit, "OpenAI-Project": self.sdk.omit},
            max_retries=_RETRIES,
            http_client=self.sdk.DefaultHttpxClient(
                follow_redirects=False, event_hooks={"request": [self._count]}
            ),
        )

    def close(self) -> None:
        self.client.close()

    def _count(self, _request: object) -> None:
        self.usage.requests += 1

    def reply(self, messages: list[Message]) -> str:
        for _ in range(1 + _RETRIES):
            fault, text = self._content(self._completion(messages))
            if fault is None:
                return self._without_key(text) if len(self.endpoint.key) >= _SHORTEST_SECRET else text
        raise ModelError(str(fault))

    def _without_key(self, text: str) -> str:
        return text.replace(self.endpoint.key, "…") if self.endpoint.key else text

    def _completion(self, messages: list[Message]) -> Any:
        seconds = min(time_left(self.deadline), _LONGEST_WAIT)
        create = self.client.chat.completions.create
        try:
            return _within(
                seconds, lambda: create(model=self.endpoint.model, messages=messages, timeout=seconds)
            )
        except (TimeoutError, self.sdk.APITimeoutError):
            raise ModelError("model_slow") from None
        except self.sdk.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None
        except self.sdk.APIConnectionError:
            raise ModelError("model_unreachable") from None
        except (self.sdk.OpenAIError, ValueError):
            raise ModelError("model_no_chat") from None

    def _refusal(self, status: int, body: object) -> ModelError:
        if status in (401, 403):  # such a body may quote part of the key
            return ModelError("model_key", status=status)
        if status == 429 or status >= 500:
            return ModelError("model_busy" if status == 429 else "model_failing", status=status)
        said = self._without_key(str(body.get("message", ""))) if isinstance(body, dict) else ""
        return ModelError("model_rejects", status=" ".join([str(status), *said.split()])[:200])

    def _content(self, completion: Any) -> tuple[str | None, str]:
        """What is wrong with it, and its text. The SDK passes on whatever a server sends."""
        try:
            if completion.usage:
                self.usage.prompt_tokens += completion.usage.prompt_tokens or 0
                self.usage.reply_tokens += completion.usage.completion_tokens or 0
            choice = completion.choices[0]
            if choice.message.refusal or choice.finish_reason == "content_filter":
                return "model_refuses", ""
            text = (choice.message.content or "").strip()
        except (AttributeError, IndexError, KeyError, TypeError):
            return "model_no_chat", ""
        return "model_cut_off" if choice.finish_reason == "length" else None if text else "model_empty", text


def _within(seconds: float, work: Callable[[], T]) -> T:
    """The SDK's timeout is for each read: a server that trickles, or asks for a long wait, outlasts it."""
    if seconds <= 0:
        raise TimeoutError
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
