"""The diagnosis of a user's own data. `model` chooses, `diagnosis` measures, `sections` words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from geomreg_edu.data.reader.options import Options

if TYPE_CHECKING:
    from geomreg_edu.report.diagnosis import Diagnosis

Names = str | int | Iterable[str | int]


def diagnose(
    table: Any,
    response: str | int,
    predictors: Names | None = None,
    *,
    categories: Names = (),
    exclude: Names = (),
    missing: Names = (),
    sheet: str | int | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> "Diagnosis":
    """Fit a table's response, and say which predictors depend on which and how much it matters.

    The result shows as a report in a notebook or a terminal. It needs the `data` extra.

    Parameters
    ----------
    table : path, DataFrame, dict of columns, or data set
        A file may be CSV, TSV, a table laid out with spaces, or a workbook.
    response : str or int
        A column's name, in any letter case. With no header, the columns are named 1, 2, 3, ...
    predictors : list of str, optional
        By default, every other column but an index, names and dates.
    categories, exclude : list of str
        Columns to take as categories though they hold numbers, and columns to leave out.
    missing : list of str
        Further marks of a missing value, such as "-999".
    sheet : str or int, optional
        A workbook's sheet, by name or counted from 1.
    header : int, optional
        The row that holds the names, counted from 1; 0 if there is none.
    separator, decimal, encoding : str, optional
        For a file whose contents do not settle them. An error says when one is needed.
    """
    try:
        from geomreg_edu.data.reader.read import read_table
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "`diagnose` needs the `data` extra. "
            'In a copy of the project, run: pip install ".[data]"',
            name=error.name,
        ) from None
    from geomreg_edu.report.diagnosis import Diagnosis
    from geomreg_edu.report.modelling.model import build_model

    options = Options(sheet, header, separator, decimal, encoding, _texts(missing), str(response))
    found = read_table(table, options)
    chosen = None if predictors is None else _texts(predictors)
    return Diagnosis(build_model(found, str(response), chosen, _texts(categories), _texts(exclude)))


def _texts(names: Names) -> list[str]:
    is_many = isinstance(names, Iterable) and not isinstance(names, str)
    return [str(name) for name in (names if is_many else [names])]  # type: ignore[union-attr]
