"""What each system is told when bubblewrap is missing or does not start. Stubs stand in for it."""

import platform
import sys

import pytest

from geomreg_edu.course.grading.rerun import sandbox_remedies
from geomreg_edu.course.grading.rerun.sandbox import Sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The sandbox needs Linux.")

UBUNTU = {"ID": "ubuntu", "ID_LIKE": "debian"}


@pytest.mark.parametrize(
    ("release", "command"),
    [
        (UBUNTU | {"VERSION_CODENAME": "noble"}, "apt install"),
        (UBUNTU | {"VERSION_CODENAME": "jammy"}, "conda install"),
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu debian", "UBUNTU_CODENAME": "jammy"}, "conda"),
        ({"ID": "fedora"}, "dnf install"),
        ({"ID": "linux"}, "conda install"),
    ],
)
def test_a_system_is_told_where_to_get_a_version_that_works(
    tmp_path, monkeypatch, release, command
):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    assert f"not installed. Get it with `{command}" in Sandbox().problem()


@pytest.mark.parametrize(
    ("said", "apparmor", "cause"),
    [
        ("bwrap: Unknown option --disable-userns", "0", "0.8 or later"),
        ("bwrap: Unknown option --size", "1", "0.8 or later"),
        ("bwrap: setting up uid map: Permission denied", "1", "AppArmor"),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "1", "AppArmor"),
        ("bwrap: Creating new namespace failed: Operation not permitted", "0", "user namespaces"),
        ("bwrap: execvp /opt/python: Permission denied", "1", "to start Python"),
        ("ModuleNotFoundError: No module named numpy", "1", "to start Python"),
    ],
)
def test_only_the_real_cause_is_blamed(tmp_path, monkeypatch, said, apparmor, cause):
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{said}' >&2; exit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    (tmp_path / "switch").write_text(f"{apparmor}\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox_remedies, "APPARMOR_SWITCH", tmp_path / "switch")
    problem = Sandbox().problem()
    causes = ["0.8 or later", "AppArmor", "user namespaces", "to start Python"]
    assert [words for words in causes if words in problem] == [cause]
