"""`mfd transcribe`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import warn
from dialogue_structure_ros.errors import BAD_INPUT_STATUS, InputError
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL, SpeechSettings


def transcribe(
    files: Annotated[list[Path], typer.Argument(help="Sound or video files.")],
    model: Annotated[
        str, typer.Option(help="A Whisper model's hub name or folder.")
    ] = DEFAULT_SPEECH_MODEL,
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
