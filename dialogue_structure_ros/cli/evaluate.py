"""`mfd evaluate`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import (
    Bags,
    Epochs,
    Labelled,
    Model,
    Offline,
    Renames,
    renamed,
    warn,
)
from dialogue_structure_ros.errors import BAD_INPUT_STATUS

app = typer.Typer(help="Score a model, or report on recorded runs.", no_args_is_help=True)


@app.command()
def structure(
    files: Labelled,
    model: Model = None,
    offline: Offline = False,
    predicted: Annotated[
        Path | None, typer.Option(help="Score this folder of labelled files instead of a model.")
    ] = None,
    no_marks: Annotated[
        bool, typer.Option("--no-marks", help="Remove transcribers' marks.")
    ] = False,
    no_times: Annotated[bool, typer.Option("--no-times", help="Remove the times.")] = False,
    instant_manager: Annotated[
        bool, typer.Option("--instant-manager", help="Retime the wizard's lines to take 2 ms.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the relations' confusion matrix to a PNG.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only the figures, as JSON.")
    ] = False,
    cross_validate: Annotated[
        bool,
        typer.Option(
            "--cross-validate", help="Rerun the published experiment: six folds, eight settings."
        ),
    ] = False,
    score_only: Annotated[
        list[Path] | None, typer.Option(help="With --cross-validate: more files, never trained on.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(
            help="Keep trials whose names match this pattern. With --cross-validate the"
            " default is 'p[12].*', experiments 1 and 2."
        ),
    ] = None,
    epochs: Epochs = None,
    jobs: Annotated[int, typer.Option(min=1, help="Folds to train at once.")] = os.cpu_count() or 1,
) -> None:
    """Score the structure parser, or reproduce the published table."""
    from dialogue_structure_ros.cli import score_tables, scored_runs
    from dialogue_structure_ros.structure import conditions
    from dialogue_structure_ros.structure.evaluation import Evaluation

    pattern = names or ("p[12].*" if cross_validate else "*")
    gold = scored_runs.matching(files, pattern)
    if cross_validate:
        unseen = scored_runs.matching(score_only, pattern) if score_only else []
        evaluation = scored_runs.reproduce(gold, unseen, epochs, jobs)
    else:
        for wanted, condition in (
            (no_marks, conditions.unmarked),
            (no_times, conditions.untimed),
            (instant_manager, conditions.with_instant_manager),
        ):
            gold = [condition(each) for each in gold] if wanted else gold
        parsed = (
            scored_runs.from_files(gold, predicted)
            if predicted
            else scored_runs.from_model(gold, model, offline)
        )
        evaluation = Evaluation.of(parsed)
        if as_json:
            score_tables.print_json(evaluation)
        else:
            score_tables.print_report(evaluation, None if predicted else parsed)
    if plot:
        from dialogue_structure_ros.dialogue.writing import save
        from dialogue_structure_ros.structure.confusion import confusion_png

        save(plot, confusion_png(evaluation.total))


class Grouping(StrEnum):
    CONDITION = "condition"
    PARTICIPANT = "participant"
    BAG = "bag"
    TRIAL = "trial"


@app.command()
def bag(
    bags: Bags,
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="'recorded' (the default), or run 'shipped' or a model's file on the bags."
            " Give two to compare them."
        ),
    ] = None,
    by: Annotated[
        Grouping, typer.Option(case_sensitive=False, help="What to compare, beside the models.")
    ] = Grouping.CONDITION,
    out: Annotated[
        Path | None, typer.Option(help="A folder for report.html, report.csv and report.json.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    topic: Renames = None,
    jobs: Annotated[int, typer.Option(min=1, help="Bags to read at once.")] = os.cpu_count() or 1,
) -> None:
    """Report on recorded runs, and compare two models or two conditions."""
    from dialogue_structure_ros.cli.score_tables import print_table
    from dialogue_structure_ros.dialogue.writing import save
    from dialogue_structure_ros.recording.bag import bag_paths
    from dialogue_structure_ros.recording.evaluation import RECORDED, evaluate_bags
    from dialogue_structure_ros.recording.report import Report

    models = list(dict.fromkeys(model or [RECORDED]))
    results, notes, failures = evaluate_bags(bag_paths(bags), renamed(topic), models, jobs)
    warn(*notes, *failures)
    if results:
        report = Report(results, [by.value, "model"])
        if out:
            save(out / "report.json", report.as_json())
            save(out / "report.csv", report.as_csv())
            save(out / "report.html", report.as_html())
        if as_json:
            sys.stdout.buffer.write(report.as_json())
        else:
            header, *rows = report.table()
            print_table(header, rows)
    if failures or not results:
        raise typer.Exit(BAD_INPUT_STATUS)
