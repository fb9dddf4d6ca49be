"""One scripted search in each simulator, with every step set beside the robot's true pose."""

import argparse
import math
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from nav_msgs.msg import Odometry

from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.world.pose import Pose, wrapped
from dialogue_structure_ros.world.steps import Move, Turn, parse_step

sys.path.append(str(Path(__file__).parents[1] / "test"))
from team import Team, ros_on_loopback

SCRIPTS = {
    "building": """
        turn left 180 degrees; turn right 270 degrees; take a picture; turn left 360 degrees;
        turn left 90 degrees; move forward 6 meters; move back 2 feet; go into the kitchen;
        turn to face east; go to the casualty in red; take a picture; go into the workshop;
        turn to face south; go to the workbench; turn to face east; go to the casualty in yellow;
        take a picture; go into the dormitory; turn to face west; go to the casualty in orange;
        take a picture""",
    "alley": """
        take a picture; move forward 6 meters; take a picture; turn left 360 degrees;
        move forward 7 meters; go to the casualty in yellow; take a picture;
        turn right 180 degrees; go into the yard; turn to face north; go to the casualty in blue;
        take a picture; turn left 270 degrees""",
}


def change(before: Pose, after: Pose) -> np.ndarray:
    return np.append(before.to_local(np.array([after.x, after.y])), after.yaw - before.yaw)


def run(team, sim, lines):
    """Yields each step's miss in metres and degrees. A journey is held to its odometry."""
    truth = "true_pose" if sim == "gazebo" else "odom"

    def poses():
        team.idle(0.5)
        return team.pose, messages.pose(team.got[truth][-1])

    believed, true = poses()
    for line in lines:
        steps, began = len(team.texts("dm/to_navigator")), len(team.got[truth])
        answer = team.order(line, timeout=150)
        assert answer in ("done", "sent"), (line, answer)
        (step,) = map(parse_step, team.texts("dm/to_navigator")[steps:])
        was_believed, was_true, (believed, true) = believed, true, poses()
        wanted, made = change(was_believed, believed), change(was_true, true)
        turn_miss = wrapped(made[2] - wanted[2])
        if isinstance(step, Move):
            wanted, turn_miss = np.array([step.advance, 0, 0]), wrapped(made[2])
        elif isinstance(step, Turn):
            yaws = np.unwrap(
                [was_true.yaw, *(messages.pose(m).yaw for m in team.got[truth][began:])]
            )
            wanted, turn_miss = np.zeros(3), yaws[-1] - yaws[0] - step.radians
        yield line, math.hypot(*(made - wanted)[:2]), abs(math.degrees(turn_miss))


def measure(sim, world, pictures):
    with tempfile.TemporaryDirectory() as folder:
        team = Team(Path(folder))
        team.listen("true_pose", Odometry)
        try:
            team.start(f"sim:={sim}", f"world:={world}", "speech:=none", "situation:=none")
            began, lines = time.monotonic(), [each.strip() for each in SCRIPTS[world].split(";")]
            _, metres, degrees = zip(*run(team, sim, lines), strict=True)
            stamps = [messages.time_of(team.got["odom"][at]) for at in (0, -1)]
            true = messages.pose((team.got["true_pose"] or team.got["odom"])[-1])
            print(
                f"{world} in {sim}: {len(lines)} steps, at worst {100 * max(metres):.1f} cm and"
                f" {max(degrees):.2f} degrees off; odometry ends"
                f" {100 * team.pose.distance_to(true.x, true.y):.1f} cm off;"
                f" {(stamps[1] - stamps[0]) / (time.monotonic() - began):.2f} of real time",
                flush=True,
            )
        finally:
            team.end()
            for number, picture in enumerate(team.got["commander/picture"] if pictures else ()):
                (pictures / f"{world}_{sim}_{number}.jpg").write_bytes(picture.data)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--sim", nargs="+", default=["embedded", "gazebo"])
    options.add_argument("--world", nargs="+", default=list(SCRIPTS))
    options.add_argument("--pictures", type=Path, help="a folder to save the pictures in")
    chosen = options.parse_args()
    with ros_on_loopback():
        for world_name in chosen.world:
            for simulator in chosen.sim:
                measure(simulator, world_name, chosen.pictures)
