"""What every request passes before Streamlit sees it."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

BROWSER_COOKIE = "surveymix_browser"
# The browser itself then refuses to contact another machine, whatever an answer contains.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{host}; frame-ancestors 'self'"


@dataclass(frozen=True)
class Gate:
    """Refuses other sites, and gives each browser the secret under which its work is kept."""

    app: ASGIApp
    host_names: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not self.admits(request):
            refusal = PlainTextResponse("Forbidden", 403) if scope["type"] == "http" else WebSocketClose()
            return await refusal(scope, receive, send)

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = POLICY.format(host=request.url.netloc)
                if BROWSER_COOKIE not in request.cookies and "text/html" in request.headers.get("accept", ""):
                    cookie = f"{BROWSER_COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return await self.app(scope, receive, send_marked)

    def admits(self, request: HTTPConnection) -> bool:
        # Streamlit would judge a foreign origin by first looking up this machine's public address.
        own_origin = f"http://{request.url.netloc}"
        host = request.url.hostname or ""
        return request.headers.get("origin", own_origin) == own_origin and (
            host in self.host_names or _is_address(host)
        )


def _is_address(host: str) -> bool:
    """Another site can point its name at this machine, but cannot pose as a numeric address."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
