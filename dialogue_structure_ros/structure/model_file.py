"""A model file: a zip of ONNX graphs and a manifest that says what they are."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import onnxruntime

from dialogue_structure_ros.errors import InputError, naming, read_bytes
from dialogue_structure_ros.provenance import MAX_MODEL_BYTES

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Manifest:
    """`relations` and `vocabulary` are in the graphs' order, after the 0 that stands for none."""

    architecture: str
    streams: list[str]
    relations: list[str]
    training_files: list[str]
    settings: dict[str, Any]
    vocabulary: list[str] = field(repr=False)
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class ModelFile:
    manifest: Manifest
    graphs: dict[str, bytes] = field(repr=False)
    source: Path = Path("the model")

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        try:
            with zipfile.ZipFile(io.BytesIO(read_bytes(path, MAX_MODEL_BYTES))) as archive:
                if sum(part.file_size for part in archive.filelist) > MAX_MODEL_BYTES:
                    raise ValueError(f"it unpacks to more than {MAX_MODEL_BYTES / 1e6:g} MB")
                fields = json.loads(archive.read("manifest.json"))
                if (version := fields["format_version"]) > FORMAT_VERSION:
                    raise InputError(path, f"model format {version} needs a newer release")
                names = [name for name in archive.namelist() if name.endswith(".onnx")]
                graphs = {name.removesuffix(".onnx"): archive.read(name) for name in names}
            return cls(Manifest(**fields), graphs, path)
        except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
            raise InputError(path, f"not a model from `mfd train structure` ({error})") from error

    def write(self, path: Path) -> None:
        parts = {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        parts["manifest.json"] = json.dumps(asdict(self.manifest), indent=1).encode()
        with naming(path), zipfile.ZipFile(path, "x") as archive:
            for name, content in parts.items():  # undated, so that one seed gives one file
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

    def session(self, graph: str) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            return onnxruntime.InferenceSession(
                self.graphs[graph], options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise InputError(self.source, f"its {graph} graph is missing or damaged") from error
