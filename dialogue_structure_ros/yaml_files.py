"""Read the YAML files that users edit."""

from collections import Counter
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from dialogue_structure_ros.errors import InputError, read_text

_MOST_BYTES = 1_000_000


class _TextLoader(yaml.BaseLoader):
    """Leaves every value as text, so that a reply of `no` does not turn into False."""

    def construct_document(self, node: yaml.Node) -> Any:
        """A few aliases that nest can stand for billions of values."""
        sizes: dict[int, int] = {}

        def size(part: Any) -> int:
            if id(part) not in sizes:
                inner = part.value if isinstance(part, yaml.Node) else part
                sizes[id(part)] = (
                    len(inner) + 1 if isinstance(inner, str) else sum(map(size, inner)) + 1
                )
            return sizes[id(part)]

        if size(node) > 2 * _MOST_BYTES:
            raise yaml.MarkedYAMLError(problem="its aliases unfold to more than the limit of 2 MB")
        return super().construct_document(node)  # type: ignore[no-untyped-call]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        for key, count in Counter(key.value for key, _ in node.value).items():
            if count > 1:
                raise yaml.MarkedYAMLError(None, None, f"{key!r} is given twice", node.start_mark)
        return mapping


def read_mapping(path: Path) -> dict[str, Any]:
    text = read_text(path, limit=_MOST_BYTES)
    try:
        content = yaml.load(text, _TextLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        hint = "; YAML takes only plain spaces, not tabs or no-break ones" * bool(
            {"\t", "\u00a0"} & set(text)
        )
        raise InputError(path, f"{line}{error.problem}{hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(path, f"this is not YAML: {error}") from error
    if not isinstance(content, dict):
        raise InputError(path, "expected lines of the form 'name: value'")
    return content
