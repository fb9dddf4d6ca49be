"""The robot on its explored map, for every role."""

import asyncio
import math
from collections.abc import Callable

from dialogue_structure_ros.world.explored import Explored, png
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Mount, Scan
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.site import Site


class MapView:
    def __init__(self) -> None:
        self.senses = Senses()
        self._explored = Explored()
        self._is_stale = True

    @property
    def robot(self) -> list[float] | None:
        if not self.senses.has_odometry:
            return None
        pose = self.senses.pose
        return [round(pose.x, 2), round(pose.y, 2), round(math.degrees(pose.yaw))]

    def clear(self) -> None:
        self._explored, self._is_stale = Explored(), True

    def await_sensors(self) -> None:
        """The next reading may be older than the last, without the clock having jumped back."""
        mount, self.senses = self.senses.mount, Senses()
        self.senses.set_mount(mount)

    def add_odometry(self, time: float, pose: Pose) -> bool:
        """Returns whether the clock jumped back, which clears the map."""
        if jumped := self.senses.add_odometry(time, pose):
            self.clear()
        self._draw()
        return jumped

    def add_scan(self, scan: Scan) -> None:
        self.senses.add_scan(scan)
        self._draw()

    def set_mount(self, mount: Mount) -> None:
        if self.senses.set_mount(mount):
            self.clear()

    def _draw(self) -> None:
        if placed := self.senses.placed_scan():
            self._is_stale |= self._explored.add(*placed)

    async def refresh(self, show: Callable[[bytes, list[float]], None]) -> None:
        """Calls `show` with a PNG and its bounds, if the map has changed."""
        was_stale, self._is_stale, explored = self._is_stale, False, self._explored
        if was_stale and (snapshot := explored.snapshot()):
            encoded = await asyncio.to_thread(png, snapshot[0])
            if explored is self._explored:
                show(encoded, snapshot[1])


def floor_plan(site: Site) -> dict[str, object]:
    return {
        "rooms": [
            {"name": room.name, "at": [room.x, room.y], "outline": room.outline.exterior.coords[:]}
            for room in site.rooms
        ],
        "doorways": [[door.x, door.y, door.radius] for door in site.doorways],
        "objects": [{"name": each.name, "at": [each.x, each.y]} for each in site.objects],
    }
