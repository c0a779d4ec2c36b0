"""Fixtures for tests in a browser: an accessibility audit, and a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from deno import find_deno_bin

AXE_VERSION = "4.14.1"
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Every cell stays in the page, even while it is scrolled out of sight.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """``axe(page, selector="html")`` lists the serious and critical violations, as sentences."""
    folder = tmp_path_factory.mktemp("axe")
    (folder / "package.json").write_text(json.dumps({"dependencies": {"axe-core": AXE_VERSION}}))
    subprocess.run([find_deno_bin(), "install", "--quiet"], cwd=folder, check=True)
    source = (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def audit(page, selector="html"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate("s => axe.run(s, {resultTypes: ['violations']})", selector)
        return [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in found["violations"]
            if violation["impact"] in {"serious", "critical"}
            for node in violation["nodes"]
        ]

    return audit


class Lab:
    """A running JupyterLab that serves the notebooks in `folder`."""

    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def write(self, name, *sources):
        """Make a notebook with these code cells."""
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)

    def open(self, page, name):
        """Open a notebook alone, and wait for its kernel."""
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.status === "idle"
                && !document.querySelector("#jupyterlab-splash")
            """,
            timeout=120_000,
        )

    def command(self, page, name, **arguments):
        """Run one of JupyterLab's commands, and wait until it is done."""
        page.evaluate(
            "async ([c, a]) => { await jupyterapp.commands.execute(c, a) }", [name, arguments]
        )

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")

    def save(self, page):
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def python(self, page, code):
        """What some code prints, when run in the open notebook's kernel."""
        return page.evaluate(
            """async (code) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = kernel.requestExecute({ code, store_history: false });
                let printed = "";
                request.onIOPub = ({ content }) => printed += content.text ?? "";
                const { content } = await request.done;
                if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
                return printed;
            }""",
            code,
        )


@contextmanager
def running_lab(home):
    """JupyterLab on loopback, with its notebooks, settings and log under the folder `home`."""
    folder, token = home / "notebooks", secrets.token_hex(16)
    folder.mkdir()
    for name, settings in LAB_SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": token,
    }
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
    ]
    with (home / "lab.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        # The page that opens a browser is written last, once the server is listening.
        while not list(home.glob("runtime/jpserver-*-open.html")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{(home / 'lab.log').read_text()}")
            time.sleep(0.1)
        (details,) = home.glob("runtime/jpserver-*.json")
        yield Lab(folder, json.loads(details.read_text())["url"], token)
    finally:
        server.terminate()
        server.wait()


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """One JupyterLab for the whole run. Give each notebook a name of its own."""
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
