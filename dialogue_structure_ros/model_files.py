"""A small trained model as one file: a zip of ONNX graphs and a manifest."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dialogue_structure_ros.errors import InputError, checked_zip, naming, read_bytes

MAX_MODEL_BYTES = 200_000_000


def read_archive(path: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The manifest and the graphs. Raises ValueError or KeyError for another kind of file."""
    try:
        with checked_zip(io.BytesIO(read_bytes(path, MAX_MODEL_BYTES)), MAX_MODEL_BYTES) as archive:
            names = [name for name in archive.namelist() if name.endswith(".onnx")]
            graphs = {name.removesuffix(".onnx"): archive.read(name) for name in names}
            return json.loads(archive.read("manifest.json")), graphs
    except (zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(error) from error


def write_archive(path: Path, manifest: Mapping[str, Any], graphs: Mapping[str, bytes]) -> None:
    parts = {f"{name}.onnx": graph for name, graph in graphs.items()}
    parts["manifest.json"] = json.dumps(manifest, indent=1).encode()
    with naming(path), zipfile.ZipFile(path, "x") as archive:
        for name, content in parts.items():  # undated, so that one seed gives one file
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def session(graph: bytes | Path, source: Path, threads: int = 1, fixed_shapes: bool = False) -> Any:
    import onnxruntime  # the launch file reads manifests too, on a Python that may lack it

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 4
    options.enable_mem_pattern = fixed_shapes  # it keeps a plan for every shape of input
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors have no base class of their own
        raise InputError(source, "a graph of this model is missing or damaged") from error
