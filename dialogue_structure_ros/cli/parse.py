"""`mfd parse`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import Model, Offline
from dialogue_structure_ros.errors import BAD_INPUT_STATUS, InputError


class Format(StrEnum):
    TXT = "txt"
    XLSX = "xlsx"
    JSONL = "jsonl"


def parse(
    files: Annotated[
        list[Path], typer.Argument(help="Transcripts (.txt, .csv, .xlsx), or folders.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="The folder to write to. Without it, one file is printed.")
    ] = None,
    offline: Offline = False,
    model: Model = None,
    format_: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TXT,
    html: Annotated[bool, typer.Option("--html", help="Draw each dialogue as a web page.")] = False,
) -> None:
    """Label transcripts with transaction units, antecedents and relations."""
    from dialogue_structure_ros.cli.labelling import Labeller
    from dialogue_structure_ros.dialogue.reading import transcript_files

    paths = transcript_files(files)
    if out is None and (len(paths) > 1 or format_ is Format.XLSX):
        raise InputError("--out", "give a folder for the results")
    labeller = Labeller(model, offline, paths)
    if out is None:
        sys.stdout.buffer.write(*labeller.render(paths[0], ["html" if html else format_.value]))
        return
    failures = 0
    for path in paths:
        try:
            labeller.write(path, out, [format_.value] + ["html"] * html)
        except InputError as error:
            print(error, file=sys.stderr)
            failures += 1
    if failures:
        raise typer.Exit(BAD_INPUT_STATUS)
