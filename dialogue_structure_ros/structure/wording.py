"""What the parser notices in one utterance's text."""

import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from text_to_num import alpha2digit

from dialogue_structure_ros.dialogue.marks import MARK, without_marks
from dialogue_structure_ros.dialogue.utterance import MAX_UTTERANCE_CHARACTERS

_TOKEN = re.compile(r"\d*\.?\d+|[^\W\d_]+(?:'[^\W\d_]+)?|\?|,|\. ?\. ?\.")
_FUNCTION_WORDS = frozenset(
    "a an the to and of i you your me my will can could please uh um then is it that robot".split()
)
# The two floors name one action differently: "take a picture" is relayed as "send image".
_SAME_MEANING = {
    word: words.split()[0]
    for words in (
        "image picture pictures photo photos photograph pic view sent",
        "move moving moved go going proceed walk drive continue",
        "turn turning turned rotate pivot spin face facing",
        "feet foot ft",
        "meters meter m",
        "degrees degree",
        "door doorway doors doorways opening entrance",
        "forward straight ahead",
        "back backward backwards reverse",
    )
    for word in words.split()
}


@dataclass(frozen=True, slots=True)
class Wording:
    """`cues` feed the encoder. `words` and `numbers` are bit sets, for overlap between rows."""

    cues: tuple[str, ...]
    words: int
    numbers: int


def _bits(tokens: set[str]) -> int:
    return sum({1 << (zlib.crc32(token.encode()) % 512) for token in tokens})


def wording(stream: str, text: str) -> Wording:
    return _wording(stream, text[:MAX_UTTERANCE_CHARACTERS])


@lru_cache(maxsize=2048)
def _wording(stream: str, text: str) -> Wording:
    spoken = without_marks(text).lower().replace("\u2019", "'")
    tokens = _TOKEN.findall(alpha2digit(spoken, "en", 0.0))
    numbers = {token for token in tokens if token[-1].isdigit()}
    words = ["#" if token in numbers else token for token in tokens]
    meanings = [_SAME_MEANING.get(word, word) for word in words]
    cues = [
        f"stream {stream}",
        f"all {stream} {' '.join(words)}",
        f"length {stream} {len(words).bit_length()}",
        *(f"first {stream} {word}" for word in words[:1]),
        *(f"last {stream} {word}" for word in words[-1:]),
        *words,
        *(f"in {stream} {meaning}" for meaning in meanings),
        *(f"{left} {right}" for left, right in pairwise(meanings)),
        *(f"mark {(m['aside'] or m['kind']).lower()}" for m in MARK.finditer(text)),
    ]
    content = set(meanings) - _FUNCTION_WORDS - {"#", ",", "?"}
    return Wording(tuple(dict.fromkeys(cues)), _bits(content), _bits(numbers))
