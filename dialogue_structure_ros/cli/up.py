"""`mfd up`."""

from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.errors import InputError, read_text
from dialogue_structure_ros.graph.arguments import ARGUMENTS, split

LaunchArguments = Annotated[
    list[str] | None, typer.Argument(metavar="[NAME:=VALUE]...", help="Launch arguments.")
]
ARGUMENTS_HELP = "\b\nLaunch arguments:\n" + "\n".join(
    f"  {f'{name}:={each.default}':<19} {each.description}" for name, each in ARGUMENTS.items()
)


def up(
    arguments: LaunchArguments = None,
    script: Annotated[
        Path | None, typer.Option(help="Say each line of this file as the commander, then exit.")
    ] = None,
    pictures: Annotated[
        Path | None,
        typer.Option(help="Put pictures in a new dated folder here, not with the recording."),
    ] = None,
) -> None:
    """Start the system, and type as the commander."""
    from dialogue_structure_ros.signals import Interruption

    interruption = Interruption()
    from dialogue_structure_ros.graph.description import describe

    lines = script_lines(script) if script else None
    graph = describe(split(arguments or []))
    from dialogue_structure_ros.cli.session import run

    raise typer.Exit(run(graph, lines, pictures, interruption))


def script_lines(path: Path) -> list[str]:
    lines = [line.strip() for line in read_text(path).splitlines()]
    if any("\0" in line for line in lines):
        raise InputError(path, "this is not UTF-8 text; save it as UTF-8")
    return [line for line in lines if line and not line.startswith("#")]
