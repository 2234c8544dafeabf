"""Serving the page."""

import os
import socket
import sys
import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from warodds.errors import InputError

# NiceGUI would otherwise look for a folder of its own in the user's, or for a server, as it is imported.
os.environ["NICEGUI_STORAGE_PATH"] = os.devnull
os.environ.pop("NICEGUI_REDIS_URL", None)

import uvicorn
from fastapi import FastAPI
from nicegui import app, core, ui

from warodds.sheets import limits
from warodds.workbench.gate import HOST, Gate
from warodds.workbench.screens.page import build_page
from warodds.workbench.shelf import Shelf
from warodds.workbench.studio import Studio

STATIC = Path(__file__).with_name("static")
RECONNECT_SECONDS = 30
SWITCH_SECONDS = 0.001
"""How long Python lets one thread run. The page waits that long for the fights' own Python, many times over."""


def listening(port: int) -> socket.socket:
    """On any free port, if it is 0."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"port: {port} cannot be used: {os.strerror(error.errno or 0)}. Give another, or none."
        ) from error


def serve(studio: Studio, listener: socket.socket, announce: Callable[[str], None], *, browser: bool) -> None:
    """Until Ctrl+C. It calls `announce` with the address, once that answers."""
    outer, shelf = FastAPI(openapi_url=None), Shelf()
    gate = Gate(outer, listener.getsockname()[1], lambda: studio.language)

    def started() -> None:
        # Not sooner: NiceGUI lists every object as it starts, which breaks any tuple that another thread is building.
        studio.start()
        announce(gate.address)
        if browser:
            Thread(target=webbrowser.open, args=[gate.ticket()], daemon=True).start()

    ui.page("/", reconnect_timeout=RECONNECT_SECONDS, response_timeout=60)(lambda: build_page(studio, shelf))
    app.get("/made/{number}/{name:path}")(shelf.answer)
    app.add_static_files("/static", STATIC, max_cache_age=0)
    app.on_startup(started)
    core.sio.eio.max_http_buffer_size = 2 * limits.LARGEST_TEXT
    ui.run_with(
        outer,
        mount_path=f"/{gate.key}",
        title="warodds",
        favicon=(STATIC / "icon.svg").read_text(encoding="utf-8"),
        dark=None,
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=RECONNECT_SECONDS,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    sys.setswitchinterval(SWITCH_SECONDS)
    settings = uvicorn.Config(
        gate, log_level="error", proxy_headers=False, server_header=False, timeout_graceful_shutdown=1
    )
    uvicorn.Server(settings).run([listener])
