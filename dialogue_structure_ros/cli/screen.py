"""Both floors in a terminal, with their structure and the commander's pictures."""

import io
from pathlib import Path

from PIL import Image
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    DOUBTFUL_BELOW,
    NAVIGATOR,
    TO_NAVIGATOR,
    Structure,
    Utterance,
    printable,
)
from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.provenance import RUNS, new_dated_folder

_UNIT_COLOURS = ("cyan", "green", "yellow", "magenta", "blue")
_PREVIEW_COLUMNS = 56


class Screen:
    def __init__(self, pictures: Path | None, recording: Path | None) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._errors = Console(
            stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True
        )
        self._parent = pictures or RUNS
        self._folder = None if pictures else recording
        self._count = 0

    def notice(self, text: str) -> None:
        self._errors.print(printable(text))

    def utterance(self, said: Utterance, structure: Structure | None) -> None:
        indent = 8 * (said.stream in (TO_NAVIGATOR, NAVIGATOR))
        label, text = f"{said.id:>4} {' ' * indent}{said.stream:<7}", printable(said.text)
        links = _links(structure)
        if not self._console.is_terminal:
            print(f"{label} {text}  [{links}]", flush=True)
            return
        row = Table.grid(padding=(0, 1), expand=True)
        row.add_column(no_wrap=True, style="dim")
        row.add_column(ratio=1, style="bold" if said.stream == COMMANDER else "")
        row.add_column(no_wrap=True, style=_UNIT_COLOURS[((structure and structure.unit) or 0) % 5])
        row.add_row(label, text, links)
        self._console.print(row)

    def picture(self, jpeg: bytes) -> None:
        try:
            print(f"     picture {self._saved(jpeg)}", flush=True)
        except InputError as error:
            self.notice(f"The picture could not be saved. {error}")
        if self._console.is_terminal and self._console.color_system:
            self._console.print(_preview(Image.open(io.BytesIO(jpeg))))

    def _saved(self, jpeg: bytes) -> Path:
        self._folder = self._folder or new_dated_folder(self._parent)
        self._count += 1
        with naming(path := self._folder / f"picture_{self._count:03}.jpg"):
            path.write_bytes(jpeg)
        return path


def _links(structure: Structure | None) -> str:
    if structure is None:
        return "no structure"
    if structure.unit is None:
        return "off task"
    antecedent = structure.antecedent and f"<- {structure.antecedent}{'*' * structure.spans_run}"
    doubt = f"({structure.confidence:.0%})" if structure.confidence < DOUBTFUL_BELOW else ""
    return " ".join(filter(None, (f"TU {structure.unit}", antecedent, structure.relation, doubt)))


def _preview(picture: Image.Image) -> Text:
    """Each character is two pixels: a half block in one colour on a ground of another."""
    rows = max(1, _PREVIEW_COLUMNS * picture.height // picture.width // 2)
    pixels = picture.convert("RGB").resize((_PREVIEW_COLUMNS, 2 * rows)).tobytes()
    colours = [Color.from_rgb(*pixels[at : at + 3]) for at in range(0, len(pixels), 3)]
    text = Text()
    for row in range(rows):
        text.append("\n" * (row > 0) + " " * 5)
        for at in range(2 * row * _PREVIEW_COLUMNS, (2 * row + 1) * _PREVIEW_COLUMNS):
            text.append("▀", Style(color=colours[at], bgcolor=colours[at + _PREVIEW_COLUMNS]))
    return text
