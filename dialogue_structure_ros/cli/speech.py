"""`mfd transcribe` and `mfd models`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import warn
from dialogue_structure_ros.errors import BAD_INPUT_STATUS, InputError
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL, SpeechSettings

_MODEL_HELP = "A Whisper checkpoint's hub name or folder."

models = typer.Typer(help="Get the large pretrained models.", no_args_is_help=True)


def transcribe(
    files: Annotated[list[Path], typer.Argument(help="Sound or video files.")],
    model: Annotated[str, typer.Option(help=_MODEL_HELP)] = DEFAULT_SPEECH_MODEL,
    threads: Annotated[int, typer.Option(min=1)] = round(SpeechSettings().threads),
    as_json: Annotated[
        bool, typer.Option("--json", help="A JSON line for each utterance, with its confidence.")
    ] = False,
) -> None:
    """Print each file's name, a tab, and the words in it."""
    from dialogue_structure_ros.dialogue.utterance import printable
    from dialogue_structure_ros.speech.decoding import read_sound
    from dialogue_structure_ros.speech.recogniser import Recogniser

    recogniser, failures = Recogniser(model, threads), 0
    for path in files:
        try:
            heard = recogniser.utterances(read_sound(path))
        except InputError as error:
            warn(str(error))
            failures += 1
            continue
        if as_json:
            for each in heard:
                confidence = round(each.confidence, 3)
                print(json.dumps({"file": str(path), "text": each.text, "confidence": confidence}))
        else:
            words = " ".join(each.text for each in heard)
            print(printable(path.name), printable(words), sep="\t", flush=True)
    if failures:
        raise typer.Exit(BAD_INPUT_STATUS)


@models.command()
def fetch(model: Annotated[str, typer.Argument(help=_MODEL_HELP)] = DEFAULT_SPEECH_MODEL) -> None:
    """Download a speech model once, so that the system can use it offline."""
    from dialogue_structure_ros.speech import fetching

    print(fetching.fetch(model, warn))


@models.command("list")
def list_() -> None:
    """Print the folder of each model that has been fetched."""
    from dialogue_structure_ros.speech.model_folder import MANIFEST, models_home

    for manifest in sorted(models_home().glob(f"*/{MANIFEST}")):
        print(manifest.parent)
