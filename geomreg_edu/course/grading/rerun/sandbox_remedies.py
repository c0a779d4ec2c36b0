"""Why bubblewrap does not work on this system, and what would mend it. See docs/sandbox.md."""

import platform
from pathlib import Path

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")

_NEEDS = "running a notebook needs bubblewrap"
_FROM_CONDA = "conda install -c conda-forge bubblewrap"
_INSTALL = {
    "debian": "apt install bubblewrap",
    "fedora": "dnf install bubblewrap",
    "arch": "pacman -S bubblewrap",
    "suse": "zypper install bubblewrap",
}
# Ubuntu 20.04 and 22.04, and Debian 11, whose own packages are older than 0.8.
_TOO_OLD = {"focal", "jammy", "bullseye"}
# Words of bubblewrap's own errors when the system denies it a namespace.
_DENIED = ("namespace", "uid map", "RTM_NEWADDR", "Failed to make / slave")


def for_missing() -> str:
    return f"{_NEEDS}, which is not installed. Get it with `{_install_command()}`"


def for_failure(said: str) -> str:
    """`said` is the last line that a trial process printed."""
    if "Unknown option" in said:
        return f"{_NEEDS} 0.8 or later, and this one is older. Get it with `{_FROM_CONDA}`"
    if not (said.startswith("bwrap:") and any(words in said for words in _DENIED)):
        return f"{_NEEDS} to start Python, and that failed ({said})"
    if _apparmor_restricts():
        return (
            f"{_NEEDS}, which AppArmor blocks here ({said}). "
            "Give bwrap the AppArmor profile in docs/sandbox.md"
        )
    return (
        f"{_NEEDS}, which may not make namespaces here ({said}). "
        "Allow user namespaces, or grade outside the container: see docs/sandbox.md"
    )


def _install_command() -> str:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return _FROM_CONDA
    if _TOO_OLD & {release.get("VERSION_CODENAME"), release.get("UBUNTU_CODENAME")}:
        return _FROM_CONDA
    families = [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((_INSTALL[family] for family in families if family in _INSTALL), _FROM_CONDA)


def _apparmor_restricts() -> bool:
    try:
        return APPARMOR_SWITCH.read_text().strip() == "1"
    except OSError:
        return False
