"""The situation over a sliding window. Each utterance, second and frame is encoded once."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from dialogue_structure_ros.model_folder import NotFetchedError
from dialogue_structure_ros.settings import DEFAULT_SCENE_MODEL
from dialogue_structure_ros.situation import talk
from dialogue_structure_ros.situation.encoders import MODALITIES, Encoder, is_blank
from dialogue_structure_ros.situation.media import Event
from dialogue_structure_ros.situation.scene import Scene
from dialogue_structure_ros.situation.trained import SEGMENT_SECONDS, Trained
from dialogue_structure_ros.situations import UNKNOWN, Estimate, Situation

_SCENE_PERIOD, _SCENE_MEMORY = 3.0, 10.0
_MOST_KEPT = 200


class Estimator:
    """With no `model`, it uses the shipped Style, and the scene model if that has been fetched.

    `lacks` then says how to get the latter. Times are in seconds, on any one clock.
    """

    def __init__(
        self,
        model: Path | None = None,
        scene: str = DEFAULT_SCENE_MODEL,
        threads: int = 1,
        guess_activity: bool = False,
    ) -> None:
        self.lacks, self.frame_period = "", 1.0
        self._encoders: dict[str, Callable[[Any], Any]] = {}
        self._memory = dict.fromkeys(MODALITIES, SEGMENT_SECONDS)
        self._trained, self._scene = model and Trained(model), None
        if self._trained:
            for name, encoder in self._trained.manifest.encoders.items():
                self._encoders[name] = Encoder(encoder, name, threads)
        else:
            self._talk, self._encoders["text"] = talk.Talk(), talk.plain_words
            self._memory |= {"text": talk.MEMORY, "video": _SCENE_MEMORY}
            try:
                self._scene, self.frame_period = (
                    Scene(scene, threads, guess_activity),
                    _SCENE_PERIOD,
                )
                self._encoders["video"] = self._scene.encoder
            except NotFetchedError as error:
                self.lacks = str(error)
        self._kept: dict[str, deque[tuple[float, Any]]] = {
            name: deque(maxlen=_MOST_KEPT) for name in self._encoders
        }

    @property
    def modalities(self) -> list[str]:
        return list(self._encoders)

    def add(self, modality: str, time: float, content: Any) -> None:
        """An utterance's text, a second of samples, or a Pillow image."""
        if modality in self._encoders and not is_blank(modality, content):
            self._kept[modality].append((time, self._encoders[modality](content)))

    def follow(self, events: Iterable[Event], every: float) -> Iterator[tuple[float, Situation]]:
        """An estimate each so many seconds of a recording, and one at its end."""
        due, latest = every, 0.0
        for start, _, modality, content in events:
            if start > due:
                yield due, self.estimate(due)
                due = every * math.ceil(start / every)
            self.add(modality, latest := start, content)
        yield latest, self.estimate(latest)

    def forget(self) -> None:
        for kept in self._kept.values():
            kept.clear()

    def estimate(self, now: float) -> Situation:
        window = {
            name: [vector for time, vector in kept if 0 <= now - time <= self._memory[name]]
            for name, kept in self._kept.items()
        }
        estimates: dict[str, Estimate]
        if self._trained:
            estimates = self._trained.estimates(window)
        else:
            estimates = self._scene.estimates(window["video"]) if self._scene else {}
            if (style := self._talk.style(window["text"])).label != UNKNOWN:
                estimates["style"] = style
        return Situation(estimates, tuple(name for name in MODALITIES if window.get(name)))
