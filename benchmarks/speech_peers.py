"""Recognition beside faster-whisper and the transformers pipeline, on the same weights and threads.

It needs the bench extra, and `mfd models fetch`.
"""

import argparse
import re
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from voices import clips, not_speech

from dialogue_structure_ros.bench.faster_whisper_peer import transcriber
from dialogue_structure_ros.dialogue.utterance import COMMANDER, TO_NAVIGATOR, Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL
from dialogue_structure_ros.speech.decoding import read_sound
from dialogue_structure_ros.speech.listener import Heard
from dialogue_structure_ros.speech.recogniser import Recogniser
from dialogue_structure_ros.world.steps import Visit, is_then, parse_step

REPLIES = Replies()


def relayed(heard, trusting=False):
    """What a fresh manager with no map tells the navigator. Descriptions lose their articles."""
    manager, lines = Manager(replies=REPLIES), []
    for number, each in enumerate(heard, 1):
        said = Utterance(str(number), COMMANDER, each.text, 0, 1 if trusting else each.confidence)
        lines += [e.text for e in manager.hear(said, None, 0) if e.stream == TO_NAVIGATOR]
    return [re.sub(r"\b(the|an?) ", "", line.lower()) for line in lines if not is_then(line)]


def motions(steps):
    return [step for step in steps if step not in ("send image", "stop")]


def unnamed(steps):
    """Without a map, a place goes to a person as it was described, whatever the words."""
    parsed = map(parse_step, steps)
    return ["a place" if step is None or isinstance(step, Visit) else step for step in parsed]


def peers(threads, folder):
    import torch
    from transformers import pipeline

    torch.set_num_threads(threads)
    reference = pipeline("automatic-speech-recognition", DEFAULT_SPEECH_MODEL, device="cpu")
    faster = transcriber(threads, Path(folder))
    return {
        "faster-whisper": lambda samples: [Heard(faster(samples), 1.0)],
        "transformers": lambda samples: [Heard(reference(samples)["text"], 1.0)],
    }


def compare(engines, material):
    seconds, counts = defaultdict(list), defaultdict(Counter)
    for text, condition, samples in material:
        wanted = relayed([Heard(text, 1.0)])
        for name, engine in engines.items():  # in turn, so that all meet the same machine
            began = time.process_time()
            heard = engine(samples)
            seconds[name].append(time.process_time() - began)
            words, acted = relayed(heard, trusting=True), relayed(heard)
            tally = counts[name]
            tally.update({condition: words == wanted, "orders": bool(wanted)})
            tally["read back"] += bool(wanted) and words == wanted and acted != wanted
            if motions(acted) and motions(acted) != motions(wanted):
                is_reworded = unnamed(motions(acted)) == unnamed(motions(wanted))
                tally["place reworded" if is_reworded else "wrong motion"] += 1
    for name, tally in counts.items():
        ours = np.mean(seconds["ours"]) / np.mean(seconds[name])
        print(
            f"{name:<15} mean {np.mean(seconds[name]):.2f} s (ours takes {ours:.2f} of it),"
            f" p95 {np.percentile(seconds[name], 95):.2f} s; of {len(seconds[name])} clips:",
            dict(tally),
            flush=True,
        )


def real_clips(recogniser, folder):
    for word in sorted(path for path in folder.iterdir() if path.is_dir()):
        heard = [recogniser.utterances(read_sound(path)) for path in sorted(word.glob("*.wav"))]
        steps = [relayed(each) for each in heard]
        print(
            f"{word.name:<10} {len(heard)} clips: {sum(map(bool, heard))} gave words,"
            f" {sum('stop' in each for each in steps)} stopped the robot,"
            f" {sum(bool(motions(each)) for each in steps)} moved it",
            flush=True,
        )


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path, help="labelled transcripts to take sentences from")
    arguments.add_argument("words", type=Path, help="real clips, in a folder for each word")
    arguments.add_argument("--sentences", type=int, default=300)
    arguments.add_argument("--threads", type=int, default=1)
    arguments.add_argument("--alone", action="store_true", help="without the peers, in 5 minutes")
    given = arguments.parse_args()
    recogniser = Recogniser(threads=given.threads)
    real_clips(recogniser, given.words)
    heard = recogniser.utterances(not_speech(600, np.random.default_rng(1)))
    print(f"Ten minutes of silence and noise: {[each.text for each in heard]}", flush=True)
    material = list(clips(given.corpus, given.sentences))
    with tempfile.TemporaryDirectory() as folder:
        ours = {"ours": lambda samples: recogniser.utterances([samples])}
        compare(ours if given.alone else ours | peers(given.threads, folder), material)


if __name__ == "__main__":
    main()
