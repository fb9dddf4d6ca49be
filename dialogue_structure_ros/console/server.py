"""The web server, on a thread of its own. Every route lies under a role's token."""

import asyncio
import logging
import mimetypes
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from dialogue_structure_ros.console.access import ROLES, Access, Role
from dialogue_structure_ros.console.actions import Actions, Graph
from dialogue_structure_ros.console.connection import Connection
from dialogue_structure_ros.console.seat import Seat
from dialogue_structure_ros.console.views import Views
from dialogue_structure_ros.errors import InputError

_PAGES = Path(__file__).with_name("pages")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Server:
    def __init__(self, access: Access, views: Views, graph: Graph) -> None:
        self._access, self._views = access, views
        actions = Actions(views, graph)
        self._seats = {role: Seat(role, actions) for role in ROLES}
        self._files = {path.name: path.read_bytes() for path in _PAGES.iterdir()}
        app = web.Application(middlewares=[self._guard])
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/{role}/{token}", self._add_slash)
        app.router.add_get("/{role}/{token}/socket", self._socket)
        app.router.add_get("/{role}/{token}/images/{name}", self._image)
        app.router.add_get("/{role}/{token}/{name:([a-z_]+[.](js|css))?}", self._file)
        # A malformed request's traceback would quote its token to the log.
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._listen(web.AppRunner(app, access_log=None)))
        self._refresher = self._loop.create_task(views.keep_fresh())
        Thread(target=self._loop.run_forever, daemon=True).start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Run a function on the server's thread, which alone may touch the views."""
        self._loop.call_soon_threadsafe(function, *arguments)

    async def _listen(self, runner: web.AppRunner) -> None:
        access = self._access
        await runner.setup()
        try:
            await web.TCPSite(runner, access.host, access.port, ssl_context=access.tls).start()
        except OSError as error:
            raise InputError(f"port:={access.port}", error.strerror) from error

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        is_ours = origin in (None, f"{request.scheme}://{request.host}")
        if not is_ours or not self._access.answers_to(request.url.host or ""):
            raise web.HTTPForbidden(text="Requests from other sites are refused.")
        route = request.match_info
        if not self._access.admits(route.get("role", ""), route.get("token", "")):
            raise web.HTTPForbidden(
                text="This link is not valid. Use one of those printed when this run started."
            )
        return await handler(request)

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        role = _role(request)
        return await Connection(self._seats[role], self._views.feeds[role]).serve(request)

    async def _image(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if not (image := self._views.image(_role(request), name)):
            raise web.HTTPNotFound
        return web.Response(body=image, content_type="image/png" if name == "map" else "image/jpeg")

    async def _file(self, request: web.Request) -> web.Response:
        role = _role(request)
        name = request.match_info["name"] or f"{role}.html"
        if name not in self._files or name.startswith(tuple(set(ROLES) - {role})):
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(name)[0]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8")


def _role(request: web.Request) -> Role:
    return cast(Role, request.match_info["role"])


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
