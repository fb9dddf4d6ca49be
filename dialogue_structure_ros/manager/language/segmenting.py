"""Divide an utterance into one clause per action, mending fragments, restarts and repairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dialogue_structure_ros.manager.language.clause import IDLE, MOTION_VERBS, VERBS, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag, Token

_BREAKS = (Tag.PAUSE, Tag.THEN, Tag.REPAIR)  # each outranks those before it
_LONGEST_CLAUSE = 30
UNSURE = Clause((Token(Tag.QUERY, "unsure", ""),))
"""Marks a clause whose reading must be confirmed."""


def clauses(tokens: Sequence[Token]) -> list[Clause]:
    found: list[Clause] = []
    for break_, piece in _pieces(tokens):
        if not found:
            found.append(piece)
        elif len(found[-1].tokens) > _LONGEST_CLAUSE:  # or the time would grow with its square
            found.append(piece + UNSURE)
        elif break_ is Tag.REPAIR:
            # Words that were not understood cannot be known to be taken back.
            was_strange = any(
                clause.has(Tag.UNKNOWN, Tag.DOUBT) and not clause.names_a_place for clause in found
            )
            found = corrected(found, piece + UNSURE if was_strange else piece)
        elif _completes_earlier(found, piece):
            found[-2] += piece
        else:
            found[-1:] = _joined(found[-1], piece, break_)
    return found


def _completes_earlier(found: list[Clause], piece: Clause) -> bool:
    """As in "turn 15 degrees, and take a picture, to your right"."""
    if len(found) < 2 or not found[-1].is_picture or found[-2].is_whole or piece.verb:
        return False
    return (found[-2] + piece).is_whole and not piece.has(Tag.UNKNOWN, Tag.PICTURE)


def corrected(earlier: Sequence[Clause], change: Clause) -> list[Clause]:
    """Apply a correction to the latest clause of its kind."""
    result = list(earlier)
    turns = change.is_turn
    either = not change.verb and not change.has_measure
    for at in reversed(range(len(result))):
        clause = result[at]
        if change.is_picture == clause.is_picture and (either or clause.is_turn == turns):
            result[at] = change if change.verb and change.is_whole else clause.amended(change)
            if at < len(result) - 1 and either and not all(c.is_picture for c in result[at + 1 :]):
                result[at] += UNSURE
            return result
    # "Move two feet, sorry, turn left" could replace the move or add to it.
    return [*result[:-1], change + UNSURE if result[-1].is_whole else change]


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[Tag | None, Clause]]:
    """Stretches with at most one verb, each with the strongest break before it."""
    break_: Tag | None = None
    piece = Clause()
    for token in tokens:
        if piece.says_something and (token.tag in _BREAKS or _starts_anew(piece, token)):
            yield break_, _spelled_out(piece)
            break_, piece = None, Clause()
        if token.tag not in _BREAKS:
            piece += Clause((token,))
        elif break_ is None or _BREAKS.index(token.tag) > _BREAKS.index(break_):
            break_ = token.tag
    if piece.says_something:
        yield break_, _spelled_out(piece)


def _spelled_out(piece: Clause) -> Clause:
    """Say what "go in" leaves unsaid, and tell "take a left" from "take a picture"."""
    last = piece.without(*IDLE).tokens[-1]
    if piece.verb is Tag.MOVE and not piece.amounts and last.value in ("into", "through", "out of"):
        return piece + Clause((Token(Tag.UNKNOWN, "", "nearest doorway"),)) + UNSURE
    if piece.has(Tag.PICTURE) or not piece.has(Tag.DIRECTION):
        return piece
    return Clause(tuple(replace(t, tag=Tag.TURN) if t.text == "take" else t for t in piece.tokens))


def _starts_anew(piece: Clause, token: Token) -> bool:
    if token.tag in VERBS:
        return piece.verb is not None or (piece.is_whole and token.text not in ("turn", "rotation"))
    if token.tag is Tag.PICTURE:
        return (piece.verb in MOTION_VERBS or piece.is_whole) and not (
            piece.is_picture or piece.has(Tag.TOWARDS)
        )
    if token.tag is Tag.DIRECTION and not piece.is_picture and not piece.names_a_place:
        return bool(piece.amounts) and piece.has(Tag.DIRECTION)  # "left 90 forward 2 feet"
    return False


def _joined(last: Clause, piece: Clause, break_: Tag | None) -> list[Clause]:
    """What two neighbouring stretches amount to."""
    in_sequence = break_ is Tag.THEN
    if piece.verb is Tag.STOP:  # "and stop", or "and stop at the door"
        end_point = piece.without(Tag.STOP)
        if end_point.names_a_place and not last.is_whole and last.verb is Tag.MOVE:
            return [last + end_point]
        return [last + end_point.without(Tag.TOWARDS)] if end_point.says_something else [last]
    if piece.verb is None and not piece.is_picture:
        stands_alone = piece.is_whole and not piece.names_a_place and last.is_whole
        if piece.has(Tag.AGAIN) or (piece.asks_to_repeat and in_sequence) or stands_alone:
            return [last, piece]
        if in_sequence and piece.amounts and last.is_whole:
            return [last, piece]
        # After a break, more words may describe the place further, or may be about anything.
        is_aside = (
            last.names_a_place
            and piece.has(Tag.UNKNOWN)
            and not piece.has(Tag.TOWARDS, Tag.DIRECTION)
        )
        makes_a_place = (
            not last.has(Tag.TOWARDS)
            and not piece.has(Tag.TOWARDS)
            and (last + piece).names_a_place
        )
        return [last + piece + UNSURE if is_aside or makes_a_place else last + piece]
    if not last.is_whole and _is_false_start(last, piece, in_sequence):
        return [piece]
    if not in_sequence and _are_halves(last, piece, break_):
        return [last + piece]
    if not in_sequence and _is_restatement(last, piece):  # said twice, but perhaps meant once
        return [piece] if piece.is_picture else [piece + UNSURE]
    return [last, piece]


def _is_restatement(last: Clause, piece: Clause) -> bool:
    if last.content == piece.content:
        return True
    ways = [
        clause.values(Tag.DIRECTION) | (clause.values(Tag.MOVE) - {""}) for clause in (last, piece)
    ]
    if last.has(Tag.NOT, Tag.DOUBT, Tag.UNKNOWN, Tag.COMPASS) or piece.has(Tag.MORE, Tag.AGAIN):
        return False
    return bool(last.amounts) and last.amounts == piece.amounts and ways[0] <= ways[1]


def _is_false_start(last: Clause, piece: Clause, in_sequence: bool) -> bool:
    if last.verb is None:
        return False
    if last.content <= piece.content:
        return True
    if last.words[-2:] == ["go", "ahead"] and len(last.content) == 2:
        return True
    faces = piece.verb is Tag.FACE or (piece.verb is Tag.TURN and piece.has(Tag.COMPASS))
    if last.verb is Tag.TURN and faces and not last.amounts:
        return piece.is_whole and not last.has(Tag.NOT, Tag.DOUBT, Tag.UNKNOWN)
    is_bare = len(last.without(Tag.TOWARDS).content) == 1 and not last.tagged(*VERBS)[0].value
    return is_bare and (not in_sequence or last.words[-1] == "go")


def _are_halves(last: Clause, piece: Clause, break_: Tag | None) -> bool:
    if last.verb is None:
        return bool(last.amounts) and not last.is_whole and piece.verb in MOTION_VERBS
    if piece.verb is not last.verb or piece.is_picture:
        return False
    ends_a_phrase = break_ is None and len(piece.content) == 1  # "make a 180 degree turn"
    return (
        ends_a_phrase
        or not (last.is_whole or piece.is_whole)
        or (break_ is None and not last.is_whole and not piece.has(Tag.DIRECTION))
    )
