"""Parse one dialogue as it unfolds, in constant time and memory per utterance."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnxruntime import OrtValue

from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.structure.decoding import Decoder
from dialogue_structure_ros.structure.encoding import encode, numbered
from dialogue_structure_ros.structure.history import OPTIONS
from dialogue_structure_ros.structure.model_file import ModelFile
from dialogue_structure_ros.structure.window import WINDOW, Floats, Window


class Graphs:
    """The reader turns utterances into vectors. The linker scores one utterance's options."""

    def __init__(self, model: ModelFile, mode: str) -> None:
        self.reader: Any = model.session(f"{mode}_reader")
        self.linker: Any = model.session(f"{mode}_linker")
        self.relations = model.manifest.relations
        self.vocabulary = numbered(model.manifest.vocabulary)
        inputs = (*self.reader.get_inputs(), *self.linker.get_inputs())
        self.shapes = {each.name: each.shape for each in inputs}


class Stream:
    """Make a new one for each dialogue, with `Parser.stream`."""

    def __init__(self, graphs: Graphs, first_unit: int) -> None:
        self._graphs = graphs
        self._window = Window()
        self._decoder = Decoder(graphs.relations, first_unit)
        self._state = np.zeros(graphs.shapes["state"], np.float32)
        # The linker runs once a row, so it reads and writes these same arrays every time.
        self._query, self._keys, self._comparisons = (
            np.zeros(graphs.shapes[name], np.float32) for name in ("query", "keys", "comparisons")
        )
        self._scores = np.zeros((OPTIONS, 3 + len(graphs.relations)), np.float32)
        self._binding = graphs.linker.io_binding()
        inputs = {"query": self._query, "keys": self._keys, "comparisons": self._comparisons}
        for name, array in (*inputs.items(), ("history", self._decoder.history.features)):
            self._binding.bind_ortvalue_input(name, OrtValue.ortvalue_from_numpy(array))
        output = graphs.linker.get_outputs()[0].name
        self._binding.bind_ortvalue_output(output, OrtValue.ortvalue_from_numpy(self._scores))

    def add(self, utterance: Utterance, known: KnownLink | None = None) -> Structure:
        """A `known` link is taken as it is, and informs the decisions after it."""
        queries, keys, comparisons = self._read([utterance])
        return self._link(utterance, queries[0], keys[0], comparisons[0], known)

    def extend(self, utterances: Sequence[Utterance]) -> list[Structure]:
        """The same as adding each in turn, but faster."""
        rows = zip(utterances, *self._read(utterances), strict=True)
        return [self._link(*row, None) for row in rows]

    def _read(self, utterances: Sequence[Utterance]) -> tuple[Floats, Floats, Floats]:
        cues, comparisons = encode(utterances, self._graphs.vocabulary, self._window)
        feed = {"cues": cues, "latest": comparisons[:, 0], "state": self._state}
        queries, keys, self._state = self._graphs.reader.run(None, feed)
        return queries, keys, comparisons

    def _link(
        self,
        utterance: Utterance,
        query: Floats,
        key: Floats,
        comparisons: Floats,
        known: KnownLink | None,
    ) -> Structure:
        if known:
            structure = self._decoder.accept(utterance, known)
        else:
            self._query[:], self._comparisons[:] = query, comparisons
            self._graphs.linker.run_with_iobinding(self._binding)
            structure = self._decoder.decide(utterance, self._scores)
        self._keys[:, 1:] = self._keys[:, : WINDOW - 1]
        self._keys[:, 0] = key
        return structure
