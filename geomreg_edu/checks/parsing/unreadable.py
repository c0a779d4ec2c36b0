"""The error for an answer that cannot be read, which is never the same as a wrong answer."""

_CONTEXT = 30


class Unreadable(ValueError):
    """A question for the learner, in plain text, and the place in their text that raised it."""

    def __init__(self, question: str, text: str = "", position: int = 0) -> None:
        super().__init__(question)
        self.question = question
        self.text = text
        self.position = position

    @property
    def caret(self) -> str:
        """Two lines: the text around the place, and a caret under it. Empty if there is no text."""
        if not self.text:
            return ""
        start = max(0, self.position - _CONTEXT)
        end = self.position + _CONTEXT
        before = ("…" if start else "") + self.text[start : self.position]
        after = self.text[self.position : end] + ("…" if end < len(self.text) else "")
        line = "".join(c if c.isprintable() else " " for c in before + after)
        return f"{line}\n{' ' * len(before)}^"
