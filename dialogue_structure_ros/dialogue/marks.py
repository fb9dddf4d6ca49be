"""Transcribers' marks, such as `<pause .4>` and `<X: an aside>`, which live text lacks."""

import re

MARK = re.compile(r"<(?:(?P<aside>\w{1,3}):(?P<words>[^<>]*)|(?P<kind>[a-zA-Z]+)[^<>]*)>")


def without_marks(text: str) -> str:
    """The words as a listener would have heard them: an aside keeps its words."""
    return " ".join(MARK.sub(lambda mark: f" {mark['words'] or ''} ", text).split())
