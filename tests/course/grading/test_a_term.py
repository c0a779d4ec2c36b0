"""Students and an instructor act at random, and every mark must be the one a plain model gives.

The model knows only what each person did. tests/site plays the same game in a browser.
"""

import csv
import random
import shutil
from dataclasses import dataclass, field, replace
from fractions import Fraction

import pytest

from geomreg_edu.course.config import find_assignment
from tests.sampling import sampled

PARTS = {"add": ["total", "gap"], "times": ["product"]}
POINTS = {"add": 4, "times": 3, "double": 3}


@dataclass
class CsvLine:
    """An override. Marks are shares of the points, and `saw` is the one that it was set over."""

    exercise: str
    share: Fraction
    saw: Fraction


@dataclass
class Student:
    """Each answer is kept as its distance from the first key."""

    id: str
    notebook: object
    keys: dict
    given: dict = field(default_factory=dict)
    handed_in: dict | None = None
    graded: dict | None = None
    seen: dict | None = None
    lines: list = field(default_factory=list)


def overruled(line, earned):
    """The mark under one override, and whether it must wait for the instructor."""
    if earned in (line.saw, line.share):
        return line.share, False
    if line.share < line.saw or line.share == 0:
        return line.share, True
    return max(line.share, earned), False


def fair_mark(earned, lines):
    """The share of all the points, and whether it must wait."""
    shares, waits = dict(earned), False
    for exercise, line in {line.exercise: line for line in lines}.items():
        if exercise != "total":
            shares[exercise], is_held = overruled(line, earned[exercise])
            waits = waits or is_held
    total = sum(shares[id] * POINTS[id] for id in POINTS) / 10
    if lines and lines[-1].exercise == "total":
        return overruled(lines[-1], total)
    return total, waits


class Term:
    def __init__(self, seed, student, grader, course, folder):
        self.random, self.grader, self.folder = random.Random(seed), grader, folder
        self.course = shutil.copytree(course, folder / "course")
        self.quiz = find_assignment("quiz", self.course)
        self.total, self.key_shift, self.uploads = 10, 0, 9000
        self.students = []
        for id in ("ada", "bob", "cy"):
            keys = {n: p.key for one in self.quiz.exercises(id) for n, p in one.parts.items()}
            notebook = student(id, solved=False).save(folder / f"{id}.ipynb").run()
            self.students.append(Student(id, notebook, keys))
        self.export = folder / "export.csv"
        people = "".join(f"{one.id},{101 + n},{one.id},A,\n" for n, one in enumerate(self.students))
        header = "Student,ID,SIS Login ID,Section,quiz (8)\nPoints Possible,,,,100\n"
        self.export.write_text(header + people)

    # What a student does.

    def sit_down(self, one):
        """The class shares one kernel, so each change of student is a restart."""
        if one.notebook.kernel.notebook is not one.notebook:
            self.restart(one)

    def restart(self, one):
        one.notebook.restart().run(one.notebook.cell("student="))

    def answer(self, one):
        """Each part is answered rightly or wrongly, left blank or left out."""
        self.sit_down(one)
        exercise, typed = self.random.choice(list(PARTS)), {}
        for part in PARTS[exercise]:
            choice = self.random.choice([0, 0, 50_000, -90_000, "blank", "out"])
            if choice == "blank":
                typed[part] = '""'
            elif choice != "out":
                typed[part], one.given[part] = one.keys[part] + choice, choice
        one.notebook.run(one.notebook.answer(exercise, **typed))

    def run_all(self, one):
        one.notebook.restart().run()

    def save(self, one):
        one.notebook.save()

    def hand_in(self, one):
        self.sit_down(one)
        if self.random.random() < 0.5:
            assert f"{len(one.given)} of 4 parts answered" in one.notebook.told()
        self.uploads += 1
        name = f"{one.id}_{101 + self.students.index(one)}_{self.uploads}_quiz-{self.uploads}.ipynb"
        path = self.grader.inbox / name
        path.write_bytes(one.notebook.save().bytes())
        one.handed_in = dict(one.given)
        return path

    # What the instructor does.

    def earned(self, answers):
        right = {"total": 0, "gap": 0, "product": self.key_shift}
        shares = {
            id: Fraction(sum(answers.get(part) == right[part] for part in parts), len(parts))
            for id, parts in PARTS.items()
        }
        return shares | {"double": Fraction(0)}

    def override(self, one):
        if one.seen is None:
            return
        exercise = self.random.choice(["add", "times", "total"])
        share = Fraction(self.random.randint(0, 4), 4)
        parts = [line for line in one.lines if line.exercise != "total"]
        saw = fair_mark(one.seen, parts)[0] if exercise == "total" else one.seen[exercise]
        one.lines.append(CsvLine(exercise, share, saw))
        score = float(share * POINTS.get(exercise, 10) * self.total / 10)
        self.grader.override(f"{one.id},{exercise},{score},private to {one.id}\n")

    def rescale(self, _):
        self.regrade(None)
        self.total = self.random.choice([10, 20, 100, 7])
        self.regrade(None)

    def mend_key(self, _):
        self.key_shift = 50_000 - self.key_shift
        path = self.course / "private/arithmetic.py"
        keys = ["Number(77 * n,", "Number(77 * n + 50_000,"]
        path.write_text(path.read_text().replace(*(keys if self.key_shift else keys[::-1])))
        self.quiz = find_assignment("quiz", self.course)

    def regrade(self, _):
        if any(self.grader.inbox.iterdir()):
            for one in self.students:
                one.graded = one.handed_in
            self.grade(self.grader.inbox)

    def add_latecomer(self, one):
        path = self.hand_in(one)
        late = self.folder / "late"
        late.mkdir(exist_ok=True)
        one.graded = one.handed_in
        self.grade(path.replace(late / path.name))

    def grade(self, source):
        points = {id: most * self.total / 10 for id, most in POINTS.items()}
        quiz = replace(self.quiz, points=points)
        rows = self.grader(source=source, assignment=quiz, gradebook=self.export)
        rows = {row["student"]: row for row in rows.values()}
        with (self.grader.out / "gradebook.csv").open() as file:
            entered = {line[0]: line[-1] for line in csv.reader(file)}
        graded = [one for one in self.students if one.graded is not None]
        assert set(rows) == {one.id for one in graded}
        for one in graded:
            one.seen = self.earned(one.graded)
            share, waits = fair_mark(one.seen, one.lines)
            assert float(rows[one.id]["score"]) == pytest.approx(share * self.total, abs=1e-3)
            assert entered[one.id] == ("" if waits else f"{float(share * 100):g}")
            others = [other.id for other in self.students if other is not one]
            assert not any(f"private to {id}" in self.grader.page(one.id) for id in others)

    def play(self, steps):
        actions = [
            *[self.answer] * 6,
            *(self.restart, self.run_all, self.save, self.hand_in, self.hand_in),
            *(self.override, self.override, self.rescale, self.mend_key),
            *(self.regrade, self.regrade, self.add_latecomer),
        ]
        for _ in range(steps):
            self.random.choice(actions)(self.random.choice(self.students))
        for one in self.students:
            self.hand_in(one)
        self.regrade(None)


@pytest.mark.parametrize("seed", sampled(range(20), every=20))
def test_every_mark_is_the_fair_one(seed, student, grader, course, tmp_path):
    Term(seed, student, grader, course, tmp_path).play(80)
