"""What a speech recogniser tends to write for the words of an order.

These are the kinds seen in the training trials of SCOUT's experiment 4. A reading that rests on
one is only ever offered for confirmation.
"""

import re

_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty)"
_SIDE = r"(?:left|right)"
_POINT = r"(?:the )?(?:north|south|east|west)"
_HEARD_FOR = [
    (re.compile(rf"\b(?:{heard})\b"), meant)
    for heard, meant in (
        (
            r"(?:don't|done?|dawn|john|turn) (?:let+s?|laptop|lap|last|life|lock)|dunlap|gauntlet",
            "turn left",
        ),
        (r"(?:done?|dawn|john|gun|turn) (?:w?rights?|bright)|d[uo]w?nri(?:te|ght)", "turn right"),
        (r"(?:last|life|lap|lock|lamp)(?= .*degrees)", "left"),
        (r"ford|sword|flower|four word|fort", "forward"),
        (rf"(?:\w+ )?(?:for|over)(?= {_NUMBER} ?(?:feet|foot|ft)\b)", "forward"),
        (r"^(?:\w+|can you)(?= forward\b)", "move"),
        (rf"^\w+(?= {_SIDE} {_NUMBER}\b)", "turn"),
        (rf"^(?:\w*ace|bass|base|bay|faced|facing)(?= {_POINT})", "face"),
        (
            r"^(?:blues?|news?|route|moving|going|went|pass|fast|moved)(?= (?:to|towards?|into"
            r"|through)\b)",
            "move",
        ),
        (r"^(?:moving|going)", "move"),
        (r"^turning", "turn"),
        (r"^looking", "look"),
        (r"tempe|tennessee", "10 feet"),
        (r"forfeit", "4 feet"),
        (r"feisty|fighting|by (?:sea|fee|50)", "5 feet"),
        (rf"({_NUMBER}) ?(?:c|g|t|k|tv|theme|feed|fee|scene|p\.m)", r"\1 feet"),
        (r"(?<=ward )(\d)50|(?<=up )(\d)50", r"\1\2 feet"),
        (r"(?:to|too)(?= (?:feet|foot|meters)\b)", "2"),
        (r"(?:for|or)(?= (?:feet|foot|meters)\b)", "4"),
        (r"(?:my|by|fly)(?= feet\b)", "5"),
        (r"in(?= (?:degrees|feet)\b)", "10"),
        (r"agrees|the grease|decrees", "degrees"),
        (
            r"^(?:show ?(?:review|you|here|butte)|shoreview|showed you|san damage|\w+ (?:image"
            r"|picture))$",
            "send image",
        ),
    )
]


def reheard(plain_text: str) -> str:
    for heard, meant in _HEARD_FOR:
        plain_text = heard.sub(meant, plain_text)
    return plain_text
