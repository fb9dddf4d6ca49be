"""The work of `mfd parse` on one file after another."""

from collections.abc import Sequence
from pathlib import Path

from dialogue_structure_ros.dialogue.reading import read_transcript, trial_name
from dialogue_structure_ros.dialogue.writing import FORMATS, save
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.structure.parser import Parser


class Labeller:
    def __init__(self, model: Path | None, offline: bool, inputs: Sequence[Path]) -> None:
        self._parser, self._offline = Parser(model), offline
        self._inputs = {path.resolve() for path in inputs}
        self._source_of: dict[Path, Path] = {}

    def render(self, path: Path, suffixes: Sequence[str]) -> list[bytes]:
        given = read_transcript(path)
        try:
            parsed = given.labelled(self._parser.parse(given.utterances, self._offline))
        except ValueError as error:
            raise InputError(path, error) from error
        contents = [FORMATS[suffix](parsed) for suffix in suffixes if suffix in FORMATS]
        if "html" in suffixes:
            from dialogue_structure_ros.structure.drawing import page

            contents.append(page(parsed, given))
        return contents

    def write(self, path: Path, folder: Path, suffixes: Sequence[str]) -> None:
        targets = [folder / f"{trial_name(path)}_dialogue-structure.{each}" for each in suffixes]
        contents = self.render(path, suffixes)
        for target in targets:
            if target.resolve() in self._inputs:
                raise InputError(path, f"its result would replace the input {target}; change --out")
            if (other := self._source_of.setdefault(target, path)).resolve() != path.resolve():
                raise InputError(path, f"its result would replace that of {other}")
        for target, content in zip(targets, contents, strict=True):
            save(target, content)
