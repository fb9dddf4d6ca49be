"""Speech through the live graph: from its end to the relay, and an hour of it.

It needs `mfd models fetch`.
"""

import argparse
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np
from speech_peers import relayed
from std_msgs.msg import String
from voices import RATE, noise, sentences, silence, spoken

from dialogue_structure_ros import msg
from dialogue_structure_ros.bench.inputs import pcm
from dialogue_structure_ros.speech.listener import Heard

sys.path.append(str(Path(__file__).parents[1] / "test"))
from team import Team, ros_on_loopback

CHUNK = 640
TAIL = 0.12  # what the console sends after the button is let go


class Speaker:
    def __init__(self, team):
        self.team, self.came = team, []
        self.topics = {
            t: team.node.create_publisher(msg.Audio, t, 1000) for t in ("audio", "commander/audio")
        }
        team.node.create_subscription(String, "dm/to_navigator", self.note, 100)
        team.until(self.topics["audio"].get_subscription_count)

    def note(self, line):
        self.came.append((time.monotonic(), line.data))

    def play(self, topic, samples, pressed=False, rate=1):
        """As a microphone does, each chunk goes once its last sample has been heard."""
        due = time.monotonic()
        for at in range(0, len(samples), CHUNK):
            audio = msg.Audio(sample_rate=RATE, channels=1, format="S16LE", pressed=pressed)
            audio.data.frombytes(pcm(samples[at : at + CHUNK]))
            due += len(audio.data) / 2 / RATE / rate
            while (left := due - time.monotonic()) > 0:
                self.team.executor.spin_once(left)
            self.topics[topic].publish(audio)

    def delay(self, samples, pressed):
        """None if the order was not relayed at once."""
        topic = "commander/audio" if pressed else "audio"
        self.play(topic, np.concatenate([silence(0.3), samples]), pressed)
        ended, self.came = time.monotonic(), []
        self.play(topic, silence(TAIL), pressed)
        self.play(topic, silence(0.04 if pressed else 2.4))
        self.team.idle(1.0 if pressed else 0)
        delay = self.came[0][0] - ended if self.came else None
        self.team.say("stop")
        self.team.idle(0.2)
        return delay


def trimmed(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[: loud[-1]]


def report(name, delays):
    known = [each for each in delays if each is not None]
    median, high = np.percentile(known, [50, 95])
    print(
        f"{name}: median {median:.3f} s, p95 {high:.3f} s ({len(known)} of {len(delays)})",
        flush=True,
    )


def an_hour(speaker, orders, rate):
    team, chance, node = speaker.team, np.random.default_rng(0), speaker.team.children["speech"]
    memory, stops = [], []
    for number, samples in zip(range(360), cycle(orders)):
        ten_seconds = np.concatenate([samples, silence(10)])[: 10 * RATE]
        ten_seconds += 0.003 * noise(10 * RATE, chance)
        cut = len(samples) + RATE // 2
        speaker.play("audio", ten_seconds[:cut], rate=rate)
        began, speaker.came = time.monotonic(), []
        team.say("stop")  # while the order is being recognised
        team.until(lambda: any(line == "stop" for _, line in speaker.came))
        stops.append(time.monotonic() - began)
        speaker.play("audio", ten_seconds[cut:], rate=rate)
        team.got.clear()
        if number in (35, 359):
            memory.append(f"{node.memory_info().rss / 1e6:.0f} MB")
    print(f"The speech node after 6 and 60 minutes of sound: {' and '.join(memory)}")
    report("A typed stop during recognition, to its relay", stops)
    report("The next orders, by open microphone", [speaker.delay(e, False) for e in orders[:5]])


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path, help="labelled transcripts to take sentences from")
    arguments.add_argument("--rate", type=float, default=12, help="times real time, for the hour")
    given = arguments.parse_args()
    texts = [text for text in sentences(given.corpus, 300) if relayed([Heard(text, 1.0)])][:30]
    orders = [trimmed(spoken(f"{text}.", at % 3)) for at, text in enumerate(texts)]
    with ros_on_loopback(), tempfile.TemporaryDirectory() as folder:
        team = Team(Path(folder)).start("navigator:=wizard", "sim:=none")
        try:
            speaker = Speaker(team)
            report("Push-to-talk", [speaker.delay(each, True) for each in orders])
            report("Open microphone", [speaker.delay(each, False) for each in orders])
            an_hour(speaker, orders, given.rate)
        finally:
            team.end()


if __name__ == "__main__":
    main()
