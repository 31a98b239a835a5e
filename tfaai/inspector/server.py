"""Serves the page and the latest run, to this machine's browser only."""

import signal
import socket
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from tfaai.errors import TfaaiError
from tfaai.inspector.follower import Follower
from tfaai.inspector.live import Live
from tfaai.inspector.pages import POLICY, as_json, files, served_page
from tfaai.inspector.studio import Studio
from tfaai.inspector.takes import Take
from tfaai.server.guard import Guard
from tfaai.server.listening import listen, server_of, url_of

USUAL_PORT = 8737
LARGEST_QUESTION = 2**20  # bytes
HEADERS = {
    "Content-Security-Policy": f"{POLICY}; script-src 'self'; style-src 'self'; connect-src 'self'",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
JSON = "application/json"
Source = Studio | Live | Follower


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scope: Literal["agent", "squad"]
    id: int
    frame: int
    given: dict[str, bool | float | str | list[float]] = Field(default_factory=dict)
    difficulty: str | None = None
    why_not: str | None = None


def listen_on(port: int | None) -> socket.socket:
    """With no port: the usual one, or else any that is free."""
    try:
        return listen(USUAL_PORT if port is None else port)
    except TfaaiError:
        if port is None:
            return listen(0)
        raise


def show(name: str, studio: Source, listener: socket.socket, browse: bool, prefix: str = "") -> None:
    """Until Ctrl+C or SIGTERM. Every route is under `prefix`, which can therefore be a password."""
    address, stop = f"{url_of(listener)}{prefix}/", threading.Event()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that temporary files are removed then too
    with suppress(KeyboardInterrupt):
        print(f"Inspecting {name} at {address} (Ctrl+C stops)", flush=True)
        threading.Thread(target=studio.watch, args=[stop], daemon=True).start()
        if browse:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server_of(_app(studio, prefix)).run([listener])
    stop.set()


def _app(studio: Source, prefix: str) -> FastAPI:
    app, routes = FastAPI(openapi_url=None), APIRouter(prefix=prefix)

    @app.middleware("http")
    async def limit(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        headers = request.headers
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_QUESTION:
            return JSONResponse({"detail": "A question states its length, which is at most 1 MB."}, 413)
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    app.add_middleware(Guard)

    @app.exception_handler(TfaaiError)
    def refuse(_: Request, error: TfaaiError) -> Response:
        return JSONResponse({"detail": str(error)}, 422)

    def take_of(number: int) -> Take:
        if (take := studio.find(number)) is None:
            raise HTTPException(410, "That run has been replaced.")
        return take

    @routes.get("/")
    def page() -> Response:
        return Response(served_page(), media_type="text/html")

    @routes.get("/page/{name}")
    async def file(name: str) -> Response:
        if name not in files():
            raise HTTPException(404)
        return Response(files()[name], media_type="text/css" if name.endswith(".css") else "text/javascript")

    @routes.get("/api/status")
    async def status(after: int | None = None) -> Response:
        return Response(as_json(studio.status(after)), media_type=JSON)

    @routes.get("/api/takes/{number}")
    def film(number: int) -> Response:
        return Response(take_of(number).index, media_type=JSON)

    @routes.get("/api/takes/{number}/reels/{reel}")
    def reel(number: int, reel: int) -> Response:
        take = take_of(number)
        if not 0 <= reel < take.film.reels:
            raise HTTPException(404)
        return Response(take.reel(reel), media_type=JSON)

    @routes.post("/api/takes/{number}/explain")
    def explain(number: int, question: Question) -> Response:
        return Response(as_json(take_of(number).film.suppose(**question.model_dump())), media_type=JSON)

    app.include_router(routes)
    return app
