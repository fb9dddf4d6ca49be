"""Cells from delimited text and from workbooks, before any meaning is given to them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from dialogue_structure_ros.errors import (
    MAX_FILE_BYTES,
    InputError,
    checked_zip,
    read_bytes,
    read_text,
)

SEPARATORS = "\t,;|"
MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES
MAX_ROWS, MAX_CELLS = 1_100_000, 20_000_000
"""A spreadsheet pads a sheet to 1,048,576 rows at worst."""
_HEADER_SEARCH_ROWS = 30
_LOOSELY_QUOTED = re.compile(r'\t(?:"(.{0,5000}?)"(?=\t|$)|([^\t]*))')

Table = Iterator[tuple[int, list[str]]]
"""Each row's number in the file, with its cells."""


def candidate_tables(path: Path) -> Iterator[Table]:
    """Each way to read the file: one table for every sheet, or for every separator."""
    if path.suffix.lower() == ".xlsx":
        yield from _sheets(path)
    else:
        text = read_text(path)
        if max(map(text.count, "\r\n")) > MAX_ROWS or max(map(text.count, SEPARATORS)) > MAX_CELLS:
            raise InputError(
                path, f"it is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells"
            )
        yield from (_delimited(path, text, separator) for separator in SEPARATORS)


def opening_rows(table: Table) -> Table:
    """Those that may be the header, taken from `table` so that what is left of it is the body."""
    with suppress(InputError):  # quotes make no sense under this separator, so it is not the file's
        yield from islice((row for row in table if any(row[1])), _HEADER_SEARCH_ROWS)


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

    content, cells = io.BytesIO(read_bytes(path)), 0
    try:
        checked_zip(content, MAX_UNPACKED_BYTES)
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        sheets: list[list[list[str]]] = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # other programs write wrong ones, which would cut rows off
            sheets.append([])
            for row in sheet.iter_rows(values_only=True):
                if (cells := cells + len(row) + 1) > MAX_CELLS:
                    raise ValueError(f"it spans more than the limit of {MAX_CELLS:,} cells")
                sheets[-1].append(["" if cell is None else str(cell) for cell in row])
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise InputError(path, f"cannot be read as a workbook: {error}") from error
    yield from (enumerate(rows, 1) for rows in sheets)
