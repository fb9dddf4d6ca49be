"""The motion that carries out a step."""

import math

import shapely

from dialogue_structure_ros.navigator.journey import Destination, Journey, destination
from dialogue_structure_ros.navigator.motions import CannotContinueError, Motion, Rotation, Straight
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import wrapped
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import Face, Move, MoveUntilBlocked, Turn, Visit


def motion_for(
    step: Move | MoveUntilBlocked | Turn | Face | Visit,
    site: Site,
    senses: Senses,
    settings: NavigatorSettings,
) -> Motion:
    pose = senses.pose
    match step:
        case Move():
            return Straight(pose, step.advance, step.unit, settings)
        case MoveUntilBlocked():
            return Straight(pose, math.inf, "feet", settings)
        case Turn():
            return Rotation(pose, step.radians, settings)
        case Face():
            return Rotation(pose, wrapped(step.yaw - pose.yaw), settings)
    if place := step.position:
        goal = Destination(shapely.Point(place.x, place.y).buffer(0.15), exactly=place)
        return Journey(site, goal, senses, settings)
    landmark = site.find(step.landmark)
    if landmark is None or step.approach in ("move through", "move out of"):
        raise CannotContinueError("that place is not on my map")
    if step.approach == "turn to face":
        return Rotation(pose, pose.bearing_to(landmark.x, landmark.y), settings)
    goal = destination(site, landmark, step.approach == "move into", pose)
    return Journey(site, goal, senses, settings)
