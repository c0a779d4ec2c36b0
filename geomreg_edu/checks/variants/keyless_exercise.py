"""A private exercise in a student's hands: it records answers, to be marked elsewhere."""

from collections.abc import Mapping

from geomreg_edu.checks.answers.question import Question
from geomreg_edu.checks.feedback import Feedback
from geomreg_edu.checks.markdown import Markdown
from geomreg_edu.checks.variants.base_exercise import NOT_RELEASED, BaseExercise
from geomreg_edu.checks.variants.public_exercise import PublicExercise


class KeylessExercise(BaseExercise):
    """One variant of an exercise that has only its public half."""

    def __init__(self, public_half: PublicExercise) -> None:
        super().__init__(public_half, withheld=True)

    @property
    def parts(self) -> Mapping[str, Question]:
        return self.questions

    def mark(self, answers: Mapping[str, object]) -> Feedback:
        return self.receipts(answers)

    def solution(self) -> Markdown:
        return NOT_RELEASED
