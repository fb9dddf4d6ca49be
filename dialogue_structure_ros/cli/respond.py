"""`mfd respond`."""

import io
import json
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.errors import InputError, read_text


def respond(
    file: Annotated[Path, typer.Argument(help='JSON Lines of {"id", "commander": [fragments]}.')],
    replies: Annotated[Path | None, typer.Option(help="A file that rewords the replies.")] = None,
) -> None:
    """Print a fresh manager's first response to each commander's turn in a file."""
    from dialogue_structure_ros.manager.first_response import first_response
    from dialogue_structure_ros.manager.replies import Replies

    wording = Replies(replies)
    for id_, fragments in _cases(file):
        print(json.dumps({"id": id_, **first_response(fragments, wording)}))


def _cases(path: Path) -> list[tuple[object, list[str]]]:
    cases = []
    for number, line in enumerate(io.StringIO(read_text(path), newline=None), 1):
        if not line.strip():
            continue
        try:
            case = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(path, f"line {number}: this is not JSON") from error
        match case:
            case {"id": id_, "commander": str(turn)}:
                cases.append((id_, [turn]))
            case {"id": id_, "commander": list(turn)} if all(
                isinstance(each, str) for each in turn
            ):
                cases.append((id_, turn))
            case _:
                raise InputError(path, f'line {number}: expected "id", and "commander" with text')
    return cases
