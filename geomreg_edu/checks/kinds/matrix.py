"""A matrix with one right value."""

from geomreg_edu.checks.judging.entrywise_part import EntrywisePart


class Matrix(EntrywisePart):
    """A matrix. Feedback points at a wrong entry or shape."""

    dimensions = (1, 2)
