"""What every route does around its handler: check the token and the size, parse strictly, and commit."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json
from sqlalchemy.orm import Session
from starlette.types import Message, Receive

from pqrig_api.dependencies import require_token


class _StrictJsonRequest(Request):
    async def json(self) -> Any:
        """Unlike the standard parser, this one refuses NaN, lone surrogates and bottomless nesting."""
        return from_json(await self.body(), allow_inf_nan=False)


def _committing(handler: Callable[..., Any]) -> Callable[..., Any]:
    """Commits in the handler's own thread, as every other thread may be waiting for its locks."""

    @functools.wraps(handler)
    def run(**arguments: Any) -> Any:
        answer = handler(**arguments)
        for argument in arguments.values():
            if isinstance(argument, Session):
                argument.commit()
        return answer

    return handler if inspect.iscoroutinefunction(handler) else run


def _limited(request: Request, mebibytes: int) -> Receive:
    """FastAPI's own limit does not name its size. Only an HTTPException passes through its parser."""
    too_large = HTTPException(413, f"a request has at most {mebibytes} MiB; send fewer sources at a time")
    room = mebibytes << 20
    if int(request.headers.get("content-length", 0)) > room:
        raise too_large

    async def receive() -> Message:
        nonlocal room
        message = await request.receive()
        if (room := room - len(message.get("body", b""))) < 0:
            raise too_large
        return message

    return receive


class GuardedRoute(APIRoute):
    """FastAPI reads a body before it runs dependencies. This checks the token and the size first."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, _committing(endpoint), **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if request.method not in ("GET", "HEAD"):
                await require_token(request)
            receive = _limited(request, request.app.state.service.settings.max_upload_mib)
            return await handle(_StrictJsonRequest(request.scope, receive))

        return guarded
