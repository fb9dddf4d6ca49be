"""`mfd`."""

import sys
from typing import Annotated

import typer

from dialogue_structure_ros import __version__
from dialogue_structure_ros.cli import (
    bags,
    bench,
    corpus,
    doctor,
    evaluate,
    gazebo,
    models,
    parse,
    respond,
    situation,
    speech,
    train,
    up,
)
from dialogue_structure_ros.errors import BAD_INPUT_STATUS, InputError, missing_package

app = typer.Typer(
    help="Multi-floor dialogue between a commander and a search-and-rescue robot.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=up.ARGUMENTS_HELP)(up.up)
app.command()(doctor.doctor)
app.command()(bench.bench)
app.command()(parse.parse)
app.command()(respond.respond)
app.command()(speech.transcribe)
app.command()(situation.situation)
train.app.command("situation")(situation.train)
evaluate.app.command("situation")(situation.evaluate)
app.command()(bags.export)
app.command("import")(bags.import_)
app.command()(bags.repair)
app.command()(bags.replay)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="evaluate")
app.add_typer(models.app, name="models")
app.add_typer(gazebo.app, name="gazebo")
app.add_typer(corpus.app, name="corpus")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mfd {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="mfd")
    except (InputError, ImportError) as error:
        print(missing_package(error) if isinstance(error, ImportError) else error, file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)


if __name__ == "__main__":
    main()
