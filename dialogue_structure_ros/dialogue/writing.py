"""Write labelled transcripts: SCOUT's .txt and .xlsx, and JSON Lines."""

import io
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from itertools import count
from pathlib import Path

from dialogue_structure_ros.dialogue.marks import without_marks
from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import COMMANDER, Structure
from dialogue_structure_ros.errors import InputError, naming

_LONGEST_CELL = 32_767


def labels(row: Row) -> tuple[str | None, str | None, str | None]:
    """The unit, antecedent and relation as SCOUT writes them."""
    found = row.structure or Structure(None)
    if found.unit is None:
        return ("X-CMD" if without_marks(row.utterance.text) else None), None, None
    return (
        str(found.unit),
        found.antecedent and found.antecedent + "*" * found.spans_run,
        found.relation,
    )


def as_text(transcript: Transcript) -> bytes:
    lines = ["id\ttime\tstream\ttext\ttu\tant\trel\tcontext"]
    for row in transcript.rows:
        said = row.utterance
        quoted = '"{}"'.format(said.text.replace('"', '""'))
        cells = (said.id, row.written_time, said.stream, quoted, *labels(row), row.context)
        lines.append(
            "\t".join(" ".join((cell or "None").replace("\t", " ").splitlines()) for cell in cells)
        )
    return "\n".join([*lines, ""]).encode()


def as_json_lines(transcript: Transcript) -> bytes:
    records = (
        {"id": u.id, "stream": u.stream, "text": u.text, "time": u.time} | asdict(s)
        for u, s in zip(transcript.utterances, transcript.structures, strict=True)
    )
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def as_workbook(transcript: Transcript) -> bytes:
    import openpyxl  # slow to import, and most files are text
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    streams = transcript.streams + [""] * any(
        u.text and not u.stream for u in transcript.utterances
    )
    names = ["Commander" if stream == COMMANDER else stream or "None" for stream in streams]
    table: list[list[str | None]] = [
        ["ID#", "Timestamp", *names, "Transaction", "Antecedent", "Relation", "Contextual Info"]
    ]
    for row in transcript.rows:
        said = row.utterance
        if len(said.text) > _LONGEST_CELL:
            raise InputError(transcript.name, f"id {said.id}: too long for a spreadsheet's cell")
        spoken = (said.text if stream == said.stream else None for stream in streams)
        table.append([said.id, row.written_time, *spoken, *labels(row), row.context])
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for number, cells in enumerate(table, 1):
        for column, value in enumerate(cells, 1):
            if value:
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type = "s"  # or a text such as =1+1 would be a formula
                cell.number_format = "@"
    for column, width in enumerate([6, 22, *[36] * len(streams), 12, 12, 26, 16], 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


FORMATS: Mapping[str, Callable[[Transcript], bytes]] = {
    "txt": as_text,
    "xlsx": as_workbook,
    "jsonl": as_json_lines,
}


def write_transcript(transcript: Transcript, path: Path | str) -> None:
    """The format goes by the file's suffix."""
    path = Path(path)
    if (writer := FORMATS.get(path.suffix.lower().removeprefix("."))) is None:
        raise InputError(path, f"the name must end in .{', .'.join(FORMATS)}")
    save(path, writer(transcript))


def save(path: Path, content: bytes) -> None:
    """A different file of that name may hold someone's corrections, so it is kept as NAME.~1~."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            if path.read_bytes() == content:
                return
            backups = (path.with_name(f"{path.name}.~{number}~") for number in count(1))
            path.rename(next(backup for backup in backups if not backup.exists()))
        path.write_bytes(content)
