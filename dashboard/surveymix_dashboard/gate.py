"""What every request passes before Streamlit sees it."""

import hmac
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import sha256
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

BROWSER_COOKIE = "surveymix_browser"
REUSABLE = "r"  # begins a key that works more than once
OWNER_SECONDS = 365 * 24 * 3600
# The browser itself then refuses to contact another machine, whatever an answer contains.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{host}; frame-ancestors 'self'"


@dataclass(frozen=True)
class Keys:
    """A browser that brings one of these in its address is the owner's, and is given the `secret` as a cookie."""

    secret: str
    seal: str = field(default_factory=secrets.token_urlsafe)  # of this run; a second start that knows it can issue keys
    spent: set[str] = field(default_factory=set)

    def issue(self, reusable: bool) -> str:
        """Return the query string that carries a new key."""
        return "/?key=" + self._sealed((REUSABLE if reusable else "1") + secrets.token_hex(4))

    def redeem(self, key: str) -> bool:
        if key in self.spent or not hmac.compare_digest(key.encode(), self._sealed(key.partition("-")[0]).encode()):
            return False
        if not key.startswith(REUSABLE):
            self.spent.add(key)
        return True

    def _sealed(self, name: str) -> str:
        return f"{name}-{hmac.digest(self.seal.encode(), name.encode(), 'sha256').hex()[:32]}"


@dataclass(frozen=True)
class Gate:
    """Refuses other sites, and gives each browser the cookie under which its work is kept."""

    app: ASGIApp
    host_names: Collection[str]
    keys: Keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not self.admits(request):
            refusal = PlainTextResponse("Forbidden", 403) if scope["type"] == "http" else WebSocketClose()
            return await refusal(scope, receive, send)
        if scope["type"] == "http" and self.keys.redeem(request.query_params.get("key", "")):
            welcome = RedirectResponse(request.url.remove_query_params("key").replace(path="/"), 303)
            welcome.set_cookie(owner_cookie(self.keys.secret), self.keys.secret, OWNER_SECONDS, httponly=True)
            return await welcome(scope, receive, send)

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


def owner_cookie(secret: str) -> str:
    """Return the name of the owner's cookie. It is unique, since browsers share cookies between ports."""
    return f"surveymix_{sha256(secret.encode()).hexdigest()[:8]}"


def _is_address(host: str) -> bool:
    """Return whether a host is a numeric address, which another site cannot pose as."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
