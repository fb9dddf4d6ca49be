"""`mfd corpus`."""

from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.dialogue import corpus

app = typer.Typer(help="Get the SCOUT corpus.", no_args_is_help=True)


@app.command()
def fetch(
    folder: Annotated[Path, typer.Argument(help="Where to put it.")] = Path("ARL-SCOUT"),
    repository: Annotated[str, typer.Option(help="A git URL or path.")] = corpus.REPOSITORY,
    commit: Annotated[str, typer.Option(help="The commit to check out.")] = corpus.COMMIT,
) -> None:
    """Download SCOUT from its public repository, at a pinned commit."""
    from rich.console import Console

    with Console(stderr=True).status("Fetching SCOUT"):
        corpus.fetch(folder, repository, commit)
    labelled = sorted(folder.rglob("*_dialogue-structure.txt"))
    for place in dict.fromkeys(path.parent for path in labelled):
        print(f"{sum(path.parent == place for path in labelled)} labelled trials in {place}")
