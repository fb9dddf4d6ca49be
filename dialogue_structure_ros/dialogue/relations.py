"""SCOUT's relation scheme (Traum et al., LREC 2018): fine labels and their families."""

RELATIONS = (
    """
    3feedback ack ack-cant ack-doing ack-doing-partial ack-doing-prep ack-done ack-done-partial
    ack-try ack-understand ack-unsure ack-wilco ack-wilco-partial ack-wilco-prep answer clar-done
    clar-repair clar-repeat comment continue correction-cancel correction-update link-next
    missing-info nack nar offer-accept offer-reject other processing reciprocal req-clar req-done
    req-repeat summarization translation-l translation-l-partial
""".split()
    + [
        f"translation-r-{kind}{part}"
        for kind in ("contextual", "default", "direct", "history", "landmark", "situated")
        for part in ("", "-partial")
    ]
)
_FAMILY_PREFIXES = {
    "acknowledgment": ("ack",),
    "clarification": ("clar", "req-", "missing-info", "nack"),
    "question-response": ("answer", "nar", "offer"),
    "other-response": ("3feedback", "reciprocal", "other"),
    "translation-r": ("translation-r",),
    "translation-l": ("translation-l",),
    "correction": ("correction",),
}


def fine(relation: str | None) -> str | None:
    """Drop the `-error` suffix, which marks a wizard's slip and not a kind of link."""
    return relation and relation.removesuffix("-error")


def family(relation: str | None) -> str | None:
    """The relation's family. A label from another scheme is a family of its own."""
    for name, prefixes in _FAMILY_PREFIXES.items():
        if relation and relation.startswith(prefixes):
            return name
    return fine(relation)
