"""Scores as they are compared, and as they stand in notes, tables and pages."""

# Marks that differ by less are the same: a spreadsheet may round them to two places.
SAME_MARK = 0.00501


def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else f"{round(value, places) + 0.0:.12g}"


def scaled(scores: dict[str, float | None], by: dict[str, float]) -> dict[str, float | None]:
    """The score for each exercise in `by`, times its factor there."""
    return {
        id: None if (score := scores.get(id)) is None else score * factor
        for id, factor in by.items()
    }
