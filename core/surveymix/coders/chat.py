"""Talking to a language model's server in the OpenAI chat protocol. No other module sends answers anywhere."""

from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from surveymix.errors import SurveyError
from surveymix.language import _

T = TypeVar("T")

USUAL_ADDRESS = "http://127.0.0.1:11434/v1"  # Ollama's
ADDRESS_VARIABLE, KEY_VARIABLE = "SURVEYMIX_LLM_ADDRESS", "SURVEYMIX_LLM_KEY"
THIS_COMPUTER = {"127.0.0.1", "::1", "localhost"}
TIMEOUTS = 5, 300  # seconds to connect, and to reply: a laptop may first have to load the model
REFUSALS = {400, 413, 422}  # statuses that are about one request, such as a content filter's


class UnusableReplyError(SurveyError):
    """The server works, but refused this request or did not reply in the form asked for."""


@dataclass(frozen=True)
class Server:
    """A model, and where it is served."""

    address: str
    model: str = ""
    key: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.address)
            # HTTP clients disagree on where the host begins in an address with either sign.
            is_plain = parts.hostname and parts.port != 0 and not {"@", "\\"} & set(self.address)
        except ValueError:
            is_plain = False
        if not is_plain or parts.scheme not in {"http", "https"}:
            raise SurveyError(_("Give the server's address in the form {example}.", example=USUAL_ADDRESS))

    @property
    def is_local(self) -> bool:
        """Whether the answers stay on this computer. Ollama passes those for a "cloud" model on."""
        return urlsplit(self.address).hostname in THIS_COMPUTER and not self.model.endswith(("-cloud", ":cloud"))

    def models(self) -> list[str]:
        """Return the names of the models on offer."""
        return self._call("models", None, lambda reply: [str(one["id"]) for one in reply["data"]])

    def ask(self, request: dict[str, Any], form: type[T]) -> T:
        """Return the model's reply to a chat request, as the record `form`."""
        body = {"model": self.model, **request}
        return self._call(
            "chat/completions", body, lambda reply: parsed(reply["choices"][0]["message"]["content"], form)
        )

    def _call(self, path: str, body: Any, read: Any) -> Any:
        import requests  # slow to import

        base = self.address.rstrip("/") + ("" if urlsplit(self.address).path.strip("/") else "/v1")
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            with requests.Session() as session:
                session.trust_env = urlsplit(base).hostname not in THIS_COMPUTER  # a proxy is another computer
                options: dict[str, Any] = {"headers": headers, "timeout": TIMEOUTS, "allow_redirects": False}
                reply = session.request("POST" if body else "GET", f"{base}/{path}", json=body, **options)
        except (requests.RequestException, ValueError):  # their messages may hold the key
            message = _("No reply came from {address}. Check that the model's server is running.", address=base)
            raise SurveyError(message) from None
        if (status := reply.status_code) != 200:
            message = _("The server refused (HTTP {status}). Check its address, model and key.", status=status)
            raise (UnusableReplyError if status in REFUSALS else SurveyError)(message)
        try:
            return read(msgspec.json.decode(reply.content))
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise UnusableReplyError(_("The model's replies were not in the form asked for. Try another.")) from error


def parsed(content: str, form: type[T]) -> T:
    """Return the JSON object in a reply, which some models put after their reasoning or inside a code fence."""
    content = content.rpartition("</think>")[2]
    return msgspec.json.decode(content[content.find("{") : content.rfind("}") + 1], type=form)
