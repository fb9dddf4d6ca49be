"""From the arguments of `mfd train situation` to segments that are ready to learn from."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dialogue_structure_ros.cli.options import progress_bar, warn
from dialogue_structure_ros.model_folder import models_home
from dialogue_structure_ros.recording.bag import bag_paths
from dialogue_structure_ros.situation import cejc
from dialogue_structure_ros.situation.encoders import Encoder
from dialogue_structure_ros.situation.recordings import Recording, read_bag, read_manifest
from dialogue_structure_ros.situation.segments import Split, segments_of
from dialogue_structure_ros.situation.training.exporting import export_encoder
from dialogue_structure_ros.situation.training.trainer import Recipe, Trainer


def _recordings(path: Path, label_map: Path | None) -> list[Recording]:
    if path.is_dir() and (metadata := cejc.metadata_file(path)):
        return cejc.read_cejc(path, metadata, label_map or cejc.LABEL_MAP)
    if path.is_dir() or path.suffix in (".mcap", ".db3"):
        return [each for bag in bag_paths([path]) for each in read_bag(bag)]
    return read_manifest(path)


def prepared(
    data: Sequence[Path],
    names: Mapping[str, str],
    label_map: Path | None,
    hidden: Sequence[int] | None,
    epochs: int | None,
    seed: int,
) -> tuple[Trainer, dict[str, str]]:
    """Also gives the encoders that are used, by names that hold in any folder."""
    recordings = [each for path in data for each in _recordings(path, label_map)]
    used = {
        modality: str(Path(name).resolve()) if Path(name).exists() else name
        for modality, name in names.items()
        if name.lower() != "none" and any(modality in each.sources for each in recordings)
    }
    for modality, name in used.items():
        export_encoder(name, modality)
    encoders = {modality: Encoder(name, modality, threads=0) for modality, name in used.items()}
    segments = [
        segment
        for at in progress_bar(range(len(recordings)), "Encoding")
        for segment in segments_of(recordings[at], encoders, models_home() / "features")
    ]
    split = Split.by_group(segments, seed)
    warn(
        f"{len(split.train)} segments to train on, {len(split.validation)} to validate on and"
        f" {len(split.test)} to test on"
    )
    recipe = Recipe(hidden or Recipe.hidden_sizes, epochs or Recipe.epochs, seed=seed)
    return Trainer(split, recipe), used
