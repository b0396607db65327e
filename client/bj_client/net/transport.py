"""An open WebSocket to a server: requests go out, and each answer finds its way back to its request."""

import asyncio
import itertools
from collections.abc import Callable
from typing import TypeVar

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from bj_client.net.open_socket import ConnectionLost
from bj_game.errors import Refusal
from bj_game.text import clean
from bj_protocol.close_codes import CLOSE_POLICY, CLOSE_REVOKED, CLOSE_TAKEN_OVER
from bj_protocol.replies import AnyReply, Error, parse_reply
from bj_protocol.requests import Request

Expected = TypeVar("Expected", bound=AnyReply)

_ANSWER_SECONDS = 30
_FINAL_CLOSES = (CLOSE_POLICY, CLOSE_TAKEN_OVER, CLOSE_REVOKED)


class Transport:
    """Calls `on_message` with every message in order, answers too, and `on_lost` once at the end."""

    def __init__(
        self, socket: ClientConnection, on_message: Callable[[AnyReply], None], on_lost: Callable[[], None]
    ) -> None:
        self.lost: ConnectionLost | None = None
        self._socket = socket
        self._on_message = on_message
        self._on_lost = on_lost
        self._ids = itertools.count(1)
        self._waiting: dict[int | None, asyncio.Future[AnyReply | None]] = {}
        self._reader = asyncio.create_task(self._read())

    async def ask(self, request: Request, expected: type[Expected]) -> Expected:
        """Send a request, once, and return its answer. An error is raised as a `Refusal`."""
        answer = None if self.lost else await self._exchange(request.model_copy(update={"id": next(self._ids)}))
        if isinstance(answer, Error):
            raise Refusal(answer.code, answer.message)
        if not isinstance(answer, expected):
            raise self.lost or ConnectionLost("The server gave an answer of the wrong kind.", may_retry=False)
        return answer

    async def close(self) -> None:
        """Hang up."""
        await self._socket.close()
        await asyncio.wait([self._reader])

    async def _exchange(self, request: Request) -> AnyReply | None:
        try:  # Only what was given is sent: a default is the server's to choose.
            frame = request.model_dump_json(include={"type", *request.model_fields_set}, exclude_none=True)
        except ValueError:
            raise Refusal("bad_message", "Something that you gave is not UTF-8 text. Type it again.") from None
        answer: asyncio.Future[AnyReply | None] = asyncio.get_running_loop().create_future()
        self._waiting[request.id] = answer
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await self._socket.send(frame)
                return await answer
        except (ConnectionClosed, TimeoutError):
            self._socket.transport.abort()
            await asyncio.wait([self._reader])
            return None
        finally:
            del self._waiting[request.id]

    async def _read(self) -> None:
        lost = ConnectionLost("The server sent a message that cannot be read.", may_retry=False)
        try:
            while True:
                frame = await self._socket.recv(decode=True)
                if message := parse_reply(frame):
                    self._on_message(message)
                    self._wake(self._waiting.get(message.id), message)
        except ConnectionClosed as closed:
            reason = clean(closed.rcvd.reason) if closed.rcvd else ""
            is_final = closed.rcvd is not None and closed.rcvd.code in _FINAL_CLOSES
            lost = ConnectionLost(reason or "The connection is lost.", may_retry=not is_final)
        except ValueError:
            self._socket.transport.abort()
        finally:
            self.lost = lost
            for answer in self._waiting.values():
                self._wake(answer, None)
            self._on_lost()

    @staticmethod
    def _wake(answer: asyncio.Future[AnyReply | None] | None, message: AnyReply | None) -> None:
        if answer and not answer.done():
            answer.set_result(message)
