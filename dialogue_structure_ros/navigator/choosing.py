"""The motion that carries out a step."""

import math

import shapely

from dialogue_structure_ros.navigator.guard import CannotContinueError, Guard
from dialogue_structure_ros.navigator.journey import Destination, Journey, destination
from dialogue_structure_ros.navigator.motions import Motion, Rotation, Straight
from dialogue_structure_ros.world.pose import Array, wrapped
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import Face, Move, MoveUntilBlocked, Turn, Visit


def motion_for(
    step: Move | MoveUntilBlocked | Turn | Face | Visit, site: Site, guard: Guard, mapped: Array
) -> Motion:
    """`mapped` are the points that a map of the floor has as occupied."""
    pose = guard.senses.pose
    match step:
        case Move():
            return Straight(guard, step.advance, step.unit)
        case MoveUntilBlocked():
            return Straight(guard, math.inf, "feet")
        case Turn():
            return Rotation(guard, step.radians)
        case Face():
            return Rotation(guard, wrapped(step.yaw - pose.yaw))
    if place := step.position:
        goal = Destination(shapely.Point(place.x, place.y).buffer(0.15), exactly=place)
        return Journey(guard, site, mapped, goal)
    landmark = site.find(step.landmark)
    if landmark is None or step.approach in ("move through", "move out of"):
        raise CannotContinueError("that place is not on my map")
    if step.approach == "turn to face":
        return Rotation(guard, pose.bearing_to(landmark.x, landmark.y))
    goal = destination(site, landmark, step.approach == "move into", pose)
    return Journey(guard, site, mapped, goal)
