"""`mfd train`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import Epochs, Labelled, check_new_file, progress_bar
from dialogue_structure_ros.errors import InputError

app = typer.Typer(help="Train a model. Needs the train extra.", no_args_is_help=True)


@app.command()
def structure(
    files: Labelled,
    out: Annotated[Path, typer.Option(help="The model file to write, such as model.zip.")],
    fine_tune: Annotated[
        bool, typer.Option("--fine-tune", help="Start from the shipped model, or from --base.")
    ] = False,
    base: Annotated[Path | None, typer.Option(help="The model to fine-tune.")] = None,
    epochs: Epochs = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    published: Annotated[
        bool, typer.Option("--published", help="Train the model of Kawano et al. (2021).")
    ] = False,
    single_task: Annotated[
        bool, typer.Option("--single-task", help="With --published: a network for each task.")
    ] = False,
    offline: Annotated[
        bool, typer.Option("--offline", help="With --published: read the dialogue both ways.")
    ] = False,
    no_floors: Annotated[
        bool, typer.Option("--no-floors", help="With --published: leave out the floor symbols.")
    ] = False,
) -> None:
    """Train a structure parser on labelled transcripts."""
    from dialogue_structure_ros.dialogue.reading import read_labelled
    from dialogue_structure_ros.provenance import SHIPPED_MODEL
    from dialogue_structure_ros.structure.model_file import ModelFile

    if (single_task or offline or no_floors) and not published:
        raise InputError("--single-task, --offline and --no-floors", "these go with --published")
    if published and (fine_tune or base):
        raise InputError("--published", "this model cannot be fine-tuned")
    check_new_file(out)
    transcripts = read_labelled(files)
    from dialogue_structure_ros.structure.training import published_trainer, trainer
    from dialogue_structure_ros.structure.training.network import Recipe

    if published:
        setting = published_trainer.Setting(offline, not single_task, not no_floors, seed=seed)
        setting = replace(setting, epochs=epochs or setting.epochs)
        model = published_trainer.train_published(transcripts, setting, progress_bar)
    else:
        start = ModelFile.read(base or SHIPPED_MODEL) if fine_tune or base else None
        recipe = trainer.fine_tuning_recipe(start) if start else Recipe()
        recipe = replace(recipe, epochs=epochs or recipe.epochs, seed=seed)
        model = trainer.train(transcripts, recipe, progress_bar, start)
    model.write(out)
    print(f"Wrote {out}")
