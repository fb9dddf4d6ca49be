"""The site, the robot's outline, its step and its path, for RViz."""

import shapely
from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from dialogue_structure_ros.world.pose import Array, Pose
from dialogue_structure_ros.world.site import Site

_GREY = ColorRGBA(r=0.7, g=0.7, b=0.7, a=1.0)
_GREEN = ColorRGBA(r=0.1, g=0.8, b=0.3, a=1.0)


def markers(
    frame: str, site: Site, outline: Array, pose: Pose, step: str, path: Array
) -> MarkerArray:
    """With no stamp, RViz draws them by its latest transform."""
    named = (*site.rooms, *site.objects)
    groups = {
        "walls": [_line(shapely.get_coordinates(w), _GREY) for w in shapely.get_parts(site.walls)],
        "names": [_text(each.name, each.x, each.y, _GREY) for each in named],
        "robot": [_line(pose.to_world(outline), _GREEN)],
        "step": [_text(step, pose.x, pose.y, _GREEN)],
        "path": [_line(path, _GREEN)],
    }
    for name, group in groups.items():
        for number, marker in enumerate(group):
            marker.header, marker.ns, marker.id = Header(frame_id=frame), name, number
            marker.action = Marker.ADD if marker.text or len(marker.points) > 1 else Marker.DELETE
    return MarkerArray(markers=[marker for group in groups.values() for marker in group])


def _line(points: Array, colour: ColorRGBA) -> Marker:
    corners = [Point(x=x, y=y) for x, y in points.tolist()]
    marker = Marker(type=Marker.LINE_STRIP, points=corners, color=colour)
    marker.scale.x = 0.04
    return marker


def _text(text: str, x: float, y: float, colour: ColorRGBA) -> Marker:
    marker = Marker(type=Marker.TEXT_VIEW_FACING, text=text, color=colour)
    marker.pose.position, marker.scale.z = Point(x=x, y=y, z=0.8), 0.25
    return marker
