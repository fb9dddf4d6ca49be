"""`mfd doctor`."""

import typer

from dialogue_structure_ros.cli.up import LaunchArguments


def doctor(arguments: LaunchArguments = None) -> None:
    """Check the install and the running graph, given the launch arguments that you use."""
    from dialogue_structure_ros.cli.checkup import findings
    from dialogue_structure_ros.faults import Severity
    from dialogue_structure_ros.graph.arguments import split

    is_faulty = False
    for finding in findings(split(arguments or [])):
        print(f"{finding.severity.value:<6}{finding.text}", flush=True)
        is_faulty |= finding.severity is Severity.FAULT
    raise typer.Exit(is_faulty)
