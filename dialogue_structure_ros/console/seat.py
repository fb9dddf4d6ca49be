"""One role's commands: checked, limited in rate, and each carried out at most once."""

import asyncio
import time
import uuid
from collections import OrderedDict

from pydantic import ValidationError

from dialogue_structure_ros.console.access import Role
from dialogue_structure_ros.console.actions import Actions, RefusedError, holds_stop, is_stop
from dialogue_structure_ros.console.commands import ALLOWED, Envelope

BURST, PER_SECOND = 30, 10.0
OLDEST_COMMAND = 10.0
_REMEMBERED = 2000


class RateLimit:
    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._allowance, self._checked_at = float(burst), time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        earned = (now - self._checked_at) * self._per_second
        self._allowance, self._checked_at = min(self._burst, self._allowance + earned), now
        if allowed := self._allowance >= 1:
            self._allowance -= 1
        return allowed


class Seat:
    """It outlives its pages' connections, so a command's result can be asked for again."""

    def __init__(self, role: Role, actions: Actions) -> None:
        self.role, self.actions = role, actions
        self.server = uuid.uuid4().hex
        self._rate, self._stop_rate = RateLimit(BURST, PER_SECOND), RateLimit(BURST, 100)
        self._results: OrderedDict[str, asyncio.Task[str]] = OrderedDict()

    def submit(self, envelope: Envelope) -> asyncio.Task[str]:
        """The task gives the reason for a refusal, or nothing."""
        if (task := self._results.get(envelope.id)) is None:
            task = asyncio.create_task(self._refusal(envelope))
            self._results[envelope.id or uuid.uuid4().hex] = task
            if len(self._results) > _REMEMBERED:
                self._results.popitem(last=False)
        return task

    async def _refusal(self, envelope: Envelope) -> str:
        try:
            await self._carry_out(envelope)
        except (RefusedError, ValidationError) as error:
            if holds_stop(self.role, envelope.command.get("text")) and self._stop_rate.allows():
                self.actions.salvage_stop()
            return self._reason(error) if isinstance(error, ValidationError) else str(error)
        return ""

    async def _carry_out(self, envelope: Envelope) -> None:
        command = ALLOWED[self.role].validate_python(envelope.command)
        if is_stop(self.role, command):
            if not self._stop_rate.allows():
                return  # one went out within the last hundredth of a second
        elif envelope.server not in ("", self.server):
            raise RefusedError("The console restarted. Check whether that was sent.")
        elif not envelope.age <= OLDEST_COMMAND:
            raise RefusedError("That waited too long for the connection, so it was not sent.")
        elif not self._rate.allows():
            raise RefusedError(f"That is too fast. The limit is {PER_SECOND:g} a second.")
        await self.actions.carry_out(self.role, command)

    def _reason(self, error: ValidationError) -> str:
        first = error.errors()[0]
        if first["type"].startswith("union_tag"):
            return f"The {self.role} cannot do that."
        if first["type"] == "value_error":
            return str(first["ctx"]["error"])
        return f"{first['loc'][-1]}: {first['msg']}."
