"""What handlers ask for by name: a transaction, the settings, and who is calling."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterator
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import from_json
from sqlalchemy.orm import Session
from starlette.types import Message, Receive

from pqrig.remote.messages import Role
from pqrig_api.db.tables import Token
from pqrig_api.problems import Forbidden, Unauthenticated
from pqrig_api.service import Service
from pqrig_api.settings import ServiceSettings
from pqrig_api.store import tokens

_bearer = HTTPBearer(auto_error=False, description="A token from `pqrig token create`.")
_NEEDS_TOKEN = "this needs a token, sent as 'Authorization: Bearer …'"


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


async def _settings(service: TheService) -> ServiceSettings:
    return service.settings


def _transaction(request: Request, service: TheService) -> Iterator[Session]:
    with (service.snapshots if request.method == "GET" else service.sessions).begin() as session:
        yield session


async def _viewer(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Token | None:
    if credentials and not hasattr(request.state, "token"):
        service = await _service(request)
        request.state.token = await service.transact(
            lambda session: tokens.authenticate(session, credentials.credentials)
        )
    return getattr(request.state, "token", None)


Viewer = Annotated[Token | None, Depends(_viewer)]


def _one_of(*roles: Role) -> Any:
    async def check(viewer: Viewer) -> Token:
        if viewer is None:
            raise Unauthenticated(_NEEDS_TOKEN)
        if viewer.role not in roles:
            raise Forbidden(
                f"this is for {' and '.join(roles)} tokens, and {viewer.name} is for the role {viewer.role}"
            )
        return viewer

    return Depends(check)


Settings = Annotated[ServiceSettings, Depends(_settings)]
# Committed before the response is sent, so that no caller hears of work that was then lost.
Transaction = Annotated[Session, Depends(_transaction, scope="function")]
AnyToken = Annotated[Token, _one_of("admin", "submitter", "runner")]
Admin = Annotated[Token, _one_of("admin")]
Submitter = Annotated[Token, _one_of("submitter", "admin")]
RunnerToken = Annotated[Token, _one_of("runner")]
Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=10**9)]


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
            reading = request.method in ("GET", "HEAD")
            if not reading and await _viewer(request, await _bearer(request)) is None:
                raise Unauthenticated(_NEEDS_TOKEN)
            receive = _limited(request, (await _service(request)).settings.max_upload_mib)
            return await handle(_StrictJsonRequest(request.scope, receive))

        return guarded
