"""Whether a model gets a ones column, or has one already."""

import warnings
from typing import NamedTuple

from geomreg_edu.geometry.validation import DesignMatrix
from geomreg_edu.text import folded, quoted

# What people and other libraries call a ones column that they put in on purpose.
USUAL_NAMES = {"intercept", "(intercept)", "const", "constant", "one", "ones"}


class Intercept(NamedTuple):
    """Whether one was asked for; and the position and name of X's own ones column, if any."""

    is_wanted: bool
    column: int | None = None
    name: str | None = None

    @property
    def is_added(self) -> bool:
        """Whether a ones column goes before those of X."""
        return self.is_wanted and self.column is None

    def notes(self) -> list[str]:
        """What to say if a column that is named like a predictor serves as the intercept."""
        if not self.is_wanted or self.name is None or folded(self.name) in USUAL_NAMES:
            return []
        name = quoted(self.name)
        return [f"The column {name} holds only ones, so it is the intercept, not an effect."]

    def warn_if_misnamed(self) -> None:
        """Give those notes as warnings, at the line that called the public function."""
        for note in self.notes():
            warnings.warn(f"{note} Drop it, or name it 'intercept'.", stacklevel=3)


def find_intercept(X: DesignMatrix, is_wanted: bool) -> Intercept:
    """The first column of X that holds only ones serves as the intercept."""
    for j, first in enumerate(X.values[0].tolist()):
        if first == 1 and (X.values[:, j] == 1).all():
            return Intercept(bool(is_wanted), j, X.names[j] if X.names else None)
    return Intercept(bool(is_wanted))
