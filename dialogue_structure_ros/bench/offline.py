"""What needs no running graph, from Python and as whole commands."""

import json
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from statistics import median

from dialogue_structure_ros.bench.figures import (
    MFD,
    Figure,
    Reference,
    command_seconds,
    importing,
    median_ms,
    milliseconds,
)
from dialogue_structure_ros.bench.inputs import SIZES, Inputs, write_wav
from dialogue_structure_ros.dialogue.utterance import COMMANDER, Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.situation.estimator import Estimator
from dialogue_structure_ros.speech.recogniser import Recogniser
from dialogue_structure_ros.speech.spectrum import RATE
from dialogue_structure_ros.structure.parser import Parser


def start(_: Inputs) -> Iterator[Figure]:
    yield Figure(
        "Command", "`mfd --help`", command_seconds(*MFD, "--help"), "s", importing("typer"), 0.3
    )


def parser(inputs: Inputs) -> Iterator[Figure]:
    shipped, said = Parser(), inputs.utterances(SIZES[1])
    stream, ours, theirs, peer = shipped.stream(), [], [], None
    if find_spec("torch"):
        from dialogue_structure_ros.structure.training.published_network import live_stepper

        peer = live_stepper(said)
    for at in range(0, len(said), SIZES[0]):  # in turns, so that both meet the same machine
        ours += milliseconds(stream.add, said[at : at + SIZES[0]])
        theirs += milliseconds(peer, said[at : at + SIZES[0]]) if peer else []
    published = Reference("the published model", median(theirs)) if theirs else None
    yield Figure(
        "Python",
        "A live parser step",
        median(ours),
        "ms",
        published,
        median(theirs) / 2 if theirs else None,
    )
    floor = importing("numpy", "onnxruntime")
    for rows in SIZES:
        whole = median_ms(shipped.parse, [said[:rows]] * 3)
        stepping = published and Reference(published.name, sum(theirs[:rows]))
        yield Figure("Python", f"Parsing {rows:,} rows", whole, "ms", stepping)
        seconds = command_seconds(*MFD, "parse", inputs.transcript(rows))
        yield Figure(
            "Command",
            f"`mfd parse`, {rows:,} rows",
            seconds,
            "s",
            floor,
            1.0 if rows == SIZES[0] else None,
        )


def manager(inputs: Inputs) -> Iterator[Figure]:
    replies, orders = Replies(), inputs.orders(10_000)

    def respond(text: str) -> None:
        Manager(replies=replies).hear(Utterance("1", COMMANDER, text), None, 0.0)

    parse = Parser().stream().add
    tenfold = [", ".join(orders[at : at + 10]) for at in range(0, 2000, 10)]
    for what, texts in (("a line", orders[:2000]), ("ten lines in one", tenfold)):
        step = Reference(
            "a parser step", median_ms(parse, (Utterance("1", COMMANDER, t) for t in texts))
        )
        yield Figure("Python", f"The manager on {what}", median_ms(respond, texts), "ms", step)
    floor = importing("numpy", "shapely")
    for count in (1000, 10_000):
        lines = (
            json.dumps({"id": n, "commander": [text]}) for n, text in enumerate(orders[:count])
        )
        (cases := inputs.folder / "cases.jsonl").write_text("\n".join(lines))
        yield Figure(
            "Command",
            f"`mfd respond`, {count:,} cases",
            command_seconds(*MFD, "respond", cases),
            "s",
            floor,
        )


def simulator(_: Inputs) -> Iterator[Figure]:
    for rooms in (1, 10):
        mission = Mission(Parser())
        lines = [f"go into the {('kitchen', 'dormitory')[number % 2]}" for number in range(rooms)]
        seconds = sum(milliseconds(mission.say, lines)) / 1000
        real = Reference("real time", mission.simulator.time)
        yield Figure("Python", f"Simulated journeys: {rooms}", seconds, "s", real)


def bags(inputs: Inputs) -> Iterator[Figure]:
    floor = importing("numpy", "mcap.reader", "rosbags.typesys")
    for rows in SIZES:
        folder = inputs.folder / f"bags{rows}"
        bag = folder / "import0"
        for name, arguments in {
            "import": (inputs.transcript(rows), "--out", folder / "import{run}"),
            "replay": (bag, "--out", folder / "replay{run}"),
            "export": (folder / "replay0", "--out", folder / "export{run}.xlsx"),
            "evaluate bag": (folder / "replay0",),
        }.items():
            seconds = command_seconds(*MFD, *name.split(), *arguments)
            yield Figure("Command", f"`mfd {name}`, {rows:,} rows", seconds, "s", floor)


def situation(inputs: Inputs) -> Iterator[Figure]:
    estimator, parse = Estimator(), Parser().stream().add
    said = [each for each in inputs.utterances(SIZES[1]) if each.stream == COMMANDER]

    def update(utterance: Utterance) -> None:
        estimator.add("text", utterance.time or 0.0, utterance.text)
        estimator.estimate(utterance.time or 0.0)

    step = Reference("a parser step", median_ms(parse, said))
    yield Figure("Python", "The situation, after a line", median_ms(update, said), "ms", step)
    floor = importing("numpy", "onnxruntime", "av")
    for rows in SIZES:
        seconds = command_seconds(*MFD, "situation", "--transcript", inputs.transcript(rows))
        yield Figure("Command", f"`mfd situation`, {rows:,} rows", seconds, "s", floor)


def speech(inputs: Inputs) -> Iterator[Figure]:
    if inputs.sound is None:
        print("Speech is not timed without --sound.", file=sys.stderr)
        return
    from dialogue_structure_ros.bench.faster_whisper_peer import transcriber

    recogniser = Recogniser()
    peer = transcriber(2, inputs.folder) if find_spec("faster_whisper") else None
    for clips in (1, 10):
        sound = inputs.speech(clips)
        length = f"{len(sound) / RATE:.0f} s of speech"
        beside = Reference("real time", len(sound) / RATE)
        if peer:
            beside = Reference("faster-whisper", median_ms(peer, [sound] * 3) / 1000)
        seconds = median_ms(recogniser.utterances, [[sound]] * 3) / 1000
        yield Figure(
            "Python", f"Recognising {length}", seconds, "s", beside, peer and beside.value / 2
        )
        seconds = command_seconds(*MFD, "transcribe", write_wav(inputs.folder / "sound.wav", sound))
        yield Figure(
            "Command",
            f"`mfd transcribe`, {length}",
            seconds,
            "s",
            Reference("real time", len(sound) / RATE),
        )
