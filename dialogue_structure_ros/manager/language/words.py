"""Spoken or typed text as a plain list of words, with every number in digits."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from text_to_num import alpha2digit

from dialogue_structure_ros.dialogue.marks import without_marks

_HESITATION = re.compile(r"\b(?:u+h+m*|u+m+|e+r+m*|a+h+|h+m+|mm+m|eh|([fnsl])\1+)\b|^mm\b")
_NUMBER = r"\d{0,9}\.?\d{1,9}"
_WORD = re.compile(rf"(?<![\w.])-{_NUMBER}|{_NUMBER}|[^\W\d_]+(?:'[^\W\d_]+)?|\S")
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "3rd": 1 / 3, "4th": 0.25, "third": 1 / 3}
_FRACTION = "(half|quarter|3rd|4th|third)s?"
_UNIT = r"(foot|feet|meters?|metres?|yards?|inch(?:es)?|turns?)"
_OFTEN_MISTYPED = ("picture", "degrees", "forward")
_CUT_SHORT = (*_OFTEN_MISTYPED, "photo")

_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[\u2018\u2019]", "'"),
        (r"\.{2,}|\u2026|\s-+\s|[\u2013\u2014]", " , "),
        (r"(?<=[^\W\d_])-(?=[^\W\d_])|(?<=\d)-(?=[^\W\d_])", " "),
        (r"(?<=\d),(?=\d{1,2}\b)", "."),
        (r"(?<=\d),(?=\d)", "#"),  # 1,500 could be either; the stray mark makes it a question
        (r"(?<=\d)\s*[\u00b0\u00ba]|(?<=\d)o\b(?!')", " degrees"),
        (r"(?<=\d)'", " feet "),
        (r"(?<=\d) ?in\b(?=\s*(?:$|[,.]|and\b|then\b|forward|back))", " inches"),
        (r'(?<=\d)"', " inches "),
        (r"\b(ft|deg|cm)\.(?= [a-z])", r"\1"),
        (r"\bo'? ?clock\b", "oclock"),
        (r"\ba (?=(?:hundred|thousand)\b)", "one "),
        (r"\b(north|south)[ ,]+(east|west)\b", r"\1\2"),
        (r"\b(?<!oh )(one|two|three) (?:oh|o) five\b", r"\1 hundred five"),
        # Angles are often said without the "hundred": one eighty, three sixty.
        (
            r"(?<!point )\b(one|two|three) (?=(?:ten|fifteen|(?:twen|thir|for|fif|six|seven|eigh"
            r"|nine)ty)"
            r"\b(?! (?:\w+ )?(?:feet|foot|inch|meter|metre|centim|yard)))",
            r"\1 hundred ",
        ),
    )
]
_SUMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            rf"(?<![\d.])(?:(\d{{1,9}}) )?\bpoint (\d+)(?: (\d))?(?= {_UNIT})",
            lambda m: f"{m[1] or 0}.{m[2]}{m[3] or ''}",
        ),
        (
            r"(?<![\d.])(?:(\d{1,4}) (?:and )?)?([1-7])[/\u2044]([2-8])\b",
            lambda m: f"{int(m[1] or 0) + int(m[2]) / int(m[3]):.3f}",
        ),
        (
            rf"\b(an?|\d{{1,9}}) (?:{_UNIT} )?and (an?|[1-3]) {_FRACTION}\b",
            lambda m: f"{_count(m[1]) + _count(m[3]) * _FRACTIONS[m[4]]:.3f} {m[2] or ''}",
        ),
        (
            rf"\b(?:(an?|[1-3]) )?{_FRACTION} (?:of )?(?:an? )?(?={_UNIT}|circle|rotation)",
            lambda m: f"a {_count(m[1]) * _FRACTIONS[m[2]]:.5f} ",
        ),
        (
            r"(?:1 )?\b(?:full|complete|whole) (?:turn|circle|rotation|revolution)\b",
            lambda _: "1 turns",
        ),
        (r"(?<=\.\d{5}) (?:turn|rotation)\b", lambda _: " turns"),
        (r"\ba couple(?: of)?\b|\bcouple of\b", lambda _: "2"),
        (r"\ba dozen\b", lambda _: "12"),
        (r"\ban? (?=foot|meter|metre|yard|inch|centimet|degree)", lambda _: "1 "),
        (r"\banother (?=foot|meter|metre|yard|inch|centimet|degree)", lambda _: "another 1 "),
    )
]


def _count(word: str | None) -> int:
    return int(word) if word and word.isdigit() else 1


@lru_cache(maxsize=16)
def plain(text: str) -> str:
    """Lower case, without marks, hesitations or the broken words that a transcriber flagged."""
    text = re.sub(r"(?<![\w'])[\w']+ ?<disfl>|\[(?:noise|laughter)\]", " ", text)
    text = re.sub(r"(?<=\d)(?=[\u00bc-\u00be\u2150-\u215e])", " ", without_marks(text))
    return " ".join(_HESITATION.sub(" ", unicodedata.normalize("NFKC", text).lower()).split())


def words(text: str, known: frozenset[str]) -> list[str]:
    """Words outside `known` are mended where they are plainly a stammer or a slip of the keys."""
    text = plain(text)
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    text = alpha2digit(_without_stammers(text.split(), known), "en", 0.0)
    for pattern, sum_ in _SUMS:
        text = pattern.sub(sum_, text)
    text = re.sub(r"\b(\d+)(?:st|nd|rd|th)\b", lambda m: _ordinal(m[1]), text)
    return [word if word in known else _mended(word) for word in _WORD.findall(text)]


def _ordinal(digits: str) -> str:
    names = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth"}
    return names.get(digits, "umpteenth")


def _without_stammers(spoken: list[str], known: frozenset[str]) -> str:
    """Drop the `t` of `t twenty` and of `t and take`, and the extra letters of `ffforty`."""
    spoken = [re.sub(r"^([a-z])\1\1+", r"\1", word) for word in spoken]
    kept = [
        word
        for at, word in enumerate(spoken)
        if word in known
        or not (word.isalpha() and len(word) < 5)
        or not any(later != word and later.startswith(word) for later in spoken[at + 1 : at + 3])
        or alpha2digit(word, "en", 0.0) != word
    ]
    return " ".join(kept)


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    if not 4 <= len(word) <= 10 or not word.isalpha():
        return word
    whole = [full for full in _CUT_SHORT if full.startswith(word)]
    return (whole or get_close_matches(word, _OFTEN_MISTYPED, 1, 0.85) or [word])[0]
