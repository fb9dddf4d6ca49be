"""A map of the floor from nav_msgs/OccupancyGrid, for the navigator to plan on."""

import numpy as np
from nav_msgs.msg import OccupancyGrid

from dialogue_structure_ros.nodes import tf, topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.world.frames import Frames
from dialogue_structure_ros.world.pose import Array

_OCCUPIED_FROM = 65  # per cent, as Nav2's map server has it
_MOST_CELLS = 25_000_000
_NOTHING: Array = np.empty((0, 2))


class FloorMap:
    def __init__(self, node: LeanNode, frames: Frames) -> None:
        self._node, self._frames = node, frames
        self._points, self._frame, self._flaw = _NOTHING, "", ""
        self._follows_tf = False
        # A map server latches its map, and a latched subscriber would not match one that doesn't.
        for quality in (topics.LATEST, topics.SENSOR):
            node.create_subscription(OccupancyGrid, topics.MAP, self._on_map, quality)

    def fault(self, frame: str) -> str:
        if len(self._points) and not self._frames.place_of(self._frame or frame, frame):
            return f"The map is not used: TF does not join {self._frame} to {frame}."
        return self._flaw

    def occupied(self, frame: str) -> Array:
        place = self._frames.place_of(self._frame or frame, frame)
        return place[0].to_world(self._points) if place else _NOTHING

    def _on_map(self, grid: OccupancyGrid) -> None:
        info, origin = grid.info, messages.planar(grid.info.origin)
        self._points, self._flaw = _NOTHING, ""
        if len(grid.data) > _MOST_CELLS:
            self._flaw = f"The map is not used: it has over {_MOST_CELLS:,} cells."
        elif len(grid.data) != info.width * info.height or not (origin and 0 < info.resolution < 1):
            self._flaw = "The map is not used: its size, resolution or origin cannot be right."
        else:
            cells = np.frombuffer(grid.data, np.int8).reshape(info.height, info.width)
            centres = (np.argwhere(cells.T >= _OCCUPIED_FROM) + 0.5) * info.resolution
            self._points, self._frame = origin.to_world(centres), grid.header.frame_id
        if not self._follows_tf:  # it is a busy topic, and only a map needs it
            self._follows_tf = True
            tf.listen(self._node, self._frames, is_static=False)
