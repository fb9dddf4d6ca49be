"""Read transcripts: SCOUT's .txt and .xlsx, labelled or not, and CSV."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from dialogue_structure_ros.dialogue.columns import Columns, stream_name
from dialogue_structure_ros.dialogue.tables import Table, candidate_tables, opening_rows
from dialogue_structure_ros.dialogue.times import clock_for
from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import STREAMS, Structure, Utterance
from dialogue_structure_ros.errors import InputError

SUFFIXES = (".txt", ".tsv", ".csv", ".xlsx")
_ABSENT = frozenset({"", "none", "n/a", "na", "#n/a", "null", "nan", "-"})
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")


class NoHeaderError(InputError):
    pass


def trial_name(path: Path) -> str:
    return re.sub(r"_(transcript|dialogue-structure)$", "", path.stem, flags=re.IGNORECASE)


def transcript_files(paths: Iterable[Path]) -> list[Path]:
    """The files given, with each folder replaced by the transcripts in it."""
    files: list[Path] = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        elif found := sorted(p for p in path.glob("[!.~]*") if p.suffix.lower() in SUFFIXES):
            files += found
        else:
            raise InputError(path, f"this folder has no {', '.join(SUFFIXES)} files")
    return files


def read_transcript(path: Path | str) -> Transcript:
    path = Path(path)
    found = [
        (columns, list(table))
        for table in candidate_tables(path)
        if (columns := _find_header(path, table))
    ]
    if not found:
        raise NoHeaderError(
            path, "found no header with 'stream' and 'text' columns, or with a column per stream"
        )
    if len(found) > 1:
        raise InputError(path, "several sheets hold a dialogue; save each as its own file")
    return Transcript(trial_name(path), _rows(path, *found[0]))


def read_labelled(paths: Iterable[Path]) -> list[Transcript]:
    """Every transcript in the files and folders. Each must have labels, and its own name."""
    found: dict[str, Transcript] = {}
    for path in transcript_files(paths):
        transcript = read_transcript(path)
        if not transcript.is_labelled:
            raise InputError(path, "it has no labels: no row has a number in a TU column")
        if found.setdefault(transcript.name, transcript) is not transcript:
            raise InputError(path, f"trial {transcript.name} is given twice")
    return list(found.values())


def _find_header(path: Path, table: Table) -> Columns | None:
    for number, cells in opening_rows(table):
        try:
            if columns := Columns.from_header(cells):
                return columns
        except ValueError as error:
            raise InputError(path, f"row {number}: {error}") from error
    return None


def _rows(path: Path, columns: Columns, table: list[tuple[int, list[str]]]) -> tuple[Row, ...]:
    table = [(number, cells) for number, cells in table if any(map(str.strip, cells))]
    _unswap_links(columns, [cells for _, cells in table])
    at = columns.fields.get("time", columns.count)
    clock = clock_for([cell.strip() for _, cells in table for cell in cells[at : at + 1]])
    rows: list[Row] = []
    row_of_id: dict[str, int] = {}
    for number, cells in table:
        try:
            row = _row(columns, cells, str(len(rows) + 1), clock)
            if (first := row_of_id.setdefault(row.utterance.id, number)) != number:
                raise ValueError(f"id {row.utterance.id} is already that of row {first}")
        except ValueError as error:
            raise InputError(path, f"row {number}: {error}") from error
        rows.append(row)
    if not rows:
        raise InputError(path, "there are no rows under the header")
    return tuple(rows)


def _unswap_links(columns: Columns, table: list[list[str]]) -> None:
    """SCOUT's header says `rel ant` above values that run the other way, so the values decide."""
    fields = columns.fields
    if {"antecedent", "relation"} <= fields.keys():
        ids_under_relation, ids_under_antecedent = (
            sum(cell[:1].isdigit() for row in table for cell in row[at : at + 1])
            for at in (fields["relation"], fields["antecedent"])
        )
        if ids_under_relation > ids_under_antecedent:
            fields["relation"], fields["antecedent"] = fields["antecedent"], fields["relation"]


def _row(columns: Columns, cells: list[str], default_id: str, clock: Callable[[str], float]) -> Row:
    if any(map(str.strip, cells[columns.count :])):
        raise ValueError(
            f"{len(cells)} cells under {columns.count} columns; put quotes round the text"
        )
    cells = [cell.strip() for cell in cells] + [""] * (columns.count - len(cells))
    written = {field: cells[index] for field, index in columns.fields.items()}
    given = {field: cell for field, cell in written.items() if cell.lower() not in _ABSENT}
    if columns.streams:
        spoken = [(name, cells[index]) for index, name in columns.streams.items() if cells[index]]
        # Beside one of SCOUT's streams, any other column is somebody's notes.
        spoken = [cell for cell in spoken if cell[0] in STREAMS] or spoken
        if len(spoken) > 1:
            raise ValueError(f"both {spoken[0][0]} and {spoken[1][0]} have text; use a row each")
        stream, text = spoken[0] if spoken else ("", "")
    else:
        stream, text = stream_name(given.get("stream", "")), written["text"]
    if "id" in written and "id" not in given:
        raise ValueError("the id is missing")
    time = given.get("time", "")
    utterance = Utterance(
        _id(given.get("id", default_id)), stream, text, clock(time) if time else None
    )
    structure = _structure(given) if "unit" in written else None
    return Row(utterance, structure, time, given.get("context", ""))


def _id(written: str) -> str:
    whole = _WHOLE_NUMBER.fullmatch(written)
    return whole[1] if whole else written


def _structure(given: dict[str, str]) -> Structure:
    unit = _WHOLE_NUMBER.fullmatch(given.get("unit", ""))
    if not unit:
        return Structure(None)
    antecedent = given.get("antecedent", "")
    return Structure(
        unit=int(unit[1]),
        antecedent=_id(antecedent.rstrip("* ")) or None,
        relation=given.get("relation", "").lower() or None,
        spans_run=antecedent.endswith("*"),
    )
