"""The folder of results. New ones are made aside, and take the place of the old only when whole."""

import re
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.pages import SIGNATURE
from geomreg_edu.course.grading.rows import Row

GRADES, REPORT, OVERRIDES, FEEDBACK = "grades.csv", "report.html", "overrides.csv", "feedback"
# grades.csv as it was written, by which later edits to it are known.
AS_WRITTEN = ".grades-as-written.csv"
ASSIGNMENT = ".assignment"


def check_assignment(out: Path, assignment: Assignment) -> None:
    """One assignment's marks must not replace another's, or take on its overrides."""
    path = out / ASSIGNMENT
    if (
        path.exists()
        and (out / GRADES).exists()
        and (name := path.read_text().strip()) != assignment.name
    ):
        raise ValueError(f"{out} holds the marks of {name}. Give --out another folder.")


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A folder to write into. If the block ends well, its files move into `out`."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".grading-", dir=out) as name:
        folder = Path(name)
        (folder / FEEDBACK).mkdir()
        yield folder
        _publish(folder, out)


def _publish(folder: Path, out: Path) -> None:
    files = sorted(path for path in folder.iterdir() if path.is_file())
    for path in files:  # A spreadsheet on Windows locks the file that it has open.
        if (out / path.name).exists():
            try:
                (out / path.name).open("ab").close()
            except PermissionError:
                raise ValueError(f"{out / path.name} cannot be replaced. Close it.") from None
    (out / FEEDBACK).mkdir(exist_ok=True)
    pages = list((folder / FEEDBACK).iterdir())
    names = {page.name for page in pages}
    outdated = [p for p in (out / FEEDBACK).glob("*.html") if p.name not in names and _is_ours(p)]
    # Overrides go first: they may now hold the edits of the grades.csv that is being replaced.
    files.sort(key=lambda path: path.name in (GRADES, AS_WRITTEN))
    handlers = {s: signal.signal(s, signal.SIG_IGN) for s in (signal.SIGINT, signal.SIGTERM)}
    try:
        for path in [*pages, *files]:
            path.replace(out / path.relative_to(folder))
        for path in outdated:
            path.unlink()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _is_ours(page: Path) -> bool:
    with page.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE.encode()


def is_edited(out: Path) -> bool:
    """Whether grades.csv is other than a run left it."""
    return _differs(out / GRADES, out / AS_WRITTEN)


def _differs(path: Path, as_written: Path) -> bool:
    """Whether a file is there, and is not the copy that a run kept of it."""
    if not path.exists():
        return False
    return not (as_written.exists() and as_written.read_bytes() == path.read_bytes())


def keep_edited(path: Path, folder: Path) -> str:
    """Copy a file that is about to be replaced, and return the copy's name."""
    copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    name = next(copy.name for copy in copies if not copy.exists())
    shutil.copyfile(path, folder / name)
    return name


def keep_theirs(out: Path, folder: Path, gradebook: str) -> list[str]:
    """Keep a report or a gradebook in `out` that is not as a run left it, and say so."""
    theirs = [out / REPORT] if (out / REPORT).exists() and not _is_ours(out / REPORT) else []
    if gradebook:
        old, written = out / gradebook, out / f".{gradebook}-as-written"
        shutil.copyfile(folder / gradebook, folder / written.name)
        if _differs(old, written):
            theirs.append(old)
    return [
        f"The {path.name} that was there is kept as {keep_edited(path, folder)}." for path in theirs
    ]


def name_pages(rows: list[Row]) -> None:
    """A page bears its student's id; or the file's name too, if the id would not tell it apart."""
    ids = Counter(_safe(row.student) for row in rows)
    taken: Counter[str] = Counter()
    for row in rows:
        name = _safe(row.student)
        if not name or ids[name] > 1:
            name = _safe(f"{row.student} {row.file.rpartition('.')[0] or row.file}") or "unnamed"
        taken[name] += 1
        row.page = f"{FEEDBACK}/{name}{f'~{taken[name]}' * (taken[name] > 1)}.html"


def _safe(text: str) -> str:
    name = re.sub(r"[^\w.@-]+", "-", text.casefold()).encode()[:120].decode(errors="ignore")
    # Windows keeps some names for devices.
    return re.sub(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name.strip(".-"))
