"""Words to tagged phrases. A word that phrases.yaml lacks keeps the robot still."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from pathlib import Path

from dialogue_structure_ros.manager.language.words import words
from dialogue_structure_ros.world.steps import COMPASS
from dialogue_structure_ros.yaml_files import read_mapping


class Tag(Enum):
    MOVE = auto()
    TURN = auto()
    FACE = auto()
    SEND = auto()
    PICTURE = auto()
    STOP = auto()
    CANCEL = auto()
    DIRECTION = auto()
    COMPASS = auto()
    AROUND = auto()
    FAR = auto()
    RETURN = auto()
    NUMBER = auto()
    UNIT = auto()
    VAGUE = auto()
    MORE = auto()
    AGAIN = auto()
    EVERY = auto()
    ALWAYS = auto()
    TOWARDS = auto()
    THEN = auto()
    PAUSE = auto()
    REPAIR = auto()
    YES = auto()
    NOT = auto()
    DOUBT = auto()
    REQUEST = auto()
    FILLER = auto()
    QUERY = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Token:
    tag: Tag
    value: str
    text: str
    unit: str | None = None


def _expansions(phrase: str) -> set[tuple[str, ...]]:
    choices = [part.split("|") for part in re.split(r"[()]", phrase)]
    return {tuple("".join(chosen).split()) for chosen in product(*choices)}


def _lexicon() -> dict[tuple[str, ...], tuple[Tag, str]]:
    meanings: dict[tuple[str, ...], tuple[Tag, str]] = {(",",): (Tag.PAUSE, "")}
    for key, phrases in read_mapping(Path(__file__).with_name("phrases.yaml")).items():
        for point in COMPASS if "{point}" in key else [""]:
            tag, _, value = key.replace("{point}", point).partition(" ")
            for phrase in phrases.replace("{point}", point).split(","):
                meanings |= dict.fromkeys(_expansions(phrase), (Tag[tag], value))
    return meanings


_LEXICON = _lexicon()
_PREFIXES = {phrase[:length] for phrase in _LEXICON for length in range(1, len(phrase) + 1)}
_KNOWN_WORDS = frozenset(word for phrase in _LEXICON for word in phrase)
_ALSO_THINGS = ("yard", "meter", "metre", "foot")
_NUMBER = re.compile(r"\d*\.?\d+", re.ASCII)


def tokens(text: str) -> list[Token]:
    """At each word, the longest phrase that starts there."""
    said = tuple(words(text, _KNOWN_WORDS))
    found: list[Token] = []
    start = 0
    while start < len(said):
        word, end, probe = said[start], start + 1, start + 1
        meaning = (Tag.NUMBER if _NUMBER.fullmatch(word) else Tag.UNKNOWN, word)
        while probe <= len(said) and said[start:probe] in _PREFIXES:
            if said[start:probe] in _LEXICON:
                meaning, end = _LEXICON[said[start:probe]], probe
            probe += 1
        if word in _ALSO_THINGS and _follows_the(said[max(start - 3, 0) : start]):
            meaning = (Tag.UNKNOWN, word)
        token = Token(*meaning, " ".join(said[start:end]))
        if token.tag is Tag.UNKNOWN and found and word.isalpha():
            found[-1:] = _before_a_noun(found[-1])
        _append(found, token)
        start = end
    return found


def _follows_the(before: tuple[str, ...]) -> bool:
    """As in "the yard" and "the gas meter", but not in "the next 1 meter"."""
    return "the" in before and not any(map(_NUMBER.fullmatch, before))


def _before_a_noun(token: Token) -> list[Token]:
    """ "To the south" is a direction, but "to the south hall" leads to a place."""
    first, _, rest = token.text.partition(" ")
    if token.tag in (Tag.DIRECTION, Tag.COMPASS) and first in ("to", "toward", "towards"):
        return [Token(Tag.TOWARDS, "to", first), Token(token.tag, token.value, rest)]
    return [token]


def _append(found: list[Token], token: Token) -> None:
    """A unit joins its number, even across a word or two, as in "two more feet"."""
    if token.tag is Tag.UNIT:
        for at in range(len(found) - 1, max(len(found) - 4, -1), -1):
            earlier = found[at]
            if earlier.tag is Tag.NUMBER and earlier.unit is None:
                found[at] = Token(
                    Tag.NUMBER, earlier.value, f"{earlier.text} {token.text}", token.value
                )
                return
            if earlier.tag not in (Tag.MORE, Tag.FILLER, Tag.PAUSE):
                break
    found.append(token)
