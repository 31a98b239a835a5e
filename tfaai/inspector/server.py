"""Serves the page and the latest run, to this machine's browser only."""

import os
import socket
from collections.abc import Awaitable, Callable
from typing import Literal

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from tfaai.errors import TfaaiError
from tfaai.inspector.pages import POLICY, as_json, files, served_page
from tfaai.inspector.studio import Studio, Take

HOST = "127.0.0.1"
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


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scope: Literal["agent", "squad"]
    id: int
    frame: int
    given: dict[str, bool | float | str] = Field(default_factory=dict)
    difficulty: str | None = None
    why_not: str | None = None


def listen(port: int | None) -> socket.socket:
    """With no port: the usual one, or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise TfaaiError(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another.") from None


def server_of(studio: Studio, port: int) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(_app(studio, port), log_level="warning", lifespan="off", ws="none"))


def _app(studio: Studio, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None)
    hosts = [name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")]

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        """Another site can reach loopback through the browser, by its own origin or by a name that it points here."""
        host, headers = request.headers.get("host"), request.headers
        if host not in hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return JSONResponse({"detail": f"Only the inspector's own page may ask. Open http://{hosts[0]}/."}, 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_QUESTION:
            return JSONResponse({"detail": "A question states its length, which is at most 1 MB."}, 413)
        response = await answer(request)
        response.headers.update(HEADERS)
        return response

    @app.exception_handler(TfaaiError)
    def refuse(_: Request, error: TfaaiError) -> Response:
        return JSONResponse({"detail": str(error)}, 422)

    def take_of(number: int) -> Take:
        if (take := studio.take) is None or take.number != number:
            raise HTTPException(410, "That run has been replaced.")
        return take

    @app.get("/")
    def page() -> Response:
        return Response(served_page(), media_type="text/html")

    @app.get("/page/{name}")
    async def file(name: str) -> Response:
        if name not in files():
            raise HTTPException(404)
        return Response(files()[name], media_type="text/css" if name.endswith(".css") else "text/javascript")

    @app.get("/api/status")
    async def status() -> Response:
        return Response(as_json(studio.status()), media_type=JSON)

    @app.get("/api/takes/{number}")
    def film(number: int) -> Response:
        return Response(take_of(number).contents, media_type=JSON)

    @app.get("/api/takes/{number}/reels/{reel}")
    def reel(number: int, reel: int) -> Response:
        take = take_of(number)
        if not 0 <= reel < take.film.reels:
            raise HTTPException(404)
        if reel not in take.reels:
            take.reels[reel] = as_json(take.film.reel(reel))
        return Response(take.reels[reel], media_type=JSON)

    @app.post("/api/takes/{number}/explain")
    def explain(number: int, question: Question) -> Response:
        return Response(as_json(take_of(number).film.suppose(**question.model_dump())), media_type=JSON)

    return app
