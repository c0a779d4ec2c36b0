"""The two data sets of the paper. CREDITS.md, beside this file, gives their sources and terms."""

import csv
from dataclasses import dataclass, field, replace
from importlib.resources import files

import numpy as np

from geomreg_edu.text import unknown


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of predictors and a response.

    Attributes
    ----------
    X : ndarray of shape (n, p)
        The predictors in their own units, with no ones column.
    y : ndarray of shape (n,)
        The response.
    names : list of str
        The name of each column of X.
    response : str
        The name of y.
    credit : str
        Whom to cite.
    labels : list of str
        A name for each row, if the data have them.
    """

    X: np.ndarray = field(repr=False)
    y: np.ndarray = field(repr=False)
    names: list[str]
    response: str
    credit: str
    labels: list[str] = field(repr=False)

    def select(self, *names: str) -> "Dataset":
        """The same data with only the named predictors, in the order given."""
        for name in names:
            if name not in self.names:
                raise unknown("predictor", name, self.names)
        columns = [self.names.index(name) for name in names]
        return replace(self, X=self.X[:, columns], names=list(names))


def boston() -> Dataset:
    """Boston Housing: the median home value `medv`, in $1000s, of 506 census tracts in 1970.

    The column `b` builds in an assumption about race and prices. It is kept so that the paper's
    figures can be reproduced; the data are no basis for conclusions about housing.
    """
    credit = "Harrison and Rubinfeld (1978), J. Environ. Econ. Manag. 5, 81-102"
    return _load("boston.csv", "medv", credit)


def auto_mpg() -> Dataset:
    """Auto MPG: the miles per gallon of 392 cars. `origin` is 1 (USA), 2 (Europe) or 3 (Japan)."""
    credit = "Quinlan (1993), UCI Machine Learning Repository, doi:10.24432/C5859H, CC BY 4.0"
    return _load("auto_mpg.csv", "mpg", credit)


def _load(filename: str, response: str, credit: str) -> Dataset:
    text = files("geomreg_edu.data").joinpath(filename).read_text(encoding="utf-8")
    columns = {name: cells for name, *cells in zip(*csv.reader(text.splitlines()), strict=True)}
    labels = columns.pop("name", [])
    y = np.array(columns.pop(response), dtype=float)
    X = np.column_stack([np.array(cells, dtype=float) for cells in columns.values()])
    return Dataset(X, y, list(columns), response, credit, labels)
