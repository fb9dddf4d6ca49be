"""Speed and memory of the parser and the manager, on one thread. Usage: speed.py SCOUT_SPLIT"""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path

import psutil
import torch

from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.dialogue.utterance import COMMANDER, Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.structure import published
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.structure.training.published_network import PublishedNetwork


def microseconds(step: Callable, inputs: Iterable) -> list[float]:
    """CPU time of this thread, so that other work on the machine counts for little."""
    times = []
    for each in inputs:
        start = time.thread_time()
        step(each)
        times.append(1e6 * (time.thread_time() - start))
    return times


def published_stepper(said: list[Utterance]) -> Callable[[Utterance], object]:
    """The online multi-task model with its state carried along. Weights do not affect its speed."""
    words = {symbol for each in said for symbol in published.symbols(each, floors=True)}
    vocabulary = numbered([published.UNKNOWN, *words])
    network = PublishedNetwork(len(vocabulary), relations=14, offline=False).eval()
    state, recent = None, torch.zeros(1, 1 + published.LOOK_BACK, network.context.hidden_size)
    exists = torch.ones(recent.shape[:2], dtype=torch.bool)

    @torch.inference_mode()
    def step(utterance: Utterance) -> object:
        nonlocal state, recent
        vector = network.encode(
            torch.from_numpy(published.word_numbers([utterance], vocabulary, True))
        )
        context, state = network.context(vector[None], state)
        recent = torch.cat([context, recent[:, :-1]], 1)
        return [int(logits.argmax()) for logits in network.decide(recent, exists)]

    return step


def parser_speed(trials: list[list[Utterance]]) -> None:
    parser, said = Parser(), [each for trial in trials for each in trial]
    ours, theirs, stream, peer = [], [], parser.stream(), published_stepper(said)
    for trial in trials:  # in turns, so that both meet the same machine
        ours += microseconds(stream.add, trial)
        theirs += microseconds(peer, trial)
    live, reference = statistics.median(ours), statistics.median(theirs)
    print(f"live step: {live:.0f} us; published: {reference:.0f} us; ratio {live / reference:.2f}")
    for offline in (False, True):
        parser.parse(trials[0], offline)
        total = sum(
            microseconds(lambda trial, offline=offline: parser.parse(trial, offline), trials)
        )
        print(f"whole files, offline={offline}: {1e6 * len(said) / total:.0f} utterances a second")
    stream = parser.stream()
    endless = (
        Utterance(str(n), u.stream, u.text, float(n)) for n, u in enumerate(cycle(trials[0]))
    )
    for skipped, reached in ((100, 100), (100_000 - 2100, 100_000)):
        for each in islice(endless, skipped):
            stream.add(each)
        median = statistics.median(microseconds(stream.add, islice(endless, 2000)))
        megabytes = psutil.Process().memory_info().rss / 1e6
        print(f"from utterance {reached}: {median:.0f} us, {megabytes:.1f} MB")


def manager_speed(said: list[Utterance]) -> None:
    replies = Replies()

    def respond(utterance: Utterance) -> None:
        Manager(replies=replies).hear(utterance, None, 0.0)

    times = microseconds(respond, said)
    percentiles = statistics.quantiles(times, n=100)
    print(f"manager: median {percentiles[49]:.0f} us, p99 {percentiles[98]:.0f} us")
    for phrase in ("turn left ten degrees and ", "the red thing over there ", "no, red thing, "):
        costs = []
        for length in (200, 2000):
            texts = [f"{n} " + (phrase * 200)[: length - 4] for n in range(30)]
            timed = microseconds(respond, (Utterance("1", COMMANDER, text) for text in texts))
            costs.append(f"{length} characters {statistics.median(timed):.0f} us")
        print(f"manager on {phrase!r} repeated: {', '.join(costs)}")


if __name__ == "__main__":
    torch.set_num_threads(1)
    dialogues = [trial.utterances for trial in read_labelled([Path(sys.argv[1])])]
    parser_speed(dialogues)
    manager_speed([each for trial in dialogues for each in trial if each.stream == COMMANDER])
