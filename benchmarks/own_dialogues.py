"""How often the parser finds the true antecedents in this system's own dialogues."""

import random
import sys
from collections import Counter

from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.structure.parser import Parser

ORDERS = [
    "move forward {feet} feet",
    "back up {feet} feet",
    "turn left {degrees} degrees and take a picture",
    "go forward {feet} feet, then turn right {degrees} degrees",
    "face north",
    "turn around and send me a photo",
    "take a picture",
    "move forward twenty feet",
    "go to the nearest doorway",
    "what do you see",
    "where are you",
]
CLARIFIED = [
    ("move forward", "{feet} feet"),
    ("turn left", "{degrees} degrees"),
    ("turn {degrees} degrees", "to the right"),
    ("go back a bit and take a picture", "{feet} feet"),
    ("turn right {degrees} degrees slowly", "yes"),
]


def dialogue(parser: Parser, seed: int) -> tuple[Mission, dict[str, str | None]]:
    """Thirty transactions, a fifth of them begun while the last still runs, and the true links."""
    chance, mission, truth = random.Random(seed), Mission(parser), {}
    said = mission.conversation.said

    def say(template: str, antecedent: str | None) -> None:
        truth[str(len(said) + 1)] = antecedent
        feet, degrees = chance.choice(["two", "three", "4"]), chance.choice(["ninety", "30", "45"])
        mission.interject(template.format(feet=feet, degrees=degrees))

    for _ in range(30):
        if chance.random() < 0.3:
            order, answer = chance.choice(CLARIFIED)
            say(order, None)
            question = said[-1].id
            mission.run(chance.uniform(1, 3))
            say(answer, question)
        else:
            say(chance.choice(ORDERS), None)
        mission.run(1)
        while mission.manager.is_busy and chance.random() < (0.8 if len(said) % 5 == 0 else 1):
            mission.run(1)
    for at, report in enumerate(said):  # the automatic navigator has one step in hand at a time
        if report.stream == "RN":
            truth[report.id] = next(
                each.id for each in reversed(said[:at]) if each.stream == "DM->RN"
            )
    return mission, truth


def measure(parser: Parser, dialogues: int) -> dict[str, float]:
    right, total = Counter(), Counter()
    for seed in range(dialogues):
        mission, truth = dialogue(parser, seed)
        said, live = mission.conversation.said, mission.conversation.structures
        for utterance, found, unaided in zip(said, live, parser.parse(said), strict=True):
            wanted = truth.get(utterance.id, found.antecedent)
            checks = {"live, all rows": found, "unaided, all rows": unaided}
            if utterance.id in truth:
                checks["live, commander's and navigator's rows"] = found
            for name, structure in checks.items():
                right[name] += structure.antecedent == wanted
                total[name] += 1
    return {f"{name} ({count})": 100 * right[name] / count for name, count in total.items()}


if __name__ == "__main__":
    for name, share in measure(Parser(*sys.argv[1:]), 20).items():
        print(f"{name}: {share:.1f}%")
