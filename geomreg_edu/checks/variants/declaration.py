"""Declaring an exercise, and making and marking one variant of it."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from keyword import iskeyword
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from geomreg_edu.checks.answers.serialize import is_sympy
from geomreg_edu.checks.authoring import pins
from geomreg_edu.checks.authoring.draws import (
    POOL,
    Draw,
    Random,
    Redraw,
    student_id,
    variant_number,
)
from geomreg_edu.checks.authoring.surds import Surd
from geomreg_edu.checks.authoring.templates import fill, shown_values
from geomreg_edu.checks.feedback import Feedback
from geomreg_edu.checks.ipython_shell import Markdown
from geomreg_edu.checks.judging.part import Earlier, Part
from geomreg_edu.checks.variants.base_exercise import PublicExercise

MAX_DRAWS = 1000


@dataclass
class Problem:
    """What an exercise's function returns. `values` is its ``locals()``, for ``<<...>>``."""

    values: Mapping[str, Any]
    _: KW_ONLY
    statement: str
    parts: Mapping[str, Part]
    hints: Sequence[str]
    solution: str

    def __post_init__(self) -> None:
        if not isinstance(self.parts, Mapping) or not self.parts:
            raise ValueError('Give the Problem at least one part: parts={"name": Number(...)}.')
        for name, part in self.parts.items():
            if not isinstance(part, Part):
                raise ValueError(f"Give the part {name!r} a kind, such as Number(key, prompt).")
        if len(set(map(id, self.parts.values()))) < len(self.parts):
            raise ValueError("One part stands under two names. Make each of them separately.")
        if not (isinstance(self.statement, str) and isinstance(self.solution, str)):
            raise ValueError("Give the statement and the solution as text. Is a comma astray?")


@dataclass(eq=False)
class Declaration:
    """An exercise in all its variants."""

    id: str
    title: str
    build: Callable[[Draw], Problem]
    sheet: str = ""
    pin_file: Path | None = None

    @cached_property
    def pinned(self) -> list[pins.Pin]:
        """The stored draw of each variant; none, until `pin` has stored them."""
        return pins.read(self.pin_file, self.id)

    def pin(self) -> int:
        """Store every variant's draw as it now stands. Returns how many were new or changed."""
        made = [_variant(self, variant) for variant in range(POOL)]
        kept = sum(map(_is_as_pinned, made, self.pinned))
        if self.pin_file and kept < POOL:
            now = [pins.Pin(one.attempt, one.fingerprint) for one in made]
            pins.write(self.pin_file, self.id, now)
            self.pinned = now
        return POOL - kept

    def exercise(self, variant: int | str | None = None) -> "Exercise":
        """The book's own numbers, a numbered variant, or the variant of a student's id."""
        student = student_id(variant) if isinstance(variant, str) else None
        return _variant(self, variant_number(self.id, variant)).fresh(student=student)


def declare(id: str, title: str) -> Callable[[Callable[[Draw], Problem]], Declaration]:
    """Make an exercise of a function from a `Draw` to a `Problem`. See docs/exercises.md."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise ValueError(f"Write the id {id!r} in small letters, digits and hyphens.")
    return lambda build: Declaration(id, title, build)


@lru_cache(maxsize=4096)
def _variant(declaration: Declaration, variant: int | None) -> "Exercise":
    if variant is None:
        return Exercise(declaration, None)
    if declaration.pinned:
        # An edit that has changed this variant's question leaves nothing for its pin to keep.
        pin = declaration.pinned[variant]
        with suppress(Redraw, ZeroDivisionError):
            made = Exercise(declaration, variant, pin.attempt)
            if _is_as_pinned(made, pin):
                return made
    return search(declaration, variant)


def _is_as_pinned(made: "Exercise", pin: pins.Pin) -> bool:
    if made.attempt != pin.attempt:
        return False
    return not pin.fingerprint or made.fingerprint.startswith(pin.fingerprint)


def search(declaration: Declaration, variant: int) -> "Exercise":
    """Draw until no condition fails and every named mistake can be told from the right answer."""
    for attempt in range(MAX_DRAWS):
        try:
            made = Exercise(declaration, variant, attempt)
        except (Redraw, ZeroDivisionError) as error:
            reason = repr(error)
            continue
        unclear = (m.name for part in made.parts.values() for m in part.confusable())
        if not made.has_variants or (name := next(unclear, None)) is None:
            return made
        reason = f"the mistake {name!r} gave the right answer, or that of another mistake"
    raise ValueError(f"No draw of {declaration.id} was usable. In the last, {reason}.")


class Exercise(PublicExercise):
    """One variant of an exercise, with its keys."""

    parts: Mapping[str, Part]
    withheld = False
    released = True

    def __init__(self, declaration: Declaration, variant: int | None, attempt: int = 0) -> None:
        draw = Draw(None if variant is None else Random(declaration.id, variant, attempt))
        self.id, self.title, self.sheet = declaration.id, declaration.title, declaration.sheet
        self.problem, self.attempt = declaration.build(draw), attempt
        if not isinstance(self.problem, Problem):
            raise ValueError(f"The function of {self.id} must end in `return Problem(...)`.")
        self.variant, self.has_variants, self.parts = variant, draw.used, self.problem.parts
        self.history = []
        self._values = {**declaration.build.__globals__, **self.problem.values}
        for index, (name, part) in enumerate(self.parts.items()):
            if not str(name).isidentifier() or iskeyword(name):
                raise ValueError(
                    f"In {self.id}, rename the part {name!r}: it is a keyword of check()."
                )
            if not set(part.follows) <= set(list(self.parts)[:index]):
                raise ValueError(
                    f"In {self.id}, name the parameters of {name}'s follow after earlier parts."
                )
            part.values, part.seed = self._values, f"{self.id} {name} {variant}"

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        return fill(self.problem.statement, self._values)

    @cached_property
    def hints(self) -> list[str]:  # type: ignore[override]
        return [fill(hint, self._values) for hint in self.problem.hints]

    @cached_property
    def worked(self) -> str:
        """The worked solution and then each part's answer, in Markdown."""
        answers = [f"**`{name}`:** {part.shown_key}" for name, part in self.parts.items()]
        return "\n\n".join([fill(self.problem.solution, self._values), *answers])

    @cached_property
    def fingerprint(self) -> str:  # type: ignore[override]
        """A digest of the values that the question shows, and of what its labels stand for."""
        templates, layouts = [self.problem.statement], []
        for part in self.parts.values():
            texts, layout = part.givens()
            templates += texts
            if layout is not None:
                layouts.append(layout)
        shown = shown_values(templates, self._values)
        givens = [f"{name}={text}" for name in shown if (text := _canonical(shown[name]))]
        text = "\n".join([self.id, *givens, _canonical(layouts)])
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def mark(self, answers: Mapping[str, Any]) -> Feedback:
        """Feedback on every part, with nothing displayed or recorded."""
        self._check_names(answers)
        marked = {}
        earlier: dict[str, Earlier] = {}
        followed = {name for part in self.parts.values() for name in part.follows}
        for name, part in self.parts.items():
            marked[name] = part.check(answers.get(name), earlier)
            if name in followed:
                earlier[name] = part.as_earlier(answers.get(name), marked[name].status == "correct")
        return self._feedback(marked)

    def solution(self) -> Markdown:
        """The worked solution, with this variant's numbers."""
        return Markdown(self.worked) if self.released and not self.withheld else super().solution()


def _canonical(value: Any) -> str:
    """A given as text that depends on neither its type nor the last bits of a float."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | range):
        return f"[{','.join(map(_canonical, value))}]"
    if isinstance(value, Real | Surd):
        return f"{round(float(value), 11) + 0.0:.8g}"
    return str(value) if isinstance(value, str) or is_sympy(value) else ""
