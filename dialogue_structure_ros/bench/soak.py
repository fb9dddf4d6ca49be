"""A long dialogue in bursts through the default graph, checked line by line."""

import time
from collections.abc import Iterator
from itertools import pairwise

from dialogue_structure_ros.bench.figures import Figure, Reference
from dialogue_structure_ros.bench.inputs import Inputs
from dialogue_structure_ros.bench.team import started
from dialogue_structure_ros.dialogue.utterance import COMMANDER, Utterance, shortened
from dialogue_structure_ros.recording.bag import Bag

_RATE, _BURST = 200, 400
"""The commander's lines a second, and how many come in a burst."""


def _out_of_turn(ids: list[int]) -> int:
    return sum(later != earlier + 1 for earlier, later in pairwise([0, *ids]))


def soak(inputs: Inputs) -> Iterator[Figure]:
    ids: list[int] = []
    parsed: list[int] = []
    sent: list[str] = []
    heard: list[str] = []

    def note(said: Utterance) -> None:
        ids.append(int(said.id))
        if said.stream == COMMANDER:
            heard.append(said.text)

    (folder := inputs.folder / "soak").mkdir()
    orders, waits, memory = inputs.orders(inputs.soak_utterances), [], []
    with started(folder) as team:
        team.probe.follow(note, parsed.append)
        team.idle(1)
        while len(ids) < inputs.soak_utterances:
            began = time.monotonic()
            for number, text in enumerate(orders[len(sent) : len(sent) + _BURST], 1):
                team.probe.say(text)
                sent.append(shortened(text))
                team.idle(began + number / _RATE - time.monotonic())
            ended = time.monotonic()
            team.until(lambda: len(heard) >= len(sent) and len(parsed) >= len(ids))
            waits.append(time.monotonic() - ended)
            memory.append(team.megabytes())
        team.probe.say("stop")
        sent.append("stop")
        team.idle(2)
    recorded = [r.message.id for r in Bag(next(folder.glob("mfd_runs/*"))).records(["utterances"])]
    faults = sum(map(_out_of_turn, (ids, parsed, recorded))) + (heard != sent)
    faults += abs(len(ids) - len(parsed)) + abs(len(ids) - len(recorded))
    what = f"Lost, doubled or reordered, of {len(ids):,} utterances"
    yield Figure("ROS", what, faults, "", aim=0)
    yield Figure(
        "ROS",
        f"Catching up after a burst of {_RATE} lines a second, at worst",
        max(waits),
        "s",
        Reference("the burst", _BURST / _RATE),
    )
    halfway = Reference("halfway", memory[len(memory) // 2])
    yield Figure("ROS", "Memory at their end", memory[-1], "MB", halfway, 1.02 * halfway.value)
