"""What a navigator's line says about an order. People word these freely."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dialogue_structure_ros.manager.language.words import plain

_FAILED = re.compile(
    r"\b(?:can't|cant|cannot|can not|could ?n[o']?t|unable|not able|only|failed|blocked|stuck"
    r"|obstruct\w+|in (?:the|my) way|didn't make it|did not make it|impossible|no way"
    r"|(?:that's|that is|this is|moved|went)(?: \w+)? as far as)\b"
)
_UNSETTLED = re.compile(
    r"\?|n't\b|\b(?:not|never|almost|nearly|half|halfway|partly|yet|when|once|if|until|soon|be"
    r"|will|i'll|gonna|going to|should|might|maybe|so far|accident\w*)\b|^(?:is|are|was|have|did"
    r"|do|shall|can|may|would)\b"
)
_ASKS = re.compile(r"\?|^(?:is|are|was|have|did|do|should|shall|can|may|would|will you)\b")
_DONE = re.compile(r"\b(?:done|finished|completed?|arrived|did it|i'm there|i am there)\b")
_SENT = re.compile(r"\bsent\b")
_STOPPED = re.compile(r"\b(?:stopped|halted|cancell?ed)\b")
_MEASURED = re.compile(
    r"\b(?:i|it) (?:was able to|managed to|made it|moved|turned|went|got|was about|could (?:move"
    r"|go))\b"
)
_CHATTER = re.compile(
    r"(?:\W|ok|okay|yes|yeah|yep|alright|sure|roger|copy|wilco|on it|moving|turning|sending"
    r"|executing|working|now|xxx)*"
)


@dataclass(frozen=True)
class Report:
    """With no flag set, the line is a remark or a question, for the commander to read."""

    done: bool = False
    sent: bool = False
    failed: bool = False
    stopped: bool = False
    chatter: bool = False
    has_detail: bool = False
    asks: bool = False

    def settles(self, pictures: Sequence[bool], step_by_step: bool) -> int:
        """How many of an order's open steps it accounts for, given which of them are pictures.

        "Done" alone never stands for a picture.
        """
        pictures = pictures[:1] if step_by_step else pictures
        if self.done and self.sent:
            return len(pictures)
        if self.sent:
            return pictures.index(True) + 1 if any(pictures) else 0
        if self.done:
            return len(pictures) - pictures[::-1].index(False) if not all(pictures) else 0
        return 0


def read_report(text: str) -> Report:
    said = plain(text)
    if len(said) < 60 and _CHATTER.fullmatch(said):
        return Report(chatter=True)
    unsettled = bool(_UNSETTLED.search(re.sub(r"\ba half\b", "", said)))
    if _FAILED.search(said) and not re.search(r"\b(?:if|might|should)\b|\?", said):
        return Report(failed=True, has_detail=True)
    if unsettled:
        return Report(has_detail=True, asks=bool(_ASKS.search(said)))
    if _STOPPED.search(said):
        return Report(stopped=True, has_detail=True)
    done, sent = bool(_DONE.search(said)), bool(_SENT.search(said))
    if _MEASURED.search(said) and not done:
        # People give a bare distance when they fell short, so it is not taken for "done".
        return Report(failed=True, has_detail=True)
    return Report(done, sent, has_detail=not (done or sent) or len(said.split()) > 4)
