"""Options and helpers that several commands share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[
    Path | None,
    typer.Option(help="A model from `mfd train structure`, instead of the shipped one."),
]
Offline = Annotated[bool, typer.Option("--offline", help="Let later rows inform earlier ones.")]
Labelled = Annotated[list[Path], typer.Argument(help="Labelled transcripts, or folders of them.")]
Epochs = Annotated[
    int | None, typer.Option(min=1, help="Passes over the data, if not the default.")
]


def progress_bar(steps: Sequence[int], description: str) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    return track(steps, description, console=Console(stderr=True))
