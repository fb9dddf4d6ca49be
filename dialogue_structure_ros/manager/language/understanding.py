"""What one utterance of the commander's means, before the dialogue so far is considered."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from dialogue_structure_ros.manager.language.clause import IDLE, MOTION_VERBS, VERBS, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag, Token, tokens
from dialogue_structure_ros.manager.language.mishearings import reheard
from dialogue_structure_ros.manager.language.questions import Question, question
from dialogue_structure_ros.manager.language.segmenting import UNSURE, clauses
from dialogue_structure_ros.manager.language.words import plain

_NO_MORE_PICTURES = re.compile(
    r"\b(?:(?:stop|quit|cancel) (?:taking|sending|the|with the)|no more|no longer (?:take|send)"
    r"|(?:don't|dont|do not|no need to) (?:keep )?(?:take|send|taking|sending))"
    r" (?:\w+ ){0,3}?(?:pictures|photos|images|pics|(?:picture|photo|image)"
    r"(?= (?:after|every|each|any)))\b[^,.;]{0,40}?(?=$|[,.;]| and | then )"
    r"|\bcancel (?:the|my) standing orders?"
)
_NOT_A_STOP_AFTER = re.compile(r"(?:\b(?:don't|dont|do not|never|no need to))$")
_STOP_TAIL = frozenset(
    "moving turning going driving it that there here moment second minute".split()
)


@dataclass(frozen=True)
class Meaning:
    clauses: tuple[Clause, ...] = ()
    stop: bool = False
    cancel: bool = False
    question: Question | None = None
    yes: bool = False
    no: bool = False
    corrects: bool = False
    continues: bool = False
    ends_standing_order: bool = False


@lru_cache(maxsize=16)
def understand(text: str) -> Meaning:
    heard = plain(text)
    if re.fullmatch(r"(?:(?:ok|okay|yes|please)\W+)?(?:go ahead|do it)(?: please)?\W*", heard):
        return Meaning(yes=True)
    rest, ends_standing_order = _NO_MORE_PICTURES.subn(" , ", heard)
    said = tokens(rest if ends_standing_order else text)
    halts = [at for at in range(len(said)) if _halts(said, at)]
    if halts:
        stop = any(said[at].tag is Tag.STOP for at in halts)
        then = _after_halt(said[: halts[0]], said[halts[-1] + 1 :])
        return Meaning(then, stop, cancel=not stop, ends_standing_order=bool(ends_standing_order))
    if asked := question(heard):
        return Meaning(question=asked)
    opening = Clause(tuple(said[: _first_content(said)]))
    return Meaning(
        clauses=_best_reading(rest, said),
        yes="yes" in opening.values(Tag.YES) and not opening.has(Tag.REPAIR, Tag.QUERY),
        no="no" in opening.values(Tag.REPAIR),
        corrects=opening.has(Tag.REPAIR) or (said[-1:] != [] and said[-1].tag is Tag.REPAIR),
        continues=opening.has(Tag.THEN),
        ends_standing_order=bool(ends_standing_order),
    )


def _best_reading(heard: str, said: list[Token]) -> tuple[Clause, ...]:
    """As it was heard or, where that makes no sense, as it may have been said."""
    found = _with_query(clauses(said), said)
    if _has_strange_words(found) and (mended := reheard(heard)) != heard:
        guess = clauses(tokens(mended))
        if guess and not _has_strange_words(guess):
            return (guess[0] + UNSURE, *guess[1:])
    return found


def _has_strange_words(found: Sequence[Clause]) -> bool:
    return any(
        (clause.has(Tag.UNKNOWN, Tag.UNIT) and not (clause.verb and clause.names_a_place))
        or (clause.verb is Tag.SEND and not clause.is_picture)
        for clause in found
        if not (clause.is_picture and clause.verb)
    )


def _first_content(said: list[Token]) -> int:
    lead_in = (*IDLE, Tag.PAUSE, Tag.THEN, Tag.REPAIR)
    return next((at for at, token in enumerate(said) if token.tag not in lead_in), len(said))


def _halts(said: list[Token], at: int) -> bool:
    """When in doubt it does: a needless stop costs little."""
    if said[at].tag not in (Tag.STOP, Tag.CANCEL):
        return False
    before = [token for token in said[max(0, at - 6) : at] if token.tag not in IDLE]
    if _NOT_A_STOP_AFTER.search(" ".join(token.text for token in before)):
        return False
    ends_an_order = before[-1:] != [] and before[-1].tag is Tag.THEN and said[at].tag is Tag.STOP
    return not (ends_an_order and any(token.tag in MOTION_VERBS for token in said[:at]))


def _after_halt(before: list[Token], after: list[Token]) -> tuple[Clause, ...]:
    """The new order in "stop and turn around". Whatever came before the stop is void."""
    ends = (*VERBS, Tag.THEN, Tag.PAUSE, Tag.REPAIR)
    start = next((at for at, token in enumerate(after) if token.tag in ends), len(after))
    then = clauses(after[start:])
    if not any(clause.verb or clause.is_picture for clause in then):
        return ()
    aside = Clause((*before, *after[:start]))
    if aside.has(Tag.NOT, Tag.DOUBT):
        return ()
    if {token.text for token in aside.tagged(Tag.UNKNOWN, Tag.NUMBER)} - _STOP_TAIL:
        then[0] += UNSURE
    return _with_query(then, after)


def _with_query(found: list[Clause], said: list[Token]) -> tuple[Clause, ...]:
    """ "Turn around?" asks where "can you turn around?" orders, and "turn around, no" retracts."""
    whole = Clause(tuple(said))
    last = whole.without(*IDLE, Tag.PAUSE).tokens[-1:]
    retracts = any(token.tag is Tag.REPAIR and token.text != "instead" for token in last)
    if found and (retracts or (whole.has(Tag.QUERY) and not whole.has(Tag.REQUEST))):
        found[-1] += UNSURE
    return tuple(found)
