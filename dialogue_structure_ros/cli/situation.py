"""`mfd situation`, `mfd train situation` and `mfd evaluate situation`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import Epochs, check_new_file, progress_bar, warn
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import DEFAULT_MODELS
from dialogue_structure_ros.situations import TASKS

_Data = Annotated[
    list[Path], typer.Argument(help="Manifests, labelled bags, folders of those, or CEJC's folder.")
]
_Encoder = Annotated[str, typer.Option(help="A hub name or path, or none.")]
_Hidden = Annotated[list[int] | None, typer.Option(min=1, help="The hidden sizes to try.")]
_LabelMap = Annotated[Path | None, typer.Option(help="For CEJC: your own map of its labels.")]
_Seed = Annotated[int, typer.Option(min=0, max=2**32)]


def situation(
    transcript: Annotated[
        Path | None, typer.Option(help="A transcript, or text with an utterance a line.")
    ] = None,
    audio: Annotated[Path | None, typer.Option(help="A sound file.")] = None,
    video: Annotated[Path | None, typer.Option(help="A video, or one picture.")] = None,
    model: Annotated[Path | None, typer.Option(help="A model from `mfd train situation`.")] = None,
    every: Annotated[float, typer.Option(min=1, help="Seconds between windows.")] = 30.0,
    guess_activity: Annotated[
        bool, typer.Option("--guess-activity", help="From the video, though that is unproven.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON line for each window.")] = False,
) -> None:
    """Estimate the style, place, activity and relation in a recording."""
    from dialogue_structure_ros.dialogue.utterance import printable
    from dialogue_structure_ros.situation import media
    from dialogue_structure_ros.situation.estimator import Estimator

    if not (transcript or audio or video):
        raise InputError("situation", "give --transcript, --audio or --video")
    estimator = Estimator(model, threads=2, guess_activity=guess_activity)
    if video and estimator.lacks:
        warn(estimator.lacks)
    events = media.merged(
        media.utterances(transcript) if transcript else (),
        media.sound(audio) if audio else (),
        media.frames(video, estimator.frame_period) if video else (),
    )
    for time, found in estimator.follow(events, every):
        estimates = {task: found[task] for task in TASKS}
        if as_json:
            fields = {
                t: asdict(e) | {"confidence": round(e.confidence, 3)} for t, e in estimates.items()
            }
            print(json.dumps({"time": round(time, 2), **fields, "modalities": found.modalities}))
        else:
            cells = (
                f"{t}: {e.label}" + f" ({e.confidence:.0%})" * bool(e.confidence)
                for t, e in estimates.items()
            )
            print(f"{time:7.0f} s", *map(printable, cells), sep="  ")


def train(
    data: _Data,
    out: Annotated[Path, typer.Option(help="The model file to write, such as situation.zip.")],
    task: Annotated[
        list[str] | None, typer.Option(help="Learn only these. One gives a single-task model.")
    ] = None,
    text: _Encoder = DEFAULT_MODELS["text"],
    audio: _Encoder = DEFAULT_MODELS["audio"],
    video: _Encoder = DEFAULT_MODELS["video"],
    hidden: _Hidden = None,
    epochs: Epochs = None,
    seed: _Seed = 0,
    label_map: _LabelMap = None,
) -> None:
    """Train the situation model of Chiba and Higashinaka (2021) on labelled recordings."""
    check_new_file(out)
    from dialogue_structure_ros.cli.situation_data import prepared
    from dialogue_structure_ros.situation.trained import write_model

    encoders = {"text": text, "audio": audio, "video": video}
    trainer, encoders = prepared(data, encoders, label_map, hidden, epochs, seed)
    tasks = [each.lower() for each in task or trainer.labels]
    if unknown := set(tasks) - set(trainer.labels):
        raise InputError(f"--task {min(unknown)}", f"the data has {', '.join(trainer.labels)}")
    network = trainer.best(list(trainer.widths), list(dict.fromkeys(tasks)))
    manifest = trainer.manifest(network, encoders)
    write_model(out, manifest, network.as_onnx())
    print(f"Wrote {out}")
    for name in network.tasks:
        trusted = [using for using, own in manifest.temperatures.items() if name in own]
        print(f"{name}: " + (f"estimated from {', '.join(trusted)}" if trusted else _UNTRUSTED))


_UNTRUSTED = "always unknown, since it was not calibrated and clearly above chance on unseen groups"


def evaluate(
    data: _Data,
    plot: Annotated[Path | None, typer.Option(help="Draw the labels' affinity to a PNG.")] = None,
    text: _Encoder = DEFAULT_MODELS["text"],
    audio: _Encoder = DEFAULT_MODELS["audio"],
    video: _Encoder = DEFAULT_MODELS["video"],
    hidden: _Hidden = None,
    epochs: Epochs = None,
    seed: _Seed = 0,
    label_map: _LabelMap = None,
) -> None:
    """Train on each subset of modalities, and print the published table for your data."""
    from dialogue_structure_ros.cli.score_tables import print_table
    from dialogue_structure_ros.cli.situation_data import prepared
    from dialogue_structure_ros.dialogue.writing import save
    from dialogue_structure_ros.situation.training.experiment import Experiment, affinity_png

    encoders = {"text": text, "audio": audio, "video": video}
    trainer, _ = prepared(data, encoders, label_map, hidden, epochs, seed)
    experiment, split = Experiment(trainer, progress_bar), trainer.split
    for header, *rows in (experiment.table(), experiment.tests()):
        print_table(header, rows)
    if plot:
        save(plot, affinity_png([*split.train, *split.validation, *split.test]))
