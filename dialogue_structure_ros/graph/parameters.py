"""Settle every node's parameters, so that a fault is named once, before any node starts."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dialogue_structure_ros.errors import InputError, naming, user_path
from dialogue_structure_ros.settings import (
    DEFAULT_WORLD,
    DEFAULTS,
    FILE_PARAMETERS,
    WORLDS,
    Settings,
    updated,
)
from dialogue_structure_ros.yaml_files import read_mapping


def settings_for(values: Mapping[str, str], config: Path) -> dict[str, Settings]:
    """The launch arguments, laid over the user's file, laid over ours."""
    settings = with_file(DEFAULTS, config / "mfd.yaml")
    if values["params"]:
        settings = with_file(settings, user_path(values["params"]).absolute())
    overrides = {
        name: str(user_path(values[name]).absolute())
        for name in FILE_PARAMETERS
        if values[name] and values[name].lower() != "none"
    }
    overrides |= {name: values[name] for name in ("speed", "host", "port") if values[name]}
    overrides |= {"gui": "true"} if values["gui"] == "true" else {}
    if shipped := {each.stem: each for each in WORLDS.glob("*.sdf")}.get(values["world"].lower()):
        overrides["world"] = str(shipped)
    for name in ("speech", "microphone"):  # each is a path if there is one of that name
        if values[name]:
            path = user_path(values[name])
            with naming(path):
                overrides[name] = str(path.absolute()) if path.exists() else values[name]
    from_files = {
        name: value for each in settings.values() for name, value in asdict(each).items() if value
    }
    overrides["site"] = _site(values, from_files | overrides)
    overrides.setdefault("replies", from_files.get("replies", ""))
    for node, current in settings.items():
        own = {name: value for name, value in overrides.items() if name in asdict(current)}
        try:
            settings[node] = updated(current, own)
        except ValueError as error:
            raise InputError("launch arguments", error) from error
    return settings


def _site(values: Mapping[str, str], parameters: Mapping[str, str]) -> str:
    """One map for every node, or the manager would name places that the navigator lacks."""
    if values["site"].lower() == "none":
        return ""
    if "site" in parameters or values["sim"] == "none":
        return parameters.get("site", "")
    world = Path(parameters.get("world", DEFAULT_WORLD))
    beside = world.parent / f"{world.stem}.yaml"
    with naming(beside):
        return str(beside) if beside.exists() else ""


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
