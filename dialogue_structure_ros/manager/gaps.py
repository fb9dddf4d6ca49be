"""The two ways in which an instruction fails to become steps."""

from collections.abc import Sequence

from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Landmark


class RefusalError(Exception):
    """No short answer could mend the instruction. `reply` is a key of replies.yaml."""

    def __init__(self, reply: str, **fields: object) -> None:
        super().__init__(reply)
        self.reply, self.fields = reply, fields


class GapError(RefusalError):
    """A part is missing or ambiguous, so the instruction is held while `reply` is asked."""

    def __init__(
        self,
        reply: str,
        options: Sequence[Landmark] = (),
        pose: Pose | None = None,
        **fields: object,
    ) -> None:
        super().__init__(reply, **fields)
        self.options, self.pose = options, pose  # the options are described as seen from the pose
        self.clause = 0
