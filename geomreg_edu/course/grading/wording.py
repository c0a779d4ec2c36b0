"""Numbers and students' text, as they stand in notes, tables and pages."""


def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else f"{round(value, places) + 0.0:.12g}"


def quoted(text: object, most: int = 80) -> str:
    """A student's text, short and on one line."""
    line = " ".join(str(text)[: 10 * most].split())
    line = "".join(filter(str.isprintable, line))
    return '"{}{}"'.format(line[:most], "..." * (len(line) > most))
