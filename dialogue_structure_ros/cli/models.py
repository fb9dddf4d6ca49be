"""`mfd models`."""

from enum import StrEnum
from typing import Annotated

import typer

from dialogue_structure_ros.cli.options import warn
from dialogue_structure_ros.settings import DEFAULT_MODELS

app = typer.Typer(help="Get the large pretrained models.", no_args_is_help=True)


class Use(StrEnum):
    SPEECH = "speech"
    SCENE = "scene"
    TEXT = "text"
    AUDIO = "audio"
    VIDEO = "video"


@app.command()
def fetch(
    model: Annotated[str, typer.Argument(help="A hub name or a path, if not the default.")] = "",
    use: Annotated[
        Use,
        typer.Option(
            "--for",
            case_sensitive=False,
            help="Speech recognition; the scene, for Place and Activity; or one of a trained"
            " situation model's encoders. All but speech need the train extra.",
        ),
    ] = Use.SPEECH,
) -> None:
    """Download and convert a model once, so that the system can use it offline."""
    model = model or DEFAULT_MODELS[use.value]
    if use is Use.SPEECH:
        from dialogue_structure_ros.speech import fetching

        print(fetching.fetch(model, warn))
    else:
        from dialogue_structure_ros.situation.training.exporting import export_encoder

        print(export_encoder(model, use.value))


@app.command("list")
def list_() -> None:
    """Print the folder of each model that has been fetched."""
    from dialogue_structure_ros.model_folder import models_home

    print(*sorted(models_home().glob("*--*")), sep="\n")
