"""A number."""

from geomreg_edu.checks.judging.entrywise_part import EntrywisePart


class Number(EntrywisePart):
    """A single number. A `unit` may follow it; with ``unit="%"``, 75% is read as 75."""

    dimensions = (0,)
