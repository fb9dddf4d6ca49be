"""A scripted commander searches the default world, knowing only what the manager tells it."""

import random
import re
from dataclasses import dataclass

from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.structure.parser import Parser

THING = re.compile(r"(?:see|,|and) the ([\w ]+?) \(")
EXIT = re.compile(r"doorway to the ([\w ]+?) \(")


@dataclass
class Outcome:
    photographed: int
    casualties: int
    collisions: int
    seconds: float


def command(say, chance: random.Random) -> None:
    """`say` is all that it has: a line goes in, and the manager's replies come out."""
    visited = {re.search(r"in the ([\w ]+),", say("where are you")[0])[1]}
    to_visit, found = set(), set()

    def look_around() -> set[str]:
        side, degrees = chance.choice(["left", "right"]), chance.choice([45, 60])
        sighted = set()
        for _ in range(360 // degrees):
            answer = say(chance.choice(["what do you see?", "what's in front of you"]))[0]
            sighted.update(THING.findall(answer.partition("From here")[0]))
            to_visit.update(set(EXIT.findall(answer)) - visited)
            say(f"{chance.choice(['turn', 'rotate', 'please turn'])} {side} {degrees} degrees")
        for casualty in sorted(each for each in sighted - found if "casualty" in each):
            if say(f"go to the {casualty} and take a picture")[-1] == "done, sent":
                found.add(casualty)
        return sighted

    look_around()
    while to_visit:
        room = chance.choice(sorted(to_visit))
        to_visit.remove(room)
        visited.add(room)
        say(chance.choice(["go into the {}", "enter the {}", "move to the {}"]).format(room))
        things = look_around()
        if "hall" not in room and f"rubble in the {room}" in things:  # someone may lie behind it
            for thing in sorted(things):
                if "rubble" not in thing:
                    say(f"go to the {thing}")
                    look_around()


def search(parser: Parser, seed: int) -> Outcome:
    mission = Mission(parser)
    command(mission.say, random.Random(seed))
    casualties = [o for o in mission.manager.surroundings.site.objects if "casualty" in o.nouns]
    photographed = sum(
        any(
            pose.distance_to(each.x, each.y) < 2.5 and abs(pose.bearing_to(each.x, each.y)) < 0.3
            for pose in mission.pictures_taken_from
        )
        for each in casualties
    )
    simulator = mission.simulator
    return Outcome(photographed, len(casualties), simulator.collisions, round(simulator.time))


if __name__ == "__main__":
    shipped = Parser()
    for number in range(20):
        print(number, search(shipped, number), flush=True)
