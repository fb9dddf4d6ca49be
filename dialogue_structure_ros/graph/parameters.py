"""Read ROS parameter files, so that a fault is named once, before any node starts."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dialogue_structure_ros.errors import InputError, user_path
from dialogue_structure_ros.settings import FILE_PARAMETERS, Settings, updated
from dialogue_structure_ros.yaml_files import read_mapping


def with_file(settings: Mapping[str, Settings], path: Path) -> dict[str, Settings]:
    result = dict(settings)
    for node, values in _sections(path, read_mapping(path), ""):
        node = "navigator" if node == "driver" else node  # they share one set of limits
        values = {
            name: path.parent / user_path(value)
            if name in FILE_PARAMETERS and value and isinstance(value, str)
            else value
            for name, value in values.items()
        }
        if node != "**" and node not in result:
            raise InputError(path, f"there is no node {node!r}; there are {', '.join(result)}")
        for name, value in values.items():
            owners = (
                [each for each in result if name in asdict(result[each])]
                if node == "**"
                else [node]
            )
            if not owners:
                raise InputError(path, f"no node has a parameter {name!r}")
            for owner in owners:
                try:
                    result[owner] = updated(result[owner], {name: value})
                except ValueError as error:
                    raise InputError(path, f"{owner}: {error}") from error
    return result


def _sections(path: Path, tree: Any, node: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each node's name with its parameters, under whatever namespaces the file puts it."""
    if not isinstance(tree, dict):
        raise InputError(path, f"{node!r} must be a node's name, with ros__parameters under it")
    for key, branch in tree.items():
        if key != "ros__parameters":
            yield from _sections(path, branch, key.rpartition("/")[2])
        elif isinstance(branch, dict):
            yield node, branch
        elif branch:
            raise InputError(path, f"{node}: ros__parameters must hold 'name: value' lines")
