"""The build's guards, on a book of one page."""

import json
import os

import pytest

from geomreg_edu.site.build import publish
from geomreg_edu.site.maths import typeset
from geomreg_edu.site.serve import server_for
from tests.site.conftest import assert_built, run_geomreg

HEADER = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n# Page\n"


@pytest.fixture
def build_cell(tmp_path, own_cache, monkeypatch):
    """Build a course whose one page holds this code."""
    monkeypatch.setenv("GEOMREG_CACHE", str(own_cache))
    (tmp_path / "pages").mkdir()
    (tmp_path / "course.yml").write_text(json.dumps({"chapters": [], "pages": ["cell.md"]}))

    def build_cell(code):
        page = tmp_path / "pages/cell.md"
        page.write_text(f"{HEADER}```{{code-cell}}\n{code}\n```\n")
        return run_geomreg("build", tmp_path, "--out", tmp_path / "site")

    return build_cell


def test_publishing_replaces_our_old_files_and_no_one_elses(tmp_path):
    site, out = tmp_path / "built", tmp_path / "out"
    site.mkdir()
    (site / "old.html").write_text("old")
    publish(site, out)
    (out / "CNAME").write_text("theirs")
    (site / "old.html").rename(site / "new.html")
    publish(site, out)
    assert sorted(path.name for path in out.glob("[!.]*")) == ["CNAME", "new.html"]

    (site / "CNAME").write_text("ours")
    with pytest.raises(ValueError, match="CNAME was not written by geomreg"):
        publish(site, out)
    assert (out / "CNAME").read_text() == "theirs"


def test_a_formula_that_cannot_be_set_names_its_page():
    good = typeset({"a": r'<span class="math">\(x &lt; 1\)</span> and \(this\)'})["a"]
    assert "katex" in good and good.endswith(r"and \(this\)")
    with pytest.raises(ValueError, match=r"b: cannot typeset \\nonsense"):
        typeset({"b": r'<div class="math">\[\nonsense\]</div>'})


def test_a_port_in_use_is_reported_before_the_build(tmp_path):
    with server_for(tmp_path, 0) as taken:
        result = run_geomreg("serve", "--port", taken.server_port)
    assert result.returncode == 1
    assert "Try another --port" in result.stderr and "Building" not in result.stdout


@pytest.mark.full
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import ipywidgets; ipywidgets.IntSlider()", "needs a kernel"),
    ],
)
def test_a_bad_cell_fails_every_build(tmp_path, build_cell, code, cause):
    for _ in range(2):
        result = build_cell(code)
        assert result.returncode == 1 and cause in result.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.full
def test_a_kernel_skips_its_exit_code_where_its_threads_race(tmp_path, build_cell):
    ran, exited = tmp_path / "ran", tmp_path / "exited"
    code = f"import atexit, os; os.mkdir({str(ran)!r}); atexit.register(os.mkdir, {str(exited)!r});"
    assert_built(build_cell(code))
    assert ran.exists() and not exited.exists()


@pytest.mark.full
@pytest.mark.skipif(os.name != "posix", reason="Windows runs one kernel at a time")
def test_kernels_do_not_compete_for_ports(build_cell):
    assert_built(build_cell("assert get_ipython().kernel.parent.transport == 'ipc'"))
