"""Matching new rows with the columns that a model was fitted to."""

from geomreg_edu.geometry.validation import arrays, frames
from geomreg_edu.geometry.validation.matrices import DesignMatrix
from geomreg_edu.text import listed, quoted


def new_rows(X: object, names: list[str], *, is_named: bool) -> DesignMatrix:
    """Finite rows for a model whose columns are `names`, matched by name wherever X has labels.

    Without `is_named` the names are only the stand-ins x1, x2, ... Labels that do not hold all of
    those have nothing to be matched with, and their order is taken.
    """
    if isinstance(X, DesignMatrix) and X.names == (names if is_named else None):
        return X.finite()
    labels = _predictor_labels(X, names)
    if labels is not None and labels != names and (is_named or set(names) <= set(labels)):
        X = _selected(X, [_position(name, labels, names) for name in names])

    values, roundoff = arrays.numbers(X, "X")
    if values.ndim == 1:
        values = values[:, None] if len(names) == 1 else values[None, :]
    width = values.shape[1]
    if width != len(names):
        raise ValueError(
            f"The model was fitted to {len(names)} columns, not {width}. Give {len(names)}."
        )
    return DesignMatrix(values, names if is_named else None, roundoff).finite()


def _predictor_labels(X: object, names: list[str]) -> list[str] | None:
    """What X calls its predictors. A Series is a row, or the column of a lone predictor."""
    if frames.is_frame(X):
        return frames.column_names(X)
    if isinstance(X, list | tuple) and any(map(frames.is_pandas, X)):
        raise ValueError("X is a list of Series. Make it a table first, with pd.DataFrame(X).")

    own_name = frames.column_names(X) if len(names) == 1 else None
    index = frames.row_labels(X)
    if index is None or own_name == names:
        return own_name
    labels = [str(label) for label in index]
    if set(names) <= set(labels):
        return labels
    if own_name is not None:
        return own_name
    # Numbers say nothing about a column. In a row, they are labels unless they only count.
    if len(names) == 1:
        return labels if any(isinstance(label, str) for label in index) else None
    return None if list(index) == list(range(len(index))) else labels


def _position(name: str, labels: list[str], names: list[str]) -> int:
    if names.count(name) > 1:
        raise ValueError(
            f"The model has several columns named {quoted(name)}, so X cannot be matched by name. "
            "Pass an array, to match by position."
        )
    if labels.count(name) != 1:
        has = listed([quoted(label) for label in labels])
        raise ValueError(
            f"X needs exactly one column named {quoted(name)}, but has {has}. "
            "Rename them, or pass an array to match by position."
        )
    return labels.index(name)


def _selected(X: object, positions: list[int]) -> object:
    """Some columns of a DataFrame, or some entries of a Series."""
    if frames.is_pandas(X):
        return X.take(positions, axis=X.ndim - 1)
    return X[:, positions] if frames.is_frame(X) else X
