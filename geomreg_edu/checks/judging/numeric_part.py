"""What the kinds that are made of numbers share."""

import re
from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Numbers, Reading
from geomreg_edu.checks.authoring import formatting
from geomreg_edu.checks.judging.closeness import CLOSE_ADVICE, Fit, fit
from geomreg_edu.checks.judging.part import PARTIAL_CREDIT, Earlier, Options, Part, Verdict

_EXACT_DIGITS = 12
_EXAMPLES = ["2/3, 0.667 or sqrt(2)/2", "(1, -2/3, 0.5)", "[1 2; 3 4], row by row"]
_PLACEHOLDERS = ["a number", "(a, b, …)", "[a b; c d]"]


def floats(value: Any) -> np.ndarray:
    """An author's value as floats, with a row or a column as a plain vector."""
    return formatting.entries(value).astype(float)


def size_in_words(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"a {shape[0]} × {shape[1]} matrix"
    return f"a vector with {shape[0]} entries" if shape else "a single number"


def wrong_shape(given: tuple[int, ...], wanted: tuple[int, ...]) -> Verdict:
    message = f"You gave {size_in_words(given)}, and the answer is {size_in_words(wanted)}."
    return Verdict(0, message)


class Numeric(Part):
    """An answer made of numbers, each right to `digits` significant digits, or else `exact`."""

    dimensions: tuple[int, ...] = (0, 1, 2)

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        digits: int = 3,
        exact: bool = False,
        unit: str = "",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(key, prompt, **options)
        if not (isinstance(digits, int) and 1 <= digits <= 15):
            raise ValueError("Give `digits` as a whole number from 1 to 15.")
        self.digits, self.exact, self.unit = _EXACT_DIGITS if exact else digits, exact, unit
        self.floats = floats(key)
        self.shape = self.floats.shape
        if len(self.shape) not in self.dimensions:
            kind = type(self).__name__
            raise ValueError(
                f"The key of a {kind} is {size_in_words(self.shape)}. Change the kind."
            )
        if not np.isfinite(self.floats).all():
            raise ValueError("The key holds nan or infinity. Ask for such an answer as a Choice.")

    def describe(self) -> dict[str, Any]:
        precision = (
            "Be exact."
            if self.exact
            else f"Round to {self.digits} or more significant digits, or be exact."
        )
        example = "12 or 2/3" if self.exact and not self.shape else _EXAMPLES[len(self.shape)]
        return {
            "kind": "text",
            "reads": "numbers",
            "help": f"Type it like {example}. {precision}",
            "placeholder": _PLACEHOLDERS[len(self.shape)],
            "shape": list(self.shape),
            "digits": self.digits,
            "unit": self.unit,
        }

    @property
    def model_answer(self) -> str:
        return formatting.typed(self.key, min(15, self.digits + 3))

    @property
    def shown_key(self) -> str:
        shown = formatting.tex(self.key)
        if not self.exact:
            is_unwieldy = re.search(r"\\frac\{\d{7}", shown)
            shown = (formatting.dec if is_unwieldy else formatting.approx)(
                self.key, self.digits + 1
            )
        return f"${shown}${' ' * self.unit[:1].isalpha()}{self.unit}"

    def answer_for(self, value: Any) -> str:
        return formatting.typed_rounded(value, self.digits)

    def usable(self, given: Numbers) -> Any:
        return given.array()[()] if given.shape == self.shape else None

    def as_earlier(self, answer: Any, accepted: bool) -> Earlier:
        reading = self.read(answer)
        value = self.usable(reading.value) if isinstance(reading, Reading) else None
        return Earlier(self.floats[()], value, accepted)

    def as_key(self, value: Any) -> Any:
        try:
            key = floats(value)
        except TypeError:  # a root of a negative number, for one
            return None
        # Zeros follow from zeros with no work at all.
        is_idle = self.floats.any() and np.abs(key).max() <= 1e-12 * np.abs(self.floats).max()
        return key if key.shape == self.shape and np.isfinite(key).all() and not is_idle else None

    def fits(self, given: Numbers, key: np.ndarray) -> list[Fit]:
        wanted = key.ravel().tolist()
        scale = max(map(abs, wanted))
        pairs = zip(given.entries, wanted, strict=True)
        return [fit(entry, number, self.digits, scale) for entry, number in pairs]

    def equals(self, given: Numbers, key: np.ndarray) -> bool:
        """Whether the answer is `key`, or a rounding of it however short."""
        return given.shape == key.shape and max(self.fits(given, key)) <= Fit.SHORT

    def recognise(self, given: Numbers, mistake: Any) -> bool:
        return self.equals(given, floats(mistake.value))

    def looseness(self, given: Numbers, mistake: Any) -> int:
        value = floats(mistake.value)
        return max(self.fits(given, value)) if given.shape == value.shape else Fit.OFF

    def misshapen(self, given: Numbers) -> Verdict:
        return wrong_shape(given.shape, self.shape)

    def imprecise(self, worst: Fit, where: str = "") -> Verdict:
        place = f" in {where}" if where else ""
        wanted = "the exact value" if self.exact else f"at least {self.digits} significant digits"
        message = {
            Fit.SHORT: f"This is right as far as it goes. Give more digits{place}: {wanted}.",
            Fit.NEAR: f"This is close, but the last digits{place} are off. {CLOSE_ADVICE}",
            Fit.CLOSE: f"This is close, but the digits{place} are off. {CLOSE_ADVICE}",
        }[worst]
        return Verdict(0 if worst == Fit.CLOSE else PARTIAL_CREDIT, message, rounding=True)

    def where(self, fits: list[Fit], worst: Fit) -> str:
        """The entries that fit worst, counted from 1."""
        if not self.shape:
            return ""
        places = np.argwhere(np.reshape(fits, self.shape) == worst) + 1
        names = [f"row {p[0]}, column {p[1]}" if len(p) == 2 else f"entry {p[0]}" for p in places]
        return " and ".join(names[:3]) + (", among others" if len(names) > 3 else "")
