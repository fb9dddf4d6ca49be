"""Rebuilds speech/habits.json from the commanders' lines in some labelled transcripts."""

import json
import sys
from pathlib import Path

from tokenizers import Tokenizer

from dialogue_structure_ros.dialogue.marks import without_marks
from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.model_folder import ModelFolder
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL
from dialogue_structure_ros.speech import habits


def learnt(corpus, leaving_out=()):
    tokenizer = Tokenizer.from_file(
        str(ModelFolder.open(DEFAULT_SPEECH_MODEL, "speech").path / "tokenizer.json")
    )
    texts = (
        " ".join(without_marks(said.text).split())
        for trial in read_labelled([corpus])
        for said in trial.on_task().utterances
        if said.stream == "CMD"
    )
    encoded = (
        tokenizer.encode(f" {t}", add_special_tokens=False) for t in texts if t not in leaving_out
    )
    return habits.learn([tokenizer.decode([token]) for token in each.ids] for each in encoded)


if __name__ == "__main__":
    habits.HABITS.write_text(json.dumps(learnt(Path(sys.argv[1])), indent=0) + "\n")
