"""How soon the robot is told to halt when a human navigator's page loses the focus, or hangs."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from geometry_msgs.msg import Twist
from playwright.sync_api import sync_playwright

from dialogue_structure_ros.bench.chromium import launch, links, open_console

sys.path.append(str(Path(__file__).parents[1] / "test"))
from team import Team, ros_on_loopback


def halts(team, navigator, cut, restore):
    times = []
    for _ in range(20):
        team.idle(0.3)
        team.got["cmd_vel"].clear()
        navigator.keyboard.down("ArrowLeft")
        team.until(lambda: team.got["cmd_vel"] and team.got["cmd_vel"][-1].angular.z)
        team.idle(0.2)
        began = time.monotonic()
        cut()
        team.until(lambda: team.got["cmd_vel"][-1] == Twist())
        times.append(1000 * (time.monotonic() - began))
        restore()
        navigator.keyboard.up("ArrowLeft")
    return times


def measure(team, browser):
    navigator = open_console(browser, links(team.log.read_text())["navigator"])
    debugger = navigator.context.new_cdp_session(navigator)

    def hang():
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")

    for name, cut, restore in (
        ("Losing the focus", lambda: navigator.evaluate("dispatchEvent(new Event('blur'))"), int),
        ("Hanging", hang, lambda: debugger.send("Debugger.disable")),
    ):
        times = halts(team, navigator, cut, restore)
        print(f"{name}: median {np.median(times):.0f} ms, at worst {max(times):.0f} ms")


if __name__ == "__main__":
    with ros_on_loopback(), tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        running = Team(Path(folder)).start("dm:=wizard", "navigator:=wizard")
        try:
            measure(running, launch(driver))
        finally:
            running.end()
