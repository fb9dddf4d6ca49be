"""`mfd gazebo`."""

import typer

app = typer.Typer(help="Get the Gazebo simulator.", no_args_is_help=True)


@app.command()
def install() -> None:
    """Install Gazebo Ionic from conda-forge (3 GB), with micromamba or conda."""
    from dialogue_structure_ros.sim.gazebo import install as installing

    print(f"Gazebo is in {installing.install().prefix}")
