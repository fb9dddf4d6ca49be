"""The default graph over ROS topics: its start, its cost at rest, and its delays."""

import random
import subprocess
import sys
import uuid
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from dialogue_structure_ros.bench.figures import Figure, Reference, importing
from dialogue_structure_ros.bench.inputs import Inputs, pcm
from dialogue_structure_ros.bench.team import Team, started
from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.nodes import bare
from dialogue_structure_ros.speech.spectrum import RATE

_SETTLING, _RESTING = 5.0, 10.0
_ORDERS, _ROUNDS = 300, 5
# Wherever the robot is, two of these draw it away from the third, so it never arrives.
_JOURNEYS = [f"go into the {room}" for room in ("storeroom", "dormitory", "office")] * 33
_LONGEST_JOURNEY = 3.0  # so that stops meet the planning of a path as often as real ones would
_AUDIO_PERIOD = 0.1


def _round_trip(executor: str) -> float:
    command = [sys.executable, "-m", bare.__name__, executor, f"bench_{uuid.uuid4().hex[:8]}"]
    return float(subprocess.check_output(command, env=describe({}).environment))


def _at_rest(team: Team, label: str, most_megabytes: float) -> Iterator[Figure]:
    start = importing("rclpy.node", "numpy")
    nine = Reference(f"nine times {start.name}, on two cores", 9 * start.value / 2)
    yield Figure("Command", f"`mfd up` until ready, {label}", team.seconds_to_ready, "s", nine, 5)
    team.idle(_SETTLING)
    before = team.cpu_seconds()
    team.idle(_RESTING)
    yield Figure(
        "ROS", f"Load at rest, {label}", (team.cpu_seconds() - before) / _RESTING, "cores", aim=0.25
    )
    yield Figure("ROS", f"Memory, {label}", team.megabytes(), "MB", aim=most_megabytes)


def _turns(steps: int, count: int) -> list[str]:
    chance = random.Random(steps)
    return [
        " then ".join(
            f"turn {chance.choice(('left', 'right'))} {chance.randint(20, 35)} degrees"
            for _ in range(steps)
        )
        for _ in range(count)
    ]


def _orders_and_stops(
    team: Team, orders: list[str], longest_run: float = 0.07
) -> tuple[list[float], list[float]]:
    chance, probe, relays, stops = random.Random(0), team.probe, [], []
    for order in orders:
        sent = probe.say(order)
        team.until(lambda sent=sent: min(probe.relayed_at, probe.moved_at) > sent)  # type: ignore[misc]
        relays.append(1000 * (probe.relayed_at - sent))
        team.idle(chance.uniform(0.02, longest_run))
        sent = probe.say("stop")
        team.until(lambda sent=sent: probe.halted_at > sent)  # type: ignore[misc]
        stops.append(1000 * (probe.halted_at - sent))
        team.idle(chance.uniform(0.03, 0.08))
    return relays, stops


def graph(inputs: Inputs) -> Iterator[Figure]:
    with started(inputs.folder, environment={"MFD_MODELS": str(inputs.folder)}) as team:
        yield from _at_rest(team, "with no large models", 800)
    with started(inputs.folder) as team:
        yield from _at_rest(team, "with those fetched", 2000)
        quickest = Reference("a bare round trip on the events executor", _round_trip("events"))
        trips, relays, stops = [], [], []
        orders = _turns(1, _ORDERS)
        for at in range(_ROUNDS):  # in turns, so that both meet the same machine
            trips.append(_round_trip("default"))
            more_relays, more_stops = _orders_and_stops(team, orders[at::_ROUNDS])
            relays += more_relays
            stops += more_stops
        usual = Reference("a bare round trip", float(np.median(trips)))
        median, worst = np.percentile(relays, [50, 99])
        yield Figure("ROS", "An order to its relay, median", median, "ms", usual, 5 * usual.value)
        yield Figure("ROS", "The same, p99", worst, "ms", quickest, 20)
        long_relays, _ = _orders_and_stops(team, _turns(10, _ORDERS // 6))
        yield Figure(
            "ROS", "The same for ten steps, median", float(np.median(long_relays)), "ms", usual
        )
        yield Figure(
            "ROS", "A stop to zero velocity, p99", np.percentile(stops, 99), "ms", usual, 20
        )
        _, stops = _orders_and_stops(team, _JOURNEYS, _LONGEST_JOURNEY)
        yield Figure("ROS", "The same on a journey", np.percentile(stops, 99), "ms", usual, 20)
        if inputs.sound:
            sound = inputs.speech(10)
            chunks = cycle(np.array_split(sound, round(len(sound) / RATE / _AUDIO_PERIOD)))
            team.probe.every(_AUDIO_PERIOD, lambda: team.probe.speak(pcm(next(chunks)), RATE))
            _, stops = _orders_and_stops(team, orders)
            what = "The same while speech and situation are busy"
            yield Figure("ROS", what, np.percentile(stops, 99), "ms", usual, 20)
