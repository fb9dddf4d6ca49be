"""Check a user's YAML file against a pydantic model."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from dialogue_structure_ros.errors import InputError


def listed(value: object) -> object:
    """Lets `a, b` stand for `[a, b]`, and nothing for `[]`."""
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def validated[M: BaseModel](written: object, model: type[M], source: Path | str) -> M:
    try:
        return model.model_validate(written)
    except ValidationError as error:
        first = error.errors()[0]
        place = [f"entry {part + 1}" if isinstance(part, int) else part for part in first["loc"]]
        raise InputError(source, f"{', '.join(place)}: {first['msg']}") from error
