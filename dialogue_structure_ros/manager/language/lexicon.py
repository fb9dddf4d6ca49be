"""The phrases that an order may be made of. Any other word keeps the robot still."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from dialogue_structure_ros.manager.language.words import words
from dialogue_structure_ros.world.steps import COMPASS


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


# In a phrase, (a|b) is a choice of words and (a|) an optional one.
_WAY = "(to|toward|towards|on|) (the|your|you|)"
_PHRASES: dict[tuple[Tag, str], str] = {
    (Tag.MOVE, ""): "move, go, proceed, walk, drive, head, travel, roll, scoot, pull, navigate,"
    " run, creep, come, (start|begin) (moving|going|walking|driving), start, get (going|moving)",
    (Tag.MOVE, "forward"): "advance",
    (
        Tag.MOVE,
        "more",
    ): "continue (on|), carry on, (keep|continue) (on|) (moving|going|walking|driving), keep",
    (Tag.MOVE, "back"): "back (up|off|away), backup, reverse, retreat",
    (Tag.MOVE, "to"): "approach, (get|move|go) (closer|close|near|next) to, drive up to, return to",
    (Tag.MOVE, "into"): "enter",
    (Tag.MOVE, "out of"): "leave, exit",
    (Tag.TURN, ""): "turn, rotate, pivot, spin, swivel, swing, veer, (start|begin) turning,"
    " make, do a, rotation",
    (Tag.TURN, "more"): "(keep|continue) (on|) (turning|rotating)",
    (Tag.FACE, ""): "(to|) face, to be facing, look, point, (align|orient) (yourself|),"
    " (so|until) (that|) (you're facing|you are facing|you face)",
    (Tag.SEND, ""): "send, take, taking, sending, give, get, grab, snap, show, capture, shoot",
    (
        Tag.PICTURE,
        "",
    ): "picture, pictures, photo, photos, photograph, photographs, image, images, pic,"
    " pics, snapshot, visual, view, (show me|let me see|can i see) (what you see|what you're seeing"
    "|what you are seeing|what you can see|what's in front of you|what is in front of you|what's"
    " ahead|what you're looking at),"
    " tell me what you see, what do you see",
    (Tag.STOP, ""): "stop, halt, freeze, whoa, woah, abort, brake, hold (on|it|up|still|position),"
    " hang on, (stand|stay|keep) still, stay (put|there|here|where you are), pause, wait, stopp,"
    " sto,"
    " (don't|dont|do not) move (any further|anymore|), (cancel|forget) (everything|all|it all)",
    (Tag.CANCEL, ""): "(cancel|scratch|forget|disregard|ignore|belay|skip) (that|it|this|)"
    " (last|the last|my last|the|) (order|command|instruction|1|), never mind, nevermind",
    (Tag.DIRECTION, "forward"): "forward, forwards, ahead (of you|), straight (ahead|on|), onward,"
    " onwards, in front (of you|), fwd",
    (Tag.DIRECTION, "back"): "back, backward, backwards, in reverse, behind (you|)",
    (Tag.DIRECTION, "left"): f"{_WAY} left (hand|) (side|), leftward, leftwards",
    (Tag.DIRECTION, "right"): f"{_WAY} right (hand|) (side|), rightward, rightwards",
    (
        Tag.DIRECTION,
        "counterclockwise",
    ): "counterclockwise, anticlockwise, (counter|anti) clockwise, ccw",
    (Tag.DIRECTION, "clockwise"): "clockwise, cw",
    (Tag.DIRECTION, "up"): "up",
    (Tag.DIRECTION, "down"): "down",
    **{
        (
            Tag.COMPASS,
            point,
        ): f"(to|toward|towards|going|heading|facing|looking|) (the|your|) (due|) {point},"
        f" {point}(ward|wards)"
        for point in COMPASS
    },
    (Tag.AROUND, "180"): "(halfway|half way|) (around|round), (to|) u turn, about face,"
    " (the|) (opposite|other) (way|direction)",
    (Tag.AROUND, "360"): "all the way (around|round), (in|) a circle",
    (Tag.FAR, ""): "as far (forward|ahead|) as (you can|you can go|possible|you're able),"
    " all the way, (until|till) you (can't|cannot) (go|move|) (forward|any further|further"
    "|anymore|),"
    " (until|till) you (hit|reach|meet|encounter) (something|an obstacle|an obstruction|a wall"
    "|the wall),"
    " to the wall (ahead|in front of you|)",
    (Tag.RETURN, "previous"): "(to|) where you (were|just were|came from|were before),"
    " the way you came, to (your|the) (previous|last) (position|location|spot)",
    (Tag.RETURN, "start"): "(to|) where (you|we) (first|) (started|began),"
    " to (the|your) (start|beginning), to (the|your) (starting|start|original) (point|position"
    "|location)",
    (Tag.UNIT, "feet"): "feet, foot, ft",
    (Tag.UNIT, "inches"): "inches, inch",
    (Tag.UNIT, "yards"): "yards, yard, yd, yds",
    (Tag.UNIT, "meters"): "meters, meter, metres, metre, m",
    (Tag.UNIT, "centimeters"): "centimeters, centimeter, centimetres, centimetre, cm",
    (Tag.UNIT, "millimeters"): "millimeters, millimeter, millimetres, millimetre, mm",
    (Tag.UNIT, "degrees"): "(degrees|degree|deg|degs) (angle|angles|)",
    (Tag.UNIT, "radians"): "radians, radian, rad",
    (Tag.UNIT, "circles"): "turns, circle, circles, revolution, revolutions, rotations",
    (Tag.UNIT, "oclock"): "oclock (position|)",
    (Tag.UNIT, "times"): "times, (more|) time, more times",
    (Tag.VAGUE, ""): "(little|tiny|) bit, little, slightly, slight, (some|few|several), tad, touch,"
    " step, steps, paces, spaces, closer, sharp, hard",
    (Tag.MORE, ""): "another, more, further, farther, additional, extra",
    (
        Tag.AGAIN,
        "",
    ): "(once|) again, once more, repeat (that|it|this|the last order|the last command|),"
    " do (that|it|this|the same|the same thing), same (thing|again)",
    (Tag.AGAIN, "2"): "twice",
    (Tag.EVERY, ""): "(at|after|) (every|each)",
    (Tag.ALWAYS, ""): "always, from now on, automatically, (after|with|at the end of) (every|each)"
    " (move|movement|motion|command|order|instruction|step|action),"
    " (every time|each time|whenever) (after|) you (move|stop|finish)",
    (
        Tag.TOWARDS,
        "to",
    ): "(up|over|) (to|toward|towards), at, facing, (until|till) you (reach|get to|meet)",
    (Tag.TOWARDS, "into"): "into, inside, in to, in",
    (Tag.TOWARDS, "through"): "through, thru",
    (Tag.TOWARDS, "out of"): "out (of|)",
    (Tag.THEN, ""): "and, then, after that, afterwards, followed by, finally, also, &,"
    " (when|once) (you're|you are|that's|that is) done, (when|once) you get there, plus",
    (Tag.PAUSE, ""): ". , ; , : , !",
    (Tag.REPAIR, "no"): "no, nope, nah, negative, no wait, wait no",
    (Tag.REPAIR, ""): "i (mean|meant|said), actually, (i'm|) sorry, excuse me, oops, correction,"
    " make (that|it), (or|) rather, instead, change (that|it) to",
    (Tag.YES, "yes"): "yes, yeah, yep, yup, yea, sure, affirmative, correct, confirm, confirmed,"
    " that's (right|correct), please do, do so, go for it, y, okay, ok, kay, mkay, k, alright,"
    " all right",
    (
        Tag.YES,
        "pleased",
    ): "good (job|work|), well done, great, perfect, fine, mhm, cool, nice, thanks, thank you",
    (
        Tag.NOT,
        "",
    ): "not, don't, dont, never, can't, cannot, won't, shouldn't, didn't, without, avoid,"
    " no (more|need to|longer), quit, instead of, rather than",
    (
        Tag.DOUBT,
        "",
    ): "if, unless, suppose, imagine, what, when, whether, why, how, should, would, did,"
    ' have, has, might, could, before, after, until, till, or, but, said, say, says, means, ",'
    " \u201c,"
    " \u201d, ', later, while, except",
    (Tag.REQUEST, ""): "(can|could|would|will) (you|we), (can|could|may) i (get|have|see),"
    " i (want|need|would like) (you to|to see|), i'd like (you to|to see|), let's, lets, let us,"
    " let me (get|have|see),"
    " go ahead and, try (to|and)",
    (
        Tag.FILLER,
        "",
    ): "robot, please, now, right (now|there|here), just, so, well, oh, hey, hi, hello, a,"
    " an, the, about, approximately, roughly, bout, maybe, current, fully, exactly, like, for (me"
    "|us|), me, us, by, of, directly,"
    " completely, yourself, kindly, first, next, full, on the spot, in place, a distance of,"
    " an angle of",
    (Tag.QUERY, ""): "?",
}


def _expansions(phrase: str) -> set[tuple[str, ...]]:
    choices = [part.split("|") for part in re.split(r"[()]", phrase)]
    return {tuple("".join(chosen).split()) for chosen in product(*choices)}


_LEXICON = {
    expansion: meaning
    for meaning, phrases in _PHRASES.items()
    for phrase in phrases.split(",")
    for expansion in _expansions(phrase)
} | {(",",): (Tag.PAUSE, "")}
_PREFIXES = {phrase[:length] for phrase in _LEXICON for length in range(1, len(phrase) + 1)}
_KNOWN_WORDS = frozenset(word for phrase in _LEXICON for word in phrase)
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
        _append(found, Token(*meaning, " ".join(said[start:end])))
        start = end
    return found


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
