"""The manager's words to the commander, from a file that users can edit."""

import re
from collections.abc import Sequence
from pathlib import Path

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.world.steps import SendImage, Step, Visit
from dialogue_structure_ros.yaml_files import read_mapping

DEFAULT_REPLIES = Path(__file__).with_name("replies.yaml")
_FIELD = re.compile(r"\{(\w*)\}")


class Replies:
    def __init__(self, changes: Path | None = None) -> None:
        self._wordings: dict[str, str] = read_mapping(DEFAULT_REPLIES)
        self._changed = read_mapping(changes) if changes else {}
        for key, wording in self._changed.items():
            if key not in self._wordings:
                raise InputError(str(changes), f"there is no reply named {key!r}")
            if not isinstance(wording, str) or not wording.strip():
                raise InputError(str(changes), f"{key} must be some text; put quotes round it")
            if unknown := set(_FIELD.findall(wording)) - set(_FIELD.findall(self._wordings[key])):
                raise InputError(str(changes), f"{key} has no field {{{min(unknown)}}}")
            self._wordings[key] = wording

    def __call__(self, key: str, **fields: object) -> str:
        return _FIELD.sub(lambda field: str(fields[field[1]]), self._wordings[key])

    def variant(self, key: str, register: str) -> str:
        """A reply that the user has reworded keeps their words, unless they gave this one too."""
        own = f"{key}_{register}"
        is_overruled = key in self._changed and own not in self._changed
        return own if own in self._wordings and not is_overruled else key

    def has(self, key: str) -> bool:
        return key in self._wordings

    def listed(self, things: Sequence[str], joint: str = "list_and") -> str:
        return self(joint).join(filter(None, (", ".join(things[:-1]), *things[-1:])))

    def steps(self, steps: Sequence[Step]) -> str:
        for period in range(1, len(steps) // 3 + 1):
            if list(steps) == list(steps[:period]) * (len(steps) // period):
                cycle = self.steps(steps[:period])
                return self("steps_repeated", steps=cycle, count=len(steps) // period)
        return self("step_separator").join(map(self._step, steps))

    def _step(self, step: Step) -> str:
        if not isinstance(step, Visit):
            return self("step_picture") if step == SendImage() else str(step)
        if step.position or step.landmark.startswith("where you"):
            return self("step_return")
        has_article = re.match(r"(the|an?|that|this|those|your|my|another)\b", step.landmark)
        return (
            f"{step.approach} {step.landmark if has_article else self('thing', name=step.landmark)}"
        )
