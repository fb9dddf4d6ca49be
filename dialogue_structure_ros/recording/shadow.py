"""The manager listening to a recording: it proposes, and nothing that it says is said."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.manager.desk import Desk, Proposal
from dialogue_structure_ros.manager.lines import UNANSWERED
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.labels import Said
from dialogue_structure_ros.settings import ManagerSettings, updated
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.site_file import site_from

SENSED = ("odom", "scan", "lidar_mount", "situation")
_TICK = 0.2


def recorded_setup(
    settings: Mapping[str, Any], source: Path | str = "the bag's settings"
) -> tuple[ManagerSettings, Site]:
    """Parameters that this release no longer has are left out."""
    defaults, recorded = ManagerSettings(), settings.get("nodes", {}).get("manager", {})
    try:
        manager = updated(defaults, {n: v for n, v in recorded.items() if n in asdict(defaults)})
    except ValueError as error:
        raise InputError(source, error) from error
    written = settings.get("site")
    return manager, site_from(written, source) if written else Site()


def sense(surroundings: Surroundings, topic: str, message: messages.Message) -> None:
    if topic == "scan":
        surroundings.add_scan(messages.scan(message))
    elif topic == "lidar_mount":
        surroundings.set_mount(messages.mount(message))
    elif pose := messages.pose(message):
        surroundings.add_odometry(messages.time_of(message), pose)


class Shadow:
    """The same events at the same times give the same proposals."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._manager = Manager(*recorded_setup(settings))
        self._desk = Desk(self._manager, "wizard", relays_stop=False)
        self.run, self._latest_id, self._ticked_at = "", 0, 0.0

    def advance(self, now: float) -> list[Proposal]:
        if abs(now - self._ticked_at) < _TICK:
            return []
        self._ticked_at = now
        self._desk.tick(now)
        return self._desk.take().proposals

    def sense(self, topic: str, message: messages.Message, now: float) -> None:
        if topic == "situation":
            self._desk.note_situation(messages.situation(message), now)
        else:
            sense(self._manager.surroundings, topic, message)

    def hear(self, said: Said, structure: Structure | None, now: float) -> list[Proposal]:
        """A line of the recorded manager's counts as a wizard's."""
        number = int(said.utterance.id)
        if self.run and (said.run != self.run or number <= self._latest_id):
            self._desk.start_afresh()
            self._manager.forget()
        self.run, self._latest_id = said.run, number
        self._desk.hear(said.utterance, structure, now)
        if said.known and said.known.relation == UNANSWERED:
            orders = self._manager.right_floor.orders
            orders.end(orders.open, "failed")
        return self._desk.take().proposals
