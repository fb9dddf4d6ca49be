"""How sure Whisper is of a word, leaving aside its doubts about how to write it."""

from collections.abc import Iterable

from dialogue_structure_ros.speech.habits import spelling

_WEIGHTLESS = frozenset(", - the a uh um".split())


def certainty(chosen: str, rivals: Iterable[tuple[str, float]]) -> float:
    """`rivals` are the likeliest pieces of text with their chances, the chosen one among them."""
    if _is_weightless(chosen):
        return 1.0
    alike = undecided = 0.0
    for piece, chance in rivals:
        if _is_weightless(piece) or _may_become(piece, chosen) or _may_become(chosen, piece):
            undecided += chance
        elif spelling(piece) == spelling(chosen):
            alike += chance
    return min(1.0, alike / max(1 - undecided, 1e-3))


def _is_weightless(piece: str) -> bool:
    return piece.strip().lower() in _WEIGHTLESS


def _may_become(start: str, whole: str) -> bool:
    """As "north" may become "northwest", and "forty" or "one" may become 45 or 180."""
    part, full = spelling(start), spelling(whole)
    if part == full:
        return False
    if not full.isdecimal():
        return len(part) > 2 and full.startswith(part)
    if start.strip().isdecimal() or not part.isdecimal():
        return False
    return (len(full) == 3 and part == full[0]) or (len(full) == 2 and part == f"{full[0]}0")
