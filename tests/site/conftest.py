"""The book, built once by its own command and served under a sub-path."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from geomreg_edu.site.serve import server_for
from geomreg_edu.site.third_party import fetched


def run_geomreg(*arguments, **options):
    command = [sys.executable, "-m", "geomreg_edu", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def assert_built(result):
    assert (result.returncode, result.stderr) == (0, ""), result.stderr


@contextmanager
def serving(site):
    """The address of a built site, which is a folder of the server and not its root."""
    with server_for(site.parent, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / "the-book"
    result = run_geomreg("build", "--out", out)
    assert_built(result)
    return out


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as url:
        yield url


@pytest.fixture(scope="session")
def own_cache(tmp_path_factory):
    """A cache that shares the downloads and nothing else, for builds that are thrown away."""
    cache = tmp_path_factory.mktemp("cache")
    (cache / fetched().name).symlink_to(fetched())
    return cache
