"""Options and helpers that several commands share."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.errors import InputError, naming

Model = Annotated[
    Path | None,
    typer.Option(help="A model from `mfd train structure`, instead of the shipped one."),
]
Offline = Annotated[bool, typer.Option("--offline", help="Let later rows inform earlier ones.")]
Labelled = Annotated[list[Path], typer.Argument(help="Labelled transcripts, or folders of them.")]
Bags = Annotated[list[Path], typer.Argument(help="Bags, or folders of them.")]
Renames = Annotated[
    list[str] | None,
    typer.Option(metavar="OURS=THEIRS", help="A bag's name for a topic, as in odom=/robot/odom."),
]
Epochs = Annotated[
    int | None, typer.Option(min=1, help="Passes over the data, if not the default.")
]


def progress_bar(steps: Sequence[int], description: str) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    return track(steps, description, console=Console(stderr=True))


def renamed(assignments: Iterable[str] | None) -> dict[str, str]:
    renames = {}
    for assignment in assignments or ():
        ours, separator, theirs = assignment.replace(":=", "=").partition("=")
        if not separator:
            raise InputError(f"--topic {assignment}", "write it as OURS=THEIRS")
        renames[ours.strip("/ ")] = theirs.strip()
    return renames


def warn(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def check_new_file(out: Path) -> None:
    with naming(out):  # found now, and not after half an hour
        if out.exists():
            raise InputError(out, "this file exists; name a new one")
        out.parent.mkdir(parents=True, exist_ok=True)
        out.touch()
        out.unlink()
