"""What every kind of answer shares: named mistakes, follow-through and diagnosis."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any, NamedTuple, TypedDict

import numpy as np

from geomreg_edu.checks.answers.question import Question, unreadable
from geomreg_edu.checks.answers.typed_maths import Reading
from geomreg_edu.checks.authoring.templates import fill
from geomreg_edu.checks.feedback import PartFeedback
from geomreg_edu.checks.parsing.unreadable import Unreadable

PARTIAL_CREDIT = 0.5
_TOO_SHORT_TO_TELL = (
    "With so few digits, this could be the right answer or a common slip. Give more digits."
)
_IF_ROUNDED = "If you only rounded, give the value more exactly."


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known slip: its name, the answer that it gives, what to say, and any credit below 1."""

    name: str
    value: Any
    message: str
    credit: float = 0.0


class Verdict(NamedTuple):
    """A judgement against one key. `rounding` says that only the digits are at fault."""

    credit: float
    message: str = ""
    mistake: str | None = None
    rounding: bool = False


class Earlier(NamedTuple):
    """An earlier part's key, the learner's value for it, and whether that was accepted."""

    key: Any
    value: Any
    accepted: bool


class Options(TypedDict, total=False):
    """The keywords that every kind takes; see `Part`."""

    points: float
    mistakes: Sequence[Mistake]
    follow: Callable[..., Any] | None
    diagnose: Callable[[Any], str | None] | None
    picture: Callable[[Any], Any] | None


class Part(Question):
    """One question of an exercise, with its key.

    Parameters
    ----------
    key, prompt
        The right answer, and the question in Markdown.
    points
        What the part is worth.
    mistakes
        Slips to recognise by the answers that they give.
    follow
        This part's answer as a function of earlier ones, which its parameters name.
    diagnose, picture
        Functions of a wrong value that return a sentence of Markdown and a `figures.Scene`, or
        None. The `diagnose` that `angles_with` makes brings its own picture.
    """

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        points: float = 1,
        mistakes: Sequence[Mistake] = (),
        follow: Callable[..., Any] | None = None,
        diagnose: Callable[[Any], str | None] | None = None,
        picture: Callable[[Any], Any] | None = None,
    ) -> None:
        if not 0 < points < math.inf or not all(0 <= mistake.credit < 1 for mistake in mistakes):
            raise ValueError("Give a part positive points, and a mistake a credit below 1.")
        self.key, self.template, self.points, self.mistakes = key, prompt, points, list(mistakes)
        self.follow, self.diagnose = follow, diagnose
        self.picture = picture or getattr(diagnose, "picture", None)
        self.follows = list(inspect.signature(follow).parameters) if follow else []
        # An exercise sets these: the variant's values for <<...>>, and the seed of any shuffle.
        self.values: Mapping[str, Any] = {}
        self.seed = ""

    # What each kind supplies.

    def describe(self) -> dict[str, Any]:
        """The form: data for drawing an input and reading its answer. It never holds the key."""
        raise NotImplementedError

    def judge(self, given: Any, key: Any) -> Verdict:
        raise NotImplementedError

    def answer_for(self, value: Any) -> Any:
        """What a learner would hand in, having reached `value`: the key, or a mistake's value."""
        raise NotImplementedError

    def recognise(self, given: Any, mistake: Mistake) -> bool:
        verdict = self.judge(given, mistake.value)
        return verdict.credit == 1 or verdict.rounding

    def looseness(self, given: Any, mistake: Mistake) -> int:
        """Of several mistakes that are recognised, the least loose is named."""
        return 0

    def usable(self, given: Any) -> Any:
        """The learner's value for `follow`, `diagnose` and `picture`, or None if there is none."""
        return None

    def callbacks(self) -> dict[str, Callable[[Any], Any]]:
        """For the audit: the author's functions of a learner's value, by name."""
        named = {"diagnose": self.diagnose, "picture": self.picture}
        return {name: function for name, function in named.items() if function}

    def givens(self) -> tuple[list[str], Any]:
        """For the fingerprint: the texts that the learner sees, and what else fixes the task."""
        return [self.template], None

    @property
    def model_answer(self) -> str:
        """Text that earns full marks."""
        return self.answer_for(self.key)

    @property
    def shown_key(self) -> str:
        """The right answer in Markdown, for the worked solution."""
        raise NotImplementedError

    # The marking.

    @cached_property
    def prompt(self) -> str:  # type: ignore[override]
        return self.fill(self.template)

    def fill(self, template: str) -> str:
        """Put the variant's values into an author's text. Never pass it a learner's text."""
        return fill(template, self.values)

    @cached_property
    def form(self) -> dict[str, Any]:  # type: ignore[override]
        return self.describe()

    def check(self, answer: Any, earlier: Mapping[str, Earlier] | None = None) -> PartFeedback:
        """Mark one answer. `earlier` holds the parts that this one may follow from."""
        reading = self.read(answer)
        if not isinstance(reading, Reading):
            return reading
        try:
            with np.errstate(all="ignore"):
                credit, message, mistake, rounding = self.verdict(reading.value, earlier or {})
        except Unreadable as error:
            return unreadable(error)
        drawing = None
        if credit < 1 and not rounding and (value := self.usable(reading.value)) is not None:
            message = f"{message} {attempt(self.diagnose, value) or ''}".strip()
            drawing = partial(attempt, self.picture, value) if self.picture else None
        status = "correct" if credit == 1 else "partial" if credit else "wrong"
        return PartFeedback(
            status, message, mistake, credit, reading.text, reading.tex, "", drawing
        )

    def verdict(self, given: Any, earlier: Mapping[str, Earlier]) -> Verdict:
        """The most favourable account of an answer."""
        direct = self.judge(given, self.key)
        if direct.credit == 1:
            return direct
        followed = list(self._followed_keys(earlier))
        for key, used in followed:
            is_accepted = all(earlier[name].accepted for name in used)
            if is_accepted and self.judge(given, self.after_rounding(given, key)).credit == 1:
                return Verdict(1, "This follows from your answer above.")
        slips = [mistake for mistake in self.mistakes if self.recognise(given, mistake)]
        slip = min(slips, key=lambda mistake: self.looseness(given, mistake), default=None)
        named = Verdict(slip.credit, self.fill(slip.message), slip.name) if slip else Verdict(0)
        if direct.rounding and direct.credit:
            if slip is None:
                return direct
            if self.judge(given, slip.value).credit < 1:
                return direct._replace(message=_TOO_SHORT_TO_TELL)
            # It is the mistake to every digit asked for, and the key to fewer.
            named = named._replace(message=f"{named.message} {_IF_ROUNDED}")
        for key, used in followed:
            if self.judge(given, key).credit == 1:
                names = " and ".join(f"`{name}`" for name in used if not earlier[name].accepted)
                message = f"This follows from your {names}. Mend that, then redo this."
                credit = max(PARTIAL_CREDIT, named.credit)
                return Verdict(credit, f"{message} {named.message}".strip(), named.mistake)
        return named if slip else direct

    def _followed_keys(self, earlier: Mapping[str, Earlier]) -> Iterator[tuple[Any, list[str]]]:
        """The key as it would be, for each choice of the learner's own earlier values."""
        if not self.follows or not all(name in earlier for name in self.follows):
            return
        choices = [
            (False, True) if earlier[n].value is not None else (False,) for n in self.follows
        ]
        for own in product(*choices):
            used = [name for name, is_own in zip(self.follows, own, strict=True) if is_own]
            values = [earlier[n].value if n in used else earlier[n].key for n in self.follows]
            key = self.as_key(attempt(self.follow, *values)) if used else None
            if key is not None:
                yield key, used

    def as_key(self, value: Any) -> Any:
        """What `follow` returned, if it can stand in for the key, and otherwise None."""
        return None

    def after_rounding(self, given: Any, followed: Any) -> Any:
        """The key to judge by, where `followed` comes of earlier answers that were accepted."""
        return followed

    def as_earlier(self, answer: Any, accepted: bool) -> Earlier:
        """This part and its answer, as a later part's `follow` needs them."""
        raise ValueError(f"No part can follow from a {type(self).__name__}. Remove that `follow`.")

    def confusable(self) -> list[Mistake]:
        """The mistakes that, with these numbers, could not be told from the key or each other."""
        return [mistake for mistake in self.mistakes if not self._stands_out(mistake)]

    def _stands_out(self, mistake: Mistake) -> bool:
        reading = self.read(self.answer_for(mistake.value))
        if not isinstance(reading, Reading):
            return False
        direct = self.judge(reading.value, self.key)
        could_be_key = direct.rounding and direct.credit
        return not could_be_key and self.verdict(reading.value, {}).mistake == mistake.name


def attempt(function: Callable[..., Any] | None, *values: Any) -> Any:
    """An author's function of a learner's values, which may be singular or out of its range.

    A learner never sees the error. The audit calls the same functions, and reports the author's.
    """
    try:
        with np.errstate(all="ignore"):
            return function(*values) if function else None
    except (ArithmeticError, ValueError, LookupError, TypeError):
        return None
