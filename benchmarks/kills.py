"""Kills a talking team at random moments, and looks for every shown utterance in its bag."""

import random
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from dialogue_structure_ros.recording.bag import Bag

sys.path.append(str(Path(__file__).parents[1] / "test"))
from team import Team, ros_on_loopback

LINES = ("turn left 5 degrees", "where are you", "take a picture", "stop", "move forward")


def kill_once(team, chance):
    """Gives the utterances that were shown or published, and those of them that the bag lacks."""
    team.start("speed:=5")
    deadline = time.monotonic() + chance.uniform(0.05, 1.0)
    while time.monotonic() < deadline:
        team.say(chance.choice(LINES))
        team.idle(chance.uniform(0, 0.01))
    processes = [psutil.Process(team.process.pid), *team.children.values()]
    chance.shuffle(processes)
    team.say(chance.choice(LINES))
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    team.idle(0.3)
    shown = {(each.id, each.text) for each in team.got["utterances"]}
    printed = re.findall(r"^ *(\d+) +\S+ +(.*)  \[.*\]$", team.log.read_text(), re.MULTILINE)
    shown |= {(int(id_), text) for id_, text in printed}
    records = Bag(team.bag).records(["utterances"])
    return shown, shown - {(each.message.id, each.message.text) for each in records}


def main():
    chance, shown, lost = random.Random(0), 0, 0
    with ros_on_loopback():
        for _ in range(50):
            with tempfile.TemporaryDirectory() as folder:
                team = Team(Path(folder))
                seen, missing = kill_once(team, chance)
                shown, lost = shown + len(seen), lost + len(missing)
                team.end()
    print(f"50 kills: {shown} utterances shown, {lost} of them not in the bag")


if __name__ == "__main__":
    main()
