"""Place and Activity from camera frames, zero-shot, with an image-text model."""

from collections.abc import Sequence

import numpy as np

from dialogue_structure_ros.situation.encoders import Encoder
from dialogue_structure_ros.situations import UNKNOWN, Estimate
from dialogue_structure_ros.softmax import softmax
from dialogue_structure_ros.speech.spectrum import Samples

LEAST_CONFIDENCE = 0.7
# Once normalised, any frame is sure of something. The model's own sigmoid says if it fits at all.
_LEAST_FIT = 1e-4


class Scene:
    def __init__(self, model: str, threads: int = 1, guess_activity: bool = False) -> None:
        """Activity has not been shown to be calibrated, so it is left out unless asked for."""
        self.encoder = Encoder(model, "scene", threads)
        manifest = self.encoder.manifest
        self._prompts = {
            task: (np.array(own["labels"]), np.array(own["vectors"], np.float32))
            for task, own in manifest["prompts"].items()
            if guess_activity or task != "activity"
        }
        self._scale, self._bias = manifest["scale"], manifest["bias"]

    def chances(self, task: str, vector: Samples) -> tuple[dict[str, float], bool]:
        """Each label's chance for one frame, and whether any prompt fits it."""
        labels, prompts = self._prompts[task]
        scores = self._scale * prompts @ vector / np.linalg.norm(vector) + self._bias
        shares = softmax(scores)
        chances = {str(label): float(shares[labels == label].sum()) for label in labels}
        return chances, bool(scores.max() > np.log(_LEAST_FIT))

    def estimates(self, frames: Sequence[Samples]) -> dict[str, Estimate]:
        """Frames that fit nothing count against every label."""
        estimates = {}
        for task in self._prompts:
            fitting = [own for own, fits in (self.chances(task, v) for v in frames) if fits]
            for label in fitting[0] if fitting else ():
                chance = sum(own[label] for own in fitting) / len(frames)
                if chance >= LEAST_CONFIDENCE and label != UNKNOWN:
                    estimates[task] = Estimate(label, chance)
        return estimates
