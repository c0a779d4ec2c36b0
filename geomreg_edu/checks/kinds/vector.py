"""A vector with one right value."""

from geomreg_edu.checks.judging.entrywise_part import EntrywisePart


class Vector(EntrywisePart):
    """A vector, as a row or a column. Feedback points at a wrong entry or length."""

    dimensions = (1,)
