"""How the kernels that run a book's pages start and stop. myst-nb passes them no options."""

from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient


def adjust_kernels() -> None:
    # Each unencrypted kernel prints a warning.
    AsyncKernelManager.transport_encryption = "auto"  # type: ignore[assignment]
    # Asked to exit, ipykernel closes a socket on which its control thread may still be sending,
    # and libzmq then aborts. A kernel that has run its page holds nothing more, so it is killed.
    NotebookClient.shutdown_kernel = "immediate"  # type: ignore[assignment]
