"""`mfd export`, `import`, `repair` and `replay`."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import Bags, Model, Renames, renamed, warn
from dialogue_structure_ros.errors import InputError

_Bag = Annotated[Path, typer.Argument(help="A bag's folder, or one .mcap or .db3 file.")]


class Format(StrEnum):
    TXT = "txt"
    XLSX = "xlsx"


def export(
    bag: _Bag,
    out: Annotated[
        Path, typer.Option(help="A .txt or .xlsx file, or a folder to get a file for each trial.")
    ],
    trial: Annotated[
        int | None, typer.Option(help="Put only the trial of this number in the file.")
    ] = None,
    format_: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="For a folder's files.")
    ] = Format.TXT,
    topic: Renames = None,
) -> None:
    """Write a recording as a labelled transcript, with its corrections and pictures."""
    from dialogue_structure_ros.recording.bag import Bag
    from dialogue_structure_ros.recording.exporting import Export

    opened = Bag(bag, renamed(topic))
    if out.suffix and not out.is_dir():
        Export(opened).to_file(out, trial)
    else:
        print(*Export(opened).to_folder(out, format_.value, trial), sep="\n")
    warn(*opened.notes)


def import_(
    files: Annotated[list[Path], typer.Argument(help="Transcripts, or folders of them.")],
    out: Annotated[
        Path, typer.Option(help="The new bag or, for several files, a folder to get one each.")
    ],
) -> None:
    """Turn SCOUT trials into bags, with their labels."""
    from dialogue_structure_ros.dialogue.reading import (
        read_transcript,
        transcript_files,
        trial_name,
    )
    from dialogue_structure_ros.recording.importing import import_transcript

    paths = transcript_files(files)
    folders = _folders(
        out, [trial_name(path) for path in paths], is_one=len(files) == 1 and paths == files
    )
    for path, folder in zip(paths, folders, strict=True):
        import_transcript(read_transcript(path), folder)
        print(folder)


def repair(
    bag: _Bag,
    out: Annotated[
        Path | None, typer.Option(help="The copy. By default, BAG_repaired beside the bag.")
    ] = None,
) -> None:
    """Copy what is intact of a bag, with the index and metadata that other tools need."""
    from dialogue_structure_ros.recording import repairing
    from dialogue_structure_ros.recording.storage import bag_name, bag_root

    out = out or bag_root(bag).with_name(f"{bag_name(bag)}_repaired")
    notes: dict[str, None] = {}
    count = repairing.repair(bag, out, notes.setdefault)
    warn(*notes)
    print(f"{out}: {count} messages")


def replay(
    bags: Bags,
    out: Annotated[
        Path | None,
        typer.Option(help="The new bag or, for several, a folder. By default, under mfd_runs."),
    ] = None,
    rate: Annotated[
        float,
        typer.Option(min=0, help="Times real time. With 0, as fast as the nodes keep up."),
    ] = 0.0,
    model: Model = None,
    site: Annotated[Path | None, typer.Option(help="A site map, instead of the bag's.")] = None,
    topic: Renames = None,
) -> None:
    """Run recorded dialogues through today's parser and manager, into new bags."""
    from dialogue_structure_ros.provenance import RUNS, new_dated_folder
    from dialogue_structure_ros.recording.bag import Bag, bag_paths
    from dialogue_structure_ros.recording.shadow import recorded_setup
    from dialogue_structure_ros.yaml_files import read_mapping

    paths = bag_paths(bags)
    opened = [Bag(path, renamed(topic)) for path in paths]
    changes = {"site": read_mapping(site)} if site else {}
    for bag in opened:
        recorded_setup(bag.settings | changes, site or bag.path)
    from dialogue_structure_ros.cli.replaying import replay_bags

    names, is_one = [bag.name for bag in opened], len(bags) == 1 and paths == bags
    folders = _folders(out or new_dated_folder(RUNS), names, is_one)
    jobs = list(zip(opened, folders, strict=True))
    raise typer.Exit(replay_bags(jobs, changes, str(model.absolute()) if model else "", rate))


def _folders(out: Path, names: Sequence[str], is_one: bool) -> list[Path]:
    """Checked at the outset, so that a long job does not fail halfway."""
    from dialogue_structure_ros.recording.writer import check_unused

    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise InputError(out / name, f"{uses} inputs have this name; give them one at a time")
    folders = [out] if is_one else [out / name for name in names]
    for folder in folders:
        check_unused(folder)
    return folders
