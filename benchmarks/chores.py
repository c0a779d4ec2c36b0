"""CPU time and peak memory of printing papers, and of a regrade, at two sizes. Needs Linux."""

import argparse
import ctypes
import os
import sys
import tempfile
from pathlib import Path

from grading import PR_SET_CHILD_SUBREAPER, measure, write_class, write_course
from timing import duration

GEOMREG = [sys.executable, "-m", "geomreg_edu"]


def papers(sheet, versions, folder):
    out = folder / "exam.pdf"
    return measure(*GEOMREG, "assign", sheet, "--out", out, "--versions", str(versions))


def regrade(sheet, size, folder):
    """A class from Canvas is raised to a least total: changed marks, and a zip of feedback."""
    files, out = folder / f"class-{size}", folder / f"marks-{size}"
    course = folder / f"course-{size}"
    write_course(sheet, course, is_sealed=True)
    if os.fork() == 0:  # A child's peak memory starts at its parent's.
        write_class(course, files, size)
        os._exit(0)
    os.wait()
    for number, path in enumerate(sorted(files.iterdir()), 1000):
        path.rename(files / f"s{number}_{number}_{number}0_sheet.ipynb")
    command = [*GEOMREG, "grade", "homework", files, "--course", course, "--out", out]
    measure(*command)
    (out / "overrides.csv").write_text("student,score\n*,1 of 1\n")
    cost = measure(*command)
    assert (out / "changes.csv").exists() and (out / "feedback.zip").exists()
    return cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", default="rank-one")
    parser.add_argument("--versions", type=int, default=4, help="ten times it is also run")
    parser.add_argument("--size", type=int, default=300, help="the class; and ten times it")
    args = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    jobs = [(papers, args.versions, "versions printed"), (regrade, args.size, "regraded")]
    with tempfile.TemporaryDirectory() as name:
        for job, usual, what in jobs:
            for size in (usual, 10 * usual):
                seconds, memory = job(args.sheet, size, Path(name))
                print(f"{size} {what}: {duration(seconds)}, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
