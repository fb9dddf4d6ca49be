"""Answers to the commander's questions, from what the robot has sensed."""

import math
from collections.abc import Sequence

from dialogue_structure_ros.manager.grounding import Description, candidates, said_words
from dialogue_structure_ros.manager.language.questions import Question
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.situations import UNKNOWN
from dialogue_structure_ros.world.body import SIDE_MARGIN, Body
from dialogue_structure_ros.world.pose import Pose, wrapped
from dialogue_structure_ros.world.site import Doorway, Landmark
from dialogue_structure_ros.world.steps import COMPASS, METRES_PER, distance

_MOST_NAMED = 8
_BEAM = Body(0.25 - SIDE_MARGIN)


class Answers:
    def __init__(self, around: Surroundings, replies: Replies) -> None:
        self._around, self._say = around, replies

    def to(self, asked: Question) -> str | None:
        """None where only a picture could tell."""
        if asked.topic in ("ready", "abilities", "speed"):
            return self._say(asked.topic)
        pose, start = self._around.pose, self._around.start
        wanted = Description.of(said_words(asked.about))
        if asked.topic in ("place", "heading"):
            answer = (
                self._whereabouts(asked, pose, start)
                if pose and start
                else self._say("no_position")
            )
            return f"{answer} {self._kind_of_place()}".strip() if asked.topic == "place" else answer
        if asked.topic == "distance" and wanted.names <= {"wall", "go", "move"} and pose:
            return self._clearance() if wanted.ways <= {"ahead"} else None
        if pose is None or not self._around.has_map:
            return None
        if asked.topic == "view" or not wanted.names:
            return self._view(pose)
        if found := candidates(wanted, self._around, pose):
            return self._say("found", things=self.located(found, pose))
        return self._say("not_seen", description=asked.about.strip(" ?.!"))

    def _kind_of_place(self) -> str:
        if (label := self._around.situation["place"].label) == UNKNOWN:
            return ""
        key = f"place_{label.lower()}"
        return self._say("seems", place=self._say(key) if self._say.has(key) else label)

    def located(
        self, things: Sequence[Landmark], pose: Pose | None, joint: str = "list_and"
    ) -> str:
        """Each thing's name with its distance and direction, which tell like things apart."""
        return self._say.listed([self._locate(each, pose) for each in things[:_MOST_NAMED]], joint)

    def _locate(self, thing: Landmark, pose: Pose | None) -> str:
        name = self._say("thing", name=thing.name)
        if pose is None:
            return name
        here = self._around.site.room_at(pose.x, pose.y)
        if isinstance(thing, Doorway) and here and here.name in thing.rooms:
            name = self._say("doorway", room=thing.beyond(here.name))
        bearing = math.degrees(pose.bearing_to(thing.x, thing.y))
        side = "left" if bearing > 0 else "right"
        sectors = ((3, "ahead"), (65, f"ahead_{side}"), (125, side), (181, "behind"))
        where = next(key for limit, key in sectors if abs(bearing) < limit)
        away = _feet(pose.distance_to(thing.x, thing.y))
        return self._say("located", thing=name, distance=away, where=self._say(where))

    def _whereabouts(self, asked: Question, pose: Pose, start: Pose) -> str:
        nearest = round(pose.yaw / (math.pi / 4))
        off = round(math.degrees(wrapped(pose.yaw - nearest * math.pi / 4)))
        heading = COMPASS[nearest % 8]
        if abs(off) > 2:
            side = "left" if off > 0 else "right"
            heading = self._say("heading_between", degrees=abs(off), side=side, point=heading)
        if asked.topic == "heading":
            return self._say("heading", heading=heading)
        if room := self._around.site.room_at(pose.x, pose.y):
            return self._say("place_in_room", room=room.name, heading=heading)
        return self._say(
            "place", distance=_feet(pose.distance_to(start.x, start.y)), heading=heading
        )

    def _clearance(self) -> str | None:
        if not self._around.senses.can_see(0.0):
            return None
        clear = self._around.senses.free_distance(_BEAM)
        if math.isinf(clear):
            return self._say("clear_beyond_range")
        return self._say("clear_ahead", distance=_feet(clear))

    def _view(self, pose: Pose) -> str:
        things = sorted(self._around.in_view, key=lambda each: pose.distance_to(each.x, each.y))
        view = (
            self._say("view", things=self.located(things, pose))
            if things
            else self._say("view_nothing")
        )
        if doorways := candidates(Description.of(["doorway"]), self._around, pose):
            return self._say("view_doorways", view=view, doorways=self.located(doorways, pose))
        return view


def _feet(metres: float) -> str:
    return distance(max(0, round(metres / METRES_PER["feet"])), "feet")
