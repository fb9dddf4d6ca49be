"""Cells from delimited text and from workbooks, before any meaning is given to them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from dialogue_structure_ros.errors import MAX_FILE_BYTES, InputError, read_bytes, read_text

SEPARATORS = "\t,;|"
MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES
_LOOSELY_QUOTED = re.compile(r'\t(?:"(.{0,5000}?)"(?=\t|$)|([^\t]*))')

Table = Iterator[tuple[int, list[str]]]
"""Each row's number in the file, with its cells."""


def candidate_tables(path: Path) -> Iterator[Table]:
    """Each way to read the file: one table for every sheet, or for every separator."""
    if path.suffix.lower() == ".xlsx":
        yield from _sheets(path)
    else:
        text = read_text(path)
        yield from (_delimited(path, text, separator) for separator in SEPARATORS)


def _delimited(path: Path, text: str, separator: str) -> Table:
    if separator == "\t" and not _is_well_quoted(text, separator):
        # SCOUT puts quotes round its text without escaping those inside.
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            cells = _LOOSELY_QUOTED.findall("\t" + line.rstrip("\n"))
            yield number, [quoted or bare for quoted, bare in cells]
        return
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(path, f"row {number}: a quoted cell is malformed ({error})") from error


def _is_well_quoted(text: str, separator: str) -> bool:
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _sheets(path: Path) -> Iterator[Table]:
    import openpyxl  # slow to import, and most files are text

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).filelist) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES / 1e6:g} MB")
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # other programs write wrong ones, which would cut rows off
            rows = sheet.iter_rows(values_only=True)
            sheets.append([["" if cell is None else str(cell) for cell in row] for row in rows])
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise InputError(path, f"cannot be read as a workbook: {error}") from error
    yield from (enumerate(rows, 1) for rows in sheets)
