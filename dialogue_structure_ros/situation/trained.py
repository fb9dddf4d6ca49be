"""A model from `mfd train situation`: a zip of one ONNX graph and a manifest."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.model_files import read_archive, session, write_archive
from dialogue_structure_ros.situations import Estimate
from dialogue_structure_ros.softmax import softmax
from dialogue_structure_ros.speech.spectrum import Samples

FORMAT_VERSION = 1
SEGMENT_SECONDS = 30.0
LEAST_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Manifest:
    """`temperatures` has an entry for each set of modalities, such as "text+video", and task that
    proved calibrated and better than chance on unseen groups. The rest are never estimated.
    """

    encoders: dict[str, str]
    widths: dict[str, int]
    labels: dict[str, list[str]]
    temperatures: dict[str, dict[str, float]]
    situation_format: int = FORMAT_VERSION


def write_model(path: Path, manifest: Manifest, graph: bytes) -> None:
    write_archive(path, asdict(manifest), {"network": graph})


class Trained:
    def __init__(self, path: Path) -> None:
        try:
            fields, graphs = read_archive(path)
            if (version := fields["situation_format"]) > FORMAT_VERSION:
                raise InputError(path, f"model format {version} needs a newer release")
            self.manifest, graph = Manifest(**fields), graphs["network"]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(path, f"not a model from `mfd train situation` ({error})") from error
        self._session = session(graph, path)

    def scores(self, window: Mapping[str, Sequence[Samples]]) -> dict[str, Samples]:
        """A missing modality is one vector of zeros, as in training."""
        feed = {
            name: np.array(window.get(name) or [np.zeros(width, np.float32)], np.float32)[None]
            for name, width in self.manifest.widths.items()
        }
        outputs = self._session.run(None, feed)
        return {task: row[0] for task, row in zip(self.manifest.labels, outputs, strict=True)}

    def estimates(self, window: Mapping[str, Sequence[Samples]]) -> dict[str, Estimate]:
        present = "+".join(name for name in self.manifest.widths if window.get(name))
        temperatures, estimates = self.manifest.temperatures.get(present, {}), {}
        scores = self.scores(window) if temperatures else {}
        for task, temperature in temperatures.items():
            chances = softmax(scores[task] / temperature)
            if (chance := float(chances.max())) >= LEAST_CONFIDENCE:
                estimates[task] = Estimate(self.manifest.labels[task][chances.argmax()], chance)
        return estimates
