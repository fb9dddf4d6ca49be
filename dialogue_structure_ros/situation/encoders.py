"""Frozen encoders on onnxruntime: a vector for each utterance, second of sound or frame."""

from functools import cache
from typing import Any, Final

import numpy as np
from PIL import Image
from tokenizers import Tokenizer

from dialogue_structure_ros.model_folder import ModelFolder
from dialogue_structure_ros.speech.spectrum import HOP, RATE, Samples, log_mel

MODALITIES: Final[tuple[str, ...]] = ("text", "audio", "video")
_SILENT_BELOW, _BLANK_BELOW = 3e-4, 3.0


def is_blank(modality: str, content: Any) -> bool:
    """Silence, a frame of one colour and an empty line say nothing, and count as missing."""
    if modality == "audio":
        return not content.size or bool(content.std() < _SILENT_BELOW)
    if modality == "video":
        return bool(np.asarray(content.convert("L").resize((64, 64))).std() < _BLANK_BELOW)
    return not content.strip()


class Encoder:
    def __init__(self, model: str, modality: str, threads: int = 1) -> None:
        folder = ModelFolder.open(model, modality)
        self.manifest, self._session = folder.manifest, folder.session("encoder", threads)
        self._latest: tuple[Any, Samples] | None = None
        if modality == "text":
            self._tokenizer = Tokenizer.from_file(str(folder.path / "tokenizer.json"))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(128)

    def __call__(self, content: Any) -> Samples:
        """A simulated robot that stands still sends the very same frame again and again."""
        prepared = self.prepared(content)
        if self._latest is None or not np.array_equal(prepared, self._latest[0]):
            self._latest = (prepared, self._session.run(None, {"input": prepared[None]})[0][0])
        return self._latest[1]

    def prepared(self, content: Any) -> Any:
        manifest = self.manifest
        if isinstance(content, str):
            return np.array(self._tokenizer.encode(content).ids)
        if isinstance(content, Image.Image):
            picture = content.convert("RGB").resize(
                [manifest["side"]] * 2, Image.Resampling.BICUBIC
            )
            pixels = (np.asarray(picture) / 255 - manifest["mean"]) / manifest["std"]
            return pixels.transpose(2, 0, 1).astype(np.float32)
        if "bands" in manifest:
            return log_mel(content, RATE // HOP, manifest["bands"])
        return vggish_patch(content)


@cache
def _vggish_filters() -> Samples:
    def mel(hertz: Any) -> Any:
        return 1127 * np.log1p(hertz / 700)

    edges, bins = np.linspace(mel(125), mel(7500), 66), mel(np.fft.rfftfreq(512, 1 / RATE))
    return np.array(
        [np.interp(bins, edges[at : at + 3], [0, 1, 0]) for at in range(64)], np.float32
    )


def vggish_patch(second: Samples) -> Samples:
    """96 frames of 64 log-mel magnitudes, as in Hershey et al. (2017)."""
    padded = np.pad(second, (0, max(0, RATE - len(second))))
    windows = np.lib.stride_tricks.sliding_window_view(padded, 400)[::HOP][:96]
    magnitudes = np.abs(np.fft.rfft(windows * np.hanning(401)[:-1], 512))
    return np.asarray(np.log(magnitudes @ _vggish_filters().T + 0.01)[None], np.float32)
