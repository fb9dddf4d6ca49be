"""A model file: a zip of ONNX graphs and a manifest that says what they are."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.model_files import read_archive, session, write_archive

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
            fields, graphs = read_archive(path)
            if (version := fields["format_version"]) > FORMAT_VERSION:
                raise InputError(path, f"model format {version} needs a newer release")
            return cls(Manifest(**fields), graphs, path)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(path, f"not a model from `mfd train structure` ({error})") from error

    def write(self, path: Path) -> None:
        write_archive(path, asdict(self.manifest), self.graphs)

    def session(self, graph: str) -> Any:
        return session(self.graphs.get(graph, b""), self.source, fixed_shapes=True)
