"""Numbers and students' text, as they stand in notes, tables and pages."""

# Marks that differ by less are the same: a spreadsheet may round them to two places.
SAME_MARK = 0.00501


def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else f"{round(value, places) + 0.0:.12g}"


def quoted(text: object, most: int = 80) -> str:
    """A student's text, short and on one line."""
    line = " ".join(str(text)[: 10 * most].split())
    line = "".join(filter(str.isprintable, line))
    return '"{}{}"'.format(line[:most], "..." * (len(line) > most))


def listed(names: list[str], most: int = 3) -> str:
    """The first few of some ids or files."""
    more = " and others" if len(names) > most else ""
    return ", ".join(quoted(name, 200) for name in names[:most]) + more
