"""`mfd bench`."""

import importlib
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.errors import InputError

_OFFLINE = ("start", "parser", "manager", "simulator", "situation", "speech", "bags")
_MODULE_OF = dict.fromkeys(_OFFLINE, "offline") | {
    "graph": "live",
    "consoles": "consoles",
    "soak": "soak",
}


def bench(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Any of {', '.join(_MODULE_OF)}. By default, all.")
    ] = None,
    transcripts: Annotated[
        Path | None, typer.Option(help="Take the lines from these, and not from made-up dialogue.")
    ] = None,
    sound: Annotated[
        Path | None, typer.Option(help="A folder of ten spoken orders, to time speech.")
    ] = None,
    utterances: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="The soak's length.")
    ] = 100_000,
) -> None:
    """Time each feature on this machine, beside its peer or its floor. It takes 15 minutes."""
    from dialogue_structure_ros.bench.figures import HEADING
    from dialogue_structure_ros.bench.inputs import Inputs

    for part in parts or ():
        if part not in _MODULE_OF:
            raise InputError(part, f"there is no such part; there are {', '.join(_MODULE_OF)}")
    with tempfile.TemporaryDirectory(prefix="mfd_bench_") as folder:
        inputs = Inputs(Path(folder), transcripts, sound, utterances)
        print(HEADING, flush=True)
        for part in dict.fromkeys(parts or _MODULE_OF):
            module = importlib.import_module(f"dialogue_structure_ros.bench.{_MODULE_OF[part]}")
            for figure in getattr(module, part)(inputs):
                print(figure, flush=True)
