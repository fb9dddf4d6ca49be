"""One page's WebSocket."""

import asyncio
import struct
import time
import uuid
from contextlib import aclosing, suppress

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from dialogue_structure_ros.console.actions import RefusedError
from dialogue_structure_ros.console.commands import Drive, Envelope
from dialogue_structure_ros.console.feed import Feed
from dialogue_structure_ros.console.seat import RateLimit, Seat

MAX_MESSAGE_BYTES = 64_000
MAX_PAGES = 8
_HEARTBEAT = 4.0
_SOUND_HEADER = struct.Struct("<II")


class Connection:
    def __init__(self, seat: Seat, feed: Feed) -> None:
        self._seat, self._feed = seat, feed
        self._socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=1
        )
        self._flood = RateLimit(burst=300, per_second=100)
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_driving = False
        self._name = uuid.uuid4().hex[:6]

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        await self._socket.prepare(request)
        if self._feed.readers >= MAX_PAGES:
            await self._close(f"This link is already open in {MAX_PAGES} pages.")
            return self._socket
        self._tasks.add(asyncio.create_task(self._send_feed()))
        try:
            async for message in self._socket:
                if not self._flood.allows():
                    await self._close("This page sent too many messages.")
                elif message.type is WSMsgType.TEXT:
                    await self._receive(message.data)
                elif message.type is WSMsgType.BINARY:
                    await self._receive_sound(message.data)
        finally:
            if self._is_driving:
                self._seat.actions.steer(0.0, 0.0)
            for task in self._tasks:
                task.cancel()
        return self._socket

    async def _receive(self, text: str) -> None:
        try:
            envelope = Envelope.model_validate_json(text)
            if self._seat.role == "navigator" and envelope.command.get("type") == "drive":
                stick = Drive.model_validate(envelope.command)
                self._is_driving = bool(stick.forward or stick.left)
                self._seat.actions.steer(stick.forward, stick.left)
                return
        except ValidationError:
            await self._close("This page sent something that is not a command.")
            return
        answer = asyncio.create_task(self._answer(envelope.id, self._seat.submit(envelope)))
        self._tasks.add(answer)
        answer.add_done_callback(self._tasks.discard)

    async def _receive_sound(self, data: bytes) -> None:
        """Its rate and whether the button is still held, then 16-bit samples."""
        try:
            rate, pressed = _SOUND_HEADER.unpack_from(data)
            samples = data[_SOUND_HEADER.size :]
            self._seat.actions.speak(self._seat.role, self._name, rate, samples, bool(pressed))
        except struct.error:
            await self._close("This page sent something that is not sound.")
        except RefusedError as error:
            await self._socket.send_json([{"type": "deaf", "reason": str(error)}])

    async def _answer(self, id_: str, result: asyncio.Task[str]) -> None:
        refusal = await asyncio.shield(result)
        with suppress(ConnectionError):
            await self._socket.send_json([{"type": "answer", "id": id_, "refusal": refusal}])

    async def _send_feed(self) -> None:
        hello = {"type": "hello", "server": self._seat.server, "time": time.time()}
        with suppress(ConnectionError):
            await self._socket.send_json([hello])
            async with aclosing(self._feed.read()) as messages:
                async for message in messages:
                    await self._socket.send_str(message)

    async def _close(self, reason: str) -> None:
        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=reason.encode())
