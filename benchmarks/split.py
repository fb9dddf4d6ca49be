"""A team split over two network namespaces, whose link loses packets and is cut twice.

It makes both namespaces itself, with unshare, ip and nft. The robot's own odometry, read on the
robot's side, says what was carried out.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

import numpy as np
import rclpy
from nav_msgs.msg import Odometry
from rclpy.signals import SignalHandlerOptions

from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.recording import messages

sys.path.append(str(Path(__file__).parents[1] / "test"))
from support import MFD
from team import Team

SPEED = 2
SHARED = ("network:=open", f"speed:={SPEED}", "speech:=none", "situation:=none", "record:=false")
ISOLATED = "MFD_SPLIT_IS_ISOLATED"


def shell(script):
    subprocess.run(["sh", "-ec", script], check=True)


class Link:
    def __init__(self, stack):
        # With a /dev/shm of its own, or DDS could bypass the link.
        script = "mount -t tmpfs tmpfs /dev/shm; echo; exec sleep infinity"
        holder = subprocess.Popen(["unshare", "-nm", "sh", "-ec", script], stdout=subprocess.PIPE)
        stack.callback(holder.kill)
        holder.stdout.readline()
        self.on_robot = ["nsenter", f"--target={holder.pid}", "--net", "--mount"]
        shell(f"ip link add link0 type veth peer name link0 netns {holder.pid}")
        for number, prefix in ((1, []), (2, self.on_robot)):
            script = f"ip link set lo up; ip address add 10.9.0.{number}/24 dev link0;"
            script += "ip link set link0 up; ip route add default dev link0"
            subprocess.run([*prefix, "sh", "-ec", script], check=True)

    def lose(self, percent):
        """Each way, and before IP joins fragments, so that each is at risk as on a real link."""
        chance = f"numgen random mod 100 < {percent}" * (percent < 100)
        rules = "flush ruleset\ntable ip poor { chain incoming { type filter hook prerouting"
        rules += f' priority -500; iifname "link0" {chance} drop; }}; }}'
        for prefix in ([], self.on_robot):
            subprocess.run([*prefix, "nft", "-f", "-"], input=rules, text=True, check=True)


def witness(namespace):
    def note(message):
        pose = messages.pose(message)
        print(time.monotonic(), pose.x, pose.yaw, flush=True)

    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    node = rclpy.create_node("witness", namespace=namespace)
    node.create_subscription(Odometry, "odom", note, 100)
    rclpy.spin(node)


def track(path, since, until=math.inf):
    rows = np.array([line.split() for line in path.read_text().splitlines()[:-1]], float)
    return rows[(since <= rows[:, 0]) & (rows[:, 0] <= until)]


def give_turns(team, log, count):
    """Each goes the other way from the one before, so the track tells them apart."""
    wanted = [(2 + number // 2 % 7) * (-1) ** number for number in range(count)]
    began, done = time.monotonic(), team.texts().count("done")
    for at in range(0, count, 10):
        for degrees in wanted[at : at + 10]:
            team.say(f"turn {'left' if degrees > 0 else 'right'} {abs(degrees)} degrees")
        due = done + min(at + 10, count)
        team.until(lambda due=due: team.texts().count("done") >= due, timeout=60)
    team.idle(0.5)
    steps = np.diff(np.unwrap(track(log, began)[:, 2]))
    made = [round(math.degrees(sum(run))) for _, run in groupby(steps[steps != 0], np.sign)]
    return made == wanted


def cut(team, link, log, seconds, loss, act):
    told = len(team.texts())
    link.lose(100)
    cut_at = time.monotonic()
    act()
    team.idle(seconds)
    told_while_cut = team.texts()[told:]
    link.lose(loss)
    mended_at = time.monotonic()
    team.until(lambda: "I have contact with the navigator." in team.texts()[told:])
    back_after = time.monotonic() - mended_at
    team.idle(4)
    rows = track(log, cut_at)
    moving = rows[1:, 0][np.diff(rows[:, 1:], axis=0).any(axis=1)]
    return {
        "moved_for": round(moving[-1] - cut_at, 2) if len(moving) else 0,
        "told_while_cut": told_while_cut,
        "told_after": team.texts()[told + len(told_while_cut) :],
        "back_after": round(back_after, 2),
    }


def measure(orders, loss, seconds):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        link, log = Link(stack), Path(folder, "track")
        link.lose(loss)
        plain = dict(os.environ)
        os.environ.update(describe({"network": "open"}).environment)
        rclpy.init()
        team = Team(Path(folder))
        stack.callback(team.end)
        robot = [MFD, "up", "side:=robot", f"namespace:={team.namespace}", *SHARED]
        watch = [sys.executable, __file__, "--witness", team.namespace]
        for command, out in ((robot, sys.stderr), (watch, stack.enter_context(log.open("w")))):
            process = subprocess.Popen([*link.on_robot, *command], stdout=out, env=plain)
            stack.callback(process.wait)
            stack.callback(process.terminate)
        began = time.monotonic()
        team.start("side:=base", *SHARED)
        team.until(lambda: "I have contact" in team.log.read_text(), timeout=120)
        found = {"linked_after": round(time.monotonic() - began, 1)}
        found["once_each_and_in_order"] = give_turns(team, log, orders // 2)
        began = time.monotonic()
        team.say("take a picture")
        team.until(lambda: team.got["commander/picture"])
        found["picture_seconds"] = round(time.monotonic() - began, 1)
        team.until_told("sent")
        assert team.order("face east") == "done"
        team.say("move forward 7 meters")
        team.say("turn left 90 degrees")
        team.until(lambda: track(log, 0)[-1, 1] > 0.2)
        found["cut_in_mid_order"] = cut(team, link, log, seconds, loss, lambda: None)
        found["order_into_the_cut"] = cut(
            team, link, log, seconds, loss, lambda: team.say("turn 180")
        )
        found["once_each_and_in_order"] &= give_turns(team, log, orders - orders // 2)
        return found


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--orders", type=int, default=200)
    options.add_argument("--loss", type=int, default=20, help="per cent, each way")
    options.add_argument("--cut", type=float, default=10, help="seconds")
    options.add_argument("--witness", help=argparse.SUPPRESS)
    chosen = options.parse_args()
    if chosen.witness:
        witness(chosen.witness)
    elif ISOLATED not in os.environ:
        command = ["unshare", "-rn", sys.executable, *sys.argv]
        search = f"{os.environ['PATH']}:/usr/sbin"
        os.execvpe("unshare", command, os.environ | {ISOLATED: "1", "PATH": search})
    else:
        print(json.dumps(measure(chosen.orders, chosen.loss, chosen.cut), indent=1))
