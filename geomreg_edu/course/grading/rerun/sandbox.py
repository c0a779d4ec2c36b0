"""One fresh bubblewrap process that runs a notebook's cells, one at a time."""

import json
import os
import secrets
import shutil
import site
import socket
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import geomreg_edu
from geomreg_edu import content
from geomreg_edu.course.grading.rerun import sandbox_remedies

MAX_OUTPUT = 20_000_000
START_SECONDS = 60
LIMITS = {"AS": 1_500_000_000, "NPROC": 8, "FSIZE": 50_000_000, "NOFILE": 64, "CORE": 0}
SCRATCH_BYTES = 100_000_000
ENVIRONMENT = {
    "HOME": "/scratch",
    "TMPDIR": "/scratch",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_SYSTEM = ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/etc/ld.so.cache"]


class Stopped(Exception):
    """The process ended, or had to be. The message finishes the sentence "The cell ..."."""


@dataclass
class Process:
    channel: socket.socket
    received: int = 0

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """The reply comes from a student's code, so it is only ever JSON of a bounded size."""
        deadline, reply = time.monotonic() + seconds, bytearray()
        try:
            self.channel.settimeout(seconds)
            self.channel.sendall(json.dumps(request).encode() + b"\n")
            while not reply.endswith(b"\n"):
                self.channel.settimeout(max(deadline - time.monotonic(), 1e-3))
                reply += (piece := self.channel.recv(1 << 16))
                if not piece:
                    raise Stopped("ended the process")
                self.received += len(piece)
                if self.received > MAX_OUTPUT:
                    raise Stopped("gave too much output")
                if time.monotonic() > deadline + 1:
                    raise TimeoutError
            return dict(json.loads(reply))
        except TimeoutError:
            raise Stopped(f"ran for over {seconds:g} seconds") from None
        except (OSError, ValueError, TypeError, RecursionError):
            raise Stopped("ended the process") from None


class Sandbox:
    """It sees Python, its packages and the book's exercises, read-only, and nothing in `hidden`."""

    def __init__(self, hidden: Sequence[Path] = ()) -> None:
        self.hidden = [path.resolve() for path in hidden]
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_closed = False

    def close(self) -> None:
        """End every process, and start no more."""
        self._is_closed = True
        for child in list(self._running):
            child.kill()

    def problem(self) -> str:
        """What is lacking for a sandbox to work here; nothing, if a trial process starts."""
        if sys.platform != "linux":
            return "running a notebook needs Linux with bubblewrap"
        if not shutil.which("bwrap"):
            return sandbox_remedies.for_missing()
        trial = subprocess.run(self._command(), input=b"", capture_output=True, check=False)
        if trial.returncode == 0:
            return ""
        said = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        return sandbox_remedies.for_failure(said)

    @contextmanager
    def process(self) -> Iterator[Process]:
        if self._is_closed:
            raise Stopped("was interrupted")
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                nowhere = subprocess.DEVNULL
                child = subprocess.Popen(
                    self._command(), stdin=theirs.fileno(), stdout=nowhere, stderr=nowhere
                )
            self._running.add(child)
            try:
                yield Process(ours)
                ours.close()  # The runner then ends by itself, and its time is accounted for.
                child.wait(1)
            except subprocess.TimeoutExpired:
                pass
            finally:
                child.kill()
                child.wait()
                self._running.discard(child)

    def _command(self) -> list[str]:
        python = Path(sys.executable).resolve()
        known = {*site.getsitepackages(), site.getusersitepackages()}
        packages = [p for p in sys.path if p in known or p.endswith("-packages")]
        libraries = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *packages]
        # Where the library looks for them, whether it is installed or in a checkout.
        package = Path(geomreg_edu.__file__).resolve().parent
        shown = {path: path for path in [*_SYSTEM, str(python), *libraries]}
        for path in (package, content.EXERCISES):
            shown[str(path)] = f"/library/{path.relative_to(package.parent)}"

        command = ["bwrap", "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL"]
        command += ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"]
        # Root is exempt from the cap on processes, so the runner becomes a user of its own.
        user = 60_000 + secrets.randbelow(5_000) if os.getuid() == 0 else None
        if user:
            command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            command += ["--unshare-user", "--disable-userns"]
        for folder in sorted(
            {parent for place in shown.values() for parent in Path(place).parents}
        ):
            command += ["--dir", str(folder)]
        for source, place in sorted(shown.items(), key=lambda pair: pair[1]):
            command += ["--ro-bind-try", source, place]
        for source, place in shown.items():
            command += self._masks(Path(source).resolve(), Path(place))
        command += ["--dev", "/dev", "--remount-ro", "/dev"]
        command += ["--perms", "0777", "--size", str(SCRATCH_BYTES), "--tmpfs", "/scratch"]
        command += ["--remount-ro", "/", "--chdir", "/scratch"]
        paths = {"PYTHONPATH": os.pathsep.join(["/library", *packages])}
        paths["LD_LIBRARY_PATH"] = f"{sys.base_prefix}/lib"  # $ORIGIN is unknown with no /proc.
        for name, value in (ENVIRONMENT | paths).items():
            command += ["--setenv", name, value]
        runner = f"{__package__}.worker"
        return [*command, str(python), "-S", "-m", runner, json.dumps([user, LIMITS])]

    def _masks(self, source: Path, place: Path) -> list[str]:
        """Cover whatever is to be hidden and happens to lie within a folder that is shown."""
        masks = []
        for path in sorted(set(self.hidden), reverse=True):
            if path.exists() and source in path.parents:
                inside = str(place / path.relative_to(source))
                cover = (
                    ["--tmpfs", inside, "--remount-ro"]
                    if path.is_dir()
                    else ["--ro-bind", os.devnull]
                )
                masks += [*cover, inside]
        return masks
