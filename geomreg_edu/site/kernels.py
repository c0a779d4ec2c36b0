"""How the kernels that run a book's pages start and stop. myst-nb passes them no options."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient


class PageKernel(AsyncKernelManager):
    def __init__(self, **options: Any) -> None:
        # Each unencrypted kernel prints a warning.
        super().__init__(transport_encryption="auto", **options)
        # Here pages run side by side, and two kernels that start together may pick the same port.
        name = str(Path(tempfile.gettempdir(), f"gr-{secrets.token_hex(6)}"))
        if os.name == "posix" and len(name.encode()) < 100:  # the longest that a socket can have
            self.transport, self.ip = "ipc", name

    def start_kernel(self, *arguments: Any, **options: Any) -> Any:
        # A built page has no kernel, so this one is told to show figures as plain HTML.
        options["env"] = {**options.get("env", os.environ), "GEOMREG_SITE": "1"}
        return super().start_kernel(*arguments, **options)


@contextmanager
def page_kernels() -> Iterator[None]:
    """Within the block, the notebooks that this process runs are pages of a site."""
    # Asked to exit, ipykernel closes a socket on which its control thread may still be sending,
    # and libzmq then aborts. A kernel that has run its page holds nothing more, so it is killed.
    with patch.multiple(
        NotebookClient, kernel_manager_class=PageKernel, shutdown_kernel="immediate"
    ):
        yield
