"""The structure parser, for whole dialogues and for live ones."""

from collections.abc import Sequence
from pathlib import Path

from dialogue_structure_ros.dialogue.utterance import Structure, Utterance
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.provenance import SHIPPED_MODEL
from dialogue_structure_ros.structure import published
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.model_file import ModelFile
from dialogue_structure_ros.structure.stream import Graphs, Stream

_BLOCK = 2048
"""Rows read at once. It bounds memory, and offline, how far ahead a row can see."""


class Parser:
    def __init__(self, model: Path | str | ModelFile | None = None) -> None:
        """`model` is a file from `mfd train structure`; by default, the one trained on SCOUT."""
        if not isinstance(model, ModelFile):
            model = ModelFile.read(Path(model or SHIPPED_MODEL))
        self._model = model
        self.manifest = self._model.manifest
        self._graphs: dict[str, Graphs] = {}

    def parse(self, utterances: Sequence[Utterance], offline: bool = False) -> list[Structure]:
        """Unless `offline`, no result depends on a later utterance.

        Raises ValueError for a stream that the model was not trained on.
        """
        utterances = [self._with_known_stream(utterance) for utterance in utterances]
        if self.manifest.architecture == published.ARCHITECTURE:
            return self._parse_as_published(utterances, offline)
        stream = self._stream("offline" if offline else "online")
        blocks = (utterances[start : start + _BLOCK] for start in range(0, len(utterances), _BLOCK))
        return [structure for block in blocks for structure in stream.extend(block)]

    def stream(self, first_unit: int = 1) -> Stream:
        if self.manifest.architecture == published.ARCHITECTURE:
            raise InputError(self._model.source, "a --published model parses whole files only")
        return self._stream("online", first_unit)

    def _stream(self, mode: str, first_unit: int = 1) -> Stream:
        if mode not in self._graphs:
            self._graphs[mode] = Graphs(self._model, mode)
        return Stream(self._graphs[mode], first_unit)

    def _with_known_stream(self, utterance: Utterance) -> Utterance:
        streams = self.manifest.streams
        if utterance.stream in streams or not utterance.stream:
            return utterance
        for stream in streams:
            if stream.lower() == utterance.stream.lower():
                return Utterance(utterance.id, stream, utterance.text, utterance.time)
        raise ValueError(
            f"id {utterance.id}: the model knows the streams {', '.join(streams)}, not"
            f" {utterance.stream!r}; `mfd train structure --fine-tune` teaches it others"
        )

    def _parse_as_published(self, utterances: list[Utterance], offline: bool) -> list[Structure]:
        settings = self.manifest.settings
        if settings["offline"] != offline:
            need = "with" if settings["offline"] else "without"
            raise InputError(self._model.source, f"this model works only {need} --offline")
        if not utterances:
            return []
        words = published.word_numbers(
            utterances, numbered(self.manifest.vocabulary), settings["floors"]
        )
        probabilities = self._model.session("dialogue").run(None, {"words": words})
        return published.structures(utterances, self.manifest.relations, probabilities)
