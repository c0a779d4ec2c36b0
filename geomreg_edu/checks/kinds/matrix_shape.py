"""The shape of a matrix."""

from typing import Unpack

from geomreg_edu.checks.answers.answer_form import NumbersForm
from geomreg_edu.checks.answers.rounding import RoundedArray
from geomreg_edu.checks.authoring.formatting import entries, floats
from geomreg_edu.checks.judging.closeness import Closeness
from geomreg_edu.checks.judging.entrywise_part import EntrywisePart
from geomreg_edu.checks.judging.part import PartOptions
from geomreg_edu.checks.judging.verdict import Verdict


class Shape(EntrywisePart):
    """The numbers of rows and columns of a matrix, typed as 4x3, 4 × 3 or (4, 3)."""

    dimensions = (1,)

    def __init__(
        self, key: tuple[int, int], prompt: str = "", **options: Unpack[PartOptions]
    ) -> None:
        super().__init__(key, prompt, exact=True, **options)

    def describe(self) -> NumbersForm:
        form = super().describe()
        form["help"] = "Give the rows, then the columns, like 5x7."
        form["placeholder"] = "rows x columns"
        form["by"] = True
        return form

    @property
    def shown_key(self) -> str:
        rows, columns = entries(self.key)
        return rf"${rows} \times {columns}$"

    def judge(self, given: RoundedArray, key: object) -> Verdict:
        wanted = floats(key)
        if self.worst_closeness(given, wanted) == Closeness.RIGHT:
            return Verdict(1)
        if self.equals(given, wanted[::-1]):
            return Verdict(0, "Rows come first, then columns.", "transposed")
        return Verdict(0, "Count the rows, then the columns.")
