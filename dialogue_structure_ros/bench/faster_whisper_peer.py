"""faster-whisper on the same weights as ours, with its quickest settings."""

from collections.abc import Callable
from pathlib import Path

from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL
from dialogue_structure_ros.speech.spectrum import Samples


def transcriber(threads: int, scratch: Path) -> Callable[[Samples], str]:
    from ctranslate2.converters import TransformersConverter
    from faster_whisper import WhisperModel

    converter = TransformersConverter(DEFAULT_SPEECH_MODEL, copy_files=["tokenizer.json"])
    converted = converter.convert(str(scratch / "faster_whisper"), quantization="int8")
    model = WhisperModel(converted, "cpu", compute_type="int8", cpu_threads=threads)

    def transcribe(samples: Samples) -> str:
        parts, _ = model.transcribe(samples, "en", beam_size=1, without_timestamps=True)
        return " ".join(part.text for part in parts)

    return transcribe
