"""The public half of a part: what is asked and how an answer is read, with no key."""

from typing import Any

from geomreg_edu.checks.answers import serialize, trials, typed_maths
from geomreg_edu.checks.answers.typed_maths import Reading
from geomreg_edu.checks.feedback import PartFeedback
from geomreg_edu.checks.markdown import literal
from geomreg_edu.checks.parsing.prefixes import without_symbol
from geomreg_edu.checks.parsing.unreadable import Unreadable

_READERS = {
    "numbers": typed_maths.read_numbers,
    "formula": typed_maths.read_formula,
    "labels": typed_maths.read_labels,
    "outputs": trials.read_outputs,
}


class Question:
    """A part as plain data. It can store an answer and say how it was read, but cannot mark it."""

    def __init__(self, prompt: str, points: float, form: dict[str, Any]) -> None:
        self.prompt, self.points, self.form = prompt, points, form

    def store(self, answer: Any) -> Any:
        """The answer as plain JSON, as a record holds it."""
        if self.form["reads"] == "outputs":
            return trials.store_function(self.form, answer)
        return serialize.store(answer)

    def read(self, answer: Any) -> Reading | PartFeedback:
        """What the answer means; or the feedback, if it is blank or unreadable."""
        answer = self.store(answer)
        if serialize.is_blank(answer):
            if self.form["kind"] == "code":
                return PartFeedback("blank", "No function that returns a value was given.")
            return PartFeedback("blank")
        if isinstance(answer, dict) and "unusable" in answer:
            why = literal(str(answer["unusable"]))
            return PartFeedback("unreadable", f"Is this what you meant to give? {why}")
        if isinstance(answer, str) and self.form["kind"] == "text" and {"=", "≈"} & set(answer):
            answer = without_symbol(answer, self.prompt)
        try:
            return _READERS[self.form["reads"]](self.form, answer)
        except Unreadable as error:
            return unreadable(error)

    def receipt(self, answer: Any) -> PartFeedback:
        """Feedback that says how the answer was read, and nothing of whether it is right."""
        reading = self.read(answer)
        if isinstance(reading, PartFeedback):
            return reading
        return PartFeedback("recorded", read_as=reading.text, read_tex=reading.tex)


def unreadable(error: Unreadable) -> PartFeedback:
    question = "".join(f"\\{c}" if c in "*_\\" else c for c in error.question)
    return PartFeedback("unreadable", question, caret=error.caret)
