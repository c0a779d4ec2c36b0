"""Who sent a file, as the name that a learning platform gave it tells."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Sender:
    """`key` is the platform's id for a person or a group. `sent` and `serial` order their files."""

    platform: str
    key: str
    name: str = ""
    late: bool = False
    sent: datetime = datetime.min
    serial: int = 0

    @property
    def person(self) -> tuple[str, str, str]:
        """The same for all of one sender's files."""
        return self.platform, self.key, self.name
