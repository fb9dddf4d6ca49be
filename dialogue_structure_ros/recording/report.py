"""An evaluation as a table, JSON, CSV and one HTML page."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import jinja2

from dialogue_structure_ros.recording import comparison
from dialogue_structure_ros.recording.evaluation import Result
from dialogue_structure_ros.recording.survey import Ground

_IDENTITY = ("trial", "participant", "condition", "model", "bag")


class Report:
    def __init__(self, results: Sequence[Result], by: Sequence[str]) -> None:
        groups = comparison.grouped(results, by)
        self._results = results
        self._groups = {
            name: {"trials": len(own)} | comparison.summary(own) for name, own in groups.items()
        }
        self._differences = comparison.differences(*groups.values()) if len(groups) == 2 else {}
        self._trials = [
            {field: getattr(each, field) for field in _IDENTITY} | _rounded(figures)
            for each, figures in ((each, comparison.summary([each])) for each in results)
        ]

    def table(self) -> list[list[str]]:
        """With its header first."""
        groups = self._groups
        rows = [["Figure", *groups, *["Difference", "95% interval"] * bool(self._differences)]]
        for name in dict.fromkeys(name for figures in groups.values() for name in figures):
            rows.append([name, *(_shown(figures.get(name)) for figures in groups.values())])
            if gap := self._differences.get(name):
                interval = "{:+.2f} to {:+.2f}".format(*gap.interval) if gap.interval else ""
                rows[-1] += [f"{gap.value:+.2f}", interval]
            rows[-1] += [""] * (len(rows[0]) - len(rows[-1]))
        return rows

    def as_json(self) -> bytes:
        content = {
            "groups": {name: _rounded(figures) for name, figures in self._groups.items()},
            "difference": {name: asdict(gap) for name, gap in self._differences.items()},
            "trials": self._trials,
        }
        return json.dumps(content, indent=1).encode() + b"\n"

    def as_csv(self) -> bytes:
        text = io.StringIO()
        names = list(dict.fromkeys(name for trial in self._trials for name in trial))
        writer = csv.DictWriter(text, names)
        writer.writeheader()
        writer.writerows({n: _inert(v) for n, v in trial.items()} for trial in self._trials)
        return text.getvalue().encode("utf-8-sig")  # or Excel takes it for a local code page

    def as_html(self) -> bytes:
        source = Path(__file__).with_name("report.html").read_text("utf-8")
        template: jinja2.Template = jinja2.Template(source, autoescape=True, trim_blocks=True)
        trials = [
            (each, {n: _shown(v) for n, v in figures.items() if n not in _IDENTITY})
            for each, figures in zip(self._results, self._trials, strict=True)
        ]
        page = io.BytesIO()
        template.stream(table=self.table(), trials=trials, frame=_frame, zip=zip).dump(
            page, "utf-8"
        )
        return page.getvalue()


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in figures.items()}


def _shown(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.0f}" if value == round(value) else f"{value:.{2 + (abs(value) < 1)}f}"


def _inert(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def _frame(ground: Ground) -> list[float]:
    """The SVG viewBox that holds everything, with north up."""
    west, south, width, height = ground.bounds
    points = [*ground.path, (west, south), (west + width, south + height)]
    xs, ys = zip(*points, *(corner[:2] for room in ground.rooms for corner in room), strict=True)
    return [min(xs) - 1, -max(ys) - 1, max(xs) - min(xs) + 2, max(ys) - min(ys) + 2]
