"""Nothing reaches the workbench but a browser on this machine that has its address."""

from collections.abc import Callable
from hmac import compare_digest
from secrets import token_urlsafe

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from warodds.language import in_language

HOST = "127.0.0.1"
KEY_BYTES = 24
REFUSAL = "Open the whole address that warodds workbench printed."


class Gate:
    """The key is in the path, since a browser would send a cookie to any other server on this machine too.

    The browser is started with a `ticket`, which leads to the key once, because other users can read a command line.
    What passes runs in the `language` of the moment.
    """

    def __init__(self, app: ASGIApp, port: int, language: Callable[[], str]) -> None:
        self._app, self._language, self.key = app, language, token_urlsafe(KEY_BYTES)
        self._ticket: str | None = None
        self._origin, self._hosts = f"http://{HOST}:{port}", {f"{name}:{port}" for name in (HOST, "localhost")}
        sockets = " ".join(f"ws://{host}" for host in sorted(self._hosts))
        self._headers = {
            "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
            f"connect-src 'self' {sockets}; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cross-Origin-Resource-Policy": "same-origin",
        }

    @property
    def address(self) -> str:
        return f"{self._origin}/{self.key}/"

    def ticket(self) -> str:
        self._ticket = token_urlsafe(KEY_BYTES)
        return f"{self._origin}/{self._ticket}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        with in_language(self._language()):
            await self._answering(scope)(scope, receive, guarded)

    def _answering(self, scope: Scope) -> ASGIApp:
        if scope["type"] == "lifespan":
            return self._app
        headers, given = Headers(scope=scope), f"{scope['path']}/".split("/")[1].encode(errors="replace")
        hosts, origins = headers.getlist("host"), headers.getlist("origin")
        if len(hosts) == 1 and hosts[0] in self._hosts and origins in ([], [f"http://{hosts[0]}"]):
            if compare_digest(given, self.key.encode()):
                scope["headers"] = [each for each in scope["headers"] if not each[0].startswith(b"x-forwarded-")]
                return self._app
            if self._ticket and scope["type"] == "http" and compare_digest(given, self._ticket.encode()):
                self._ticket = None
                return RedirectResponse(self.address)
        return PlainTextResponse(REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
