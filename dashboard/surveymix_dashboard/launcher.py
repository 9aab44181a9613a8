"""Serving the dashboard, with the same safe settings from any folder."""

import asyncio
import gc
import socket
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from streamlit import runtime

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.limits import MAX_BYTES, MEGABYTE
from surveymix_dashboard.gate import Gate, Keys
from surveymix_dashboard.users import users

HERE = Path(__file__).parent
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and the address by which this machine reaches itself there
SWEEP_SECONDS = 30


def launch(host: str | None, port: int | None, open_browser: bool, on_start: Callable[[str, Keys], None]) -> None:
    """Serve until interrupted. Without a `port`, the first free one from 8501 is taken.

    `on_start` gets the address at which this computer reaches the server, and the keys that let its owner in.
    """
    options = streamlit_options() | {"server.maxUploadSize": MAX_BYTES // MEGABYTE}
    names = {"localhost"}
    if host:
        machine = socket.gethostname().lower()
        names |= {host.lower(), machine, f"{machine}.local"}
        options |= {"server.address": host, "server.allowedHosts": ["*"]}  # the gate knows which hosts are ours
    if port:
        options["server.port"] = port
    address = str(options["server.address"])
    _check_free(address, port or 0)
    MultiPartParser.spool_max_size = 2 * MAX_BYTES  # or an upload over 1 MB would pass through a temporary file
    keys = Keys(users.secret)

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        # By number: "localhost" may lead to ::1, where another program can be listening on the same port.
        own = _url(EVERY_INTERFACE.get(address, address))
        # A lecturer's terminal may be on a projector, and any account can read a browser's command line.
        print(_("Surveymix is open at {url} (press Ctrl+C to stop it).", url=own + keys.issue(not host)), flush=True)
        if host:
            shared = _url(socket.gethostname() if host in EVERY_INTERFACE else host)
            print(_("Others can use {url} and will not see your data.", url=shared), flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[own + keys.issue(False)], daemon=True).start()
        on_start(own, keys)
        sweeper = asyncio.create_task(_release_departed())
        yield
        sweeper.cancel()

    middleware = [Middleware(Gate, names, keys)]
    app = st.App(HERE / "app.py", lifespan=announce, middleware=middleware, on_script_error=_apologise)
    with suppress(KeyboardInterrupt):
        app.run(config=options)


async def _release_departed() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        server = runtime.get_instance()
        if sessions := users.release_departed(server.is_active_session):
            for session in sessions:
                server.close_session(session)
            gc.collect()  # a survey and its cached results refer to each other


def streamlit_options() -> dict[str, Any]:
    # A wheel holds the file beside this package, and a checkout at its top.
    paths = [HERE.parents[1] / ".streamlit" / "config.toml", HERE.with_suffix(".toml")]
    return dict(_dotted(tomllib.loads(next(filter(Path.exists, paths)).read_text(encoding="utf-8"))))


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _check_free(address: str, port: int) -> None:
    try:
        socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise SurveyError(
            _(
                "Surveymix cannot listen at {address}, port {port}: the port is taken, or the address is not this "
                "computer's. Leave out --port to get a free one, or correct --host.",
                address=address,
                port=port or st.get_option("server.port"),
            )
        ) from error


def _url(host: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"


def _apologise(error: Exception) -> bool:
    st.error(_("Something went wrong inside Surveymix. Your work is kept: press Undo, or open another page."))
    return True
