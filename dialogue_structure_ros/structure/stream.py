"""Parse one dialogue as it unfolds, in constant time and memory per utterance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.structure.decoding import Decoder
from dialogue_structure_ros.structure.encoding import encode, numbered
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
        self._keys = np.zeros(graphs.shapes["keys"], np.float32)  # (members, WINDOW, width)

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
            history = self._decoder.history.features
            feed = {
                "query": query,
                "keys": self._keys,
                "history": history,
                "comparisons": comparisons,
            }
            structure = self._decoder.decide(utterance, self._graphs.linker.run(None, feed)[0])
        self._keys[:, 1:] = self._keys[:, : WINDOW - 1]
        self._keys[:, 0] = key
        return structure
