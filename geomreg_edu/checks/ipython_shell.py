"""The little that checks need from IPython. Outside it, nothing is displayed."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def _shell() -> Any:
    # IPython is never imported here: if it is running, it has been imported already.
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def is_running() -> bool:
    return _shell() is not None


def cell_number() -> int | None:
    """A number that changes with each cell that is run."""
    return len(_shell().history_manager.input_hist_raw) if is_running() else None


def cell_source() -> str:
    """The text of the cell that is running."""
    return _shell().history_manager.input_hist_raw[-1] if is_running() else ""


def named_file() -> Path | None:
    """The running notebook's file, if the front end names it, as VS Code and Jupyter do."""
    name = _shell().user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
    return Path(name).resolve() if name and Path(name).is_file() else None


def profile_folder() -> Path:
    """The user's own folder, in which IPython keeps its history."""
    return Path(_shell().profile_dir.location)


def show(text: str, html: Callable[[], str], name: str = "", update: bool = False) -> None:
    """Add an output to the running cell. Front ends show the HTML, and save the text as well.

    An output that has a `name` can be replaced from any later cell, with `update`.
    """
    if is_running():
        data = {"text/plain": text, "text/html": html()}
        transient = {"display_id": name} if name else None
        _shell().display_pub.publish(data, metadata={}, transient=transient, update=update)


def display(value: object) -> None:
    sys.modules["IPython.display"].display(value)
