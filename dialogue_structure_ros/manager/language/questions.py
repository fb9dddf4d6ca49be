"""The commander's questions, and remarks that call for an answer but no action."""

import re
from dataclasses import dataclass
from typing import Literal

Topic = Literal[
    "place", "heading", "view", "distance", "search", "abilities", "progress", "speed", "ready"
]

_LEAD_IN = (
    r"(?:(?:ok|okay|alright|so|and|now|well|hey|robot|please|(?:can|could) you|tell me"
    r"|do you know)\W+){0,6}"
)
_PATTERNS: dict[Topic, str] = {
    "place": r"where (?:are (?:you|we)|you are|we are|am i)|(?:what|which) room|what(?:'s| is) your"
    r" (?:location|position)",
    "heading": r"(?:which|what) (?:way|direction)|what(?:'s| is) your (?:heading|direction|bearing)"
    r"|are you facing",
    "view": r"what (?:else )?(?:(?:do|can) )?you see|what(?:'s| is) (?:that|this|in front|ahead"
    r"|around"
    r"|there|here|in here|nearby)|what are you (?:seeing|looking at)|describe\b|is (?:that|this)"
    r" an?\b|what (?:kind|type|colou?r)|do you see"
    r" anything",
    "distance": r"(?:how (?:far|close)(?: away)?(?: (?:is|are)(?: it| you)?)?(?: to| from)?"
    r"|where(?:'s| is| are)|what(?:'s| is) the distance(?: to)?)\b(?P<about>.*)",
    "search": r"(?:(?:(?:do|did) you |you )?see|have (?:you|we) (?:seen|found)|(?:is|are) there"
    r"|how many|number of|(?:(?:can|could) you )?(?:see|find|locate|look for|search"
    r" for))\b(?P<about>.*)",
    "abilities": r"what (?:can|should) (?:you do|i say)|what you can do|help\b|what are your"
    r" (?:capabilities|abilities|commands)|what (?:commands|orders)",
    "progress": r"are you (?:done|finished|moving|busy)|what are you doing|status\b",
    "speed": r"(?:go |move )?(?:slow down|speed up|slower|faster)\W*(?:robot|please)?\W*$",
    "ready": r"calibrate\W*$|are you (?:ready|there)|(?:do you )?hear me|(?:hello|hi)(?:"
    r" robot)?\W*$"
    r"|(?:i am|i'm|im) ready(?:\W*are you(?: ready)?)?\W*$",
}
_COMPILED = {topic: re.compile(f"{_LEAD_IN}(?:{pattern})") for topic, pattern in _PATTERNS.items()}


@dataclass(frozen=True)
class Question:
    topic: Topic
    about: str = ""


def question(plain_text: str) -> Question | None:
    for topic, pattern in _COMPILED.items():
        if found := pattern.match(plain_text):
            return Question(topic, found.groupdict().get("about", ""))
    return None
