"""What an author's function returns for one draw."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from geomreg_edu.checks.judging.part import Part


@dataclass
class Problem:
    """What an exercise's function returns. `values` is its ``locals()``, for ``<<...>>``."""

    values: Mapping[str, object]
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
