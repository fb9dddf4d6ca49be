"""Where the predictions that `mfd evaluate structure` scores come from."""

from fnmatch import fnmatch
from pathlib import Path

from dialogue_structure_ros.cli import score_tables
from dialogue_structure_ros.cli.options import progress_bar, warn
from dialogue_structure_ros.dialogue.reading import (
    read_labelled,
    read_transcript,
    transcript_files,
    trial_name,
)
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.structure.evaluation import Evaluation, Parsed, aligned
from dialogue_structure_ros.structure.parser import Parser


def matching(paths: list[Path], pattern: str) -> list[Transcript]:
    files = [path for path in transcript_files(paths) if fnmatch(trial_name(path), pattern)]
    if not files:
        raise InputError(paths[0], f"no trial's name matches {pattern!r}; see --names")
    return read_labelled(files)


def from_model(gold: list[Transcript], model: Path | None, offline: bool) -> list[Parsed]:
    parser = Parser(model)
    if seen := set(parser.manifest.training_files) & {each.name for each in gold}:
        warn(f"The model was trained on {len(seen)} of these trials, so these scores flatter it.")
    parsed: list[Parsed] = []
    for each in gold:
        try:
            parsed.append((each, parser.parse(each.utterances, offline)))
        except ValueError as error:
            raise InputError(each.name, error) from error
    return parsed


def from_files(gold: list[Transcript], folder: Path) -> list[Parsed]:
    files = {trial_name(path): path for path in transcript_files([folder])}
    parsed: list[Parsed] = []
    for each in gold:
        if each.name not in files:
            raise InputError(folder, f"it has no file for trial {each.name}")
        try:
            parsed.append((each, aligned(each, read_transcript(files[each.name]))))
        except ValueError as error:
            raise InputError(files[each.name], error) from error
    return parsed


def reproduce(
    gold: list[Transcript], unseen: list[Transcript], epochs: int | None, jobs: int
) -> Evaluation:
    """Prints the published table beside ours. Returns the online multi-task model's evaluation."""
    from dialogue_structure_ros.structure.training import cross_validation as experiment

    if len({each.commander for each in gold}) < experiment.FOLDS:
        raise InputError("--cross-validate", f"it needs {experiment.FOLDS} commanders to train on")
    results = {
        s.name: (s, e)
        for s, e in experiment.cross_validate(gold, unseen, epochs, jobs, progress_bar)
    }
    rows = [("Majority", experiment.majority([*gold, *unseen]), experiment.PUBLISHED_MAJORITY)]
    for system, evaluation in results.values():
        published = dict(zip(experiment.FIGURES, system.published, strict=False))
        rows.append((system.name, evaluation.total.figures(), published))
    score_tables.print_comparison(rows, experiment.FIGURES)
    main = results["Online, multi-task"][1]
    print("Online, multi-task:")
    score_tables.print_report(main, None)
    return main
