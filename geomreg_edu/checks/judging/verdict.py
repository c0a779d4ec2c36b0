"""The result of judging an answer, and the known slips that it may name."""

from dataclasses import dataclass
from typing import Any, NamedTuple

PARTIAL_CREDIT = 0.5


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known slip: its name, the answer that it gives, what to say, and any credit below 1."""

    name: str
    value: Any  # whatever its part takes as a key
    message: str
    credit: float = 0.0


class Verdict(NamedTuple):
    """A judgement against one key. `is_imprecise` says that only the digits are at fault."""

    credit: float
    message: str = ""
    mistake: str | None = None
    is_imprecise: bool = False

    @property
    def is_short_rounding(self) -> bool:
        """Whether the answer could be the key, with too few digits right."""
        return self.is_imprecise and self.credit > 0
