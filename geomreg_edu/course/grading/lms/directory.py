"""Looking people up in a gradebook. A person is known by the place of their line."""

import re
from collections import defaultdict
from collections.abc import Iterable

from geomreg_edu.checks import student_id
from geomreg_edu.course.grading.lms.folding import name_words


class IdIndex:
    """People by id. Leading zeros are overlooked only where nobody has the id as it is written."""

    def __init__(self, ids: Iterable[tuple[int, str]] = ()) -> None:
        self._as_written: dict[str, set[int]] = defaultdict(set)
        self._as_number: dict[str, set[int]] = defaultdict(set)
        for person, id in ids:
            self.add(person, id)

    def add(self, person: int, id: str) -> None:
        if written := _as_written(id):
            self._as_written[written].add(person)
            self._as_number[_as_number(written)].add(person)

    def find(self, id: str) -> set[int]:
        written = _as_written(id)
        return self._as_written.get(written) or self._as_number.get(_as_number(written), set())


def _as_written(id: str) -> str:
    """Without the # that Brightspace puts first, or the apostrophe that keeps a cell as text."""
    return (student_id(id) or "").lstrip("#'")


def _as_number(id: str) -> str:
    """What a spreadsheet leaves of an id that it takes for a number."""
    found = re.fullmatch(r"(\d+)([.,]0+)?", id)
    return (found[1].lstrip("0") or "0") if found else id


class Directory:
    """`aliases` are what a student may type in place of an id: a name, or an email up to its @."""

    def __init__(self, people: list[list[str]], ids: list[int], names: list[int]) -> None:
        self.ids, self.aliases = IdIndex(), IdIndex()
        # What to call each person in a note.
        self.labels: list[str] = []
        self._by_name: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for person, line in enumerate(people):
            own_ids = [line[index] for index in ids]
            self._add(person, own_ids, [line[index].strip() for index in names])
            name = " ".join(line[index].strip() for index in names).strip()
            self.labels.append(name or next(filter(None, own_ids), line[0]))

    def _add(self, person: int, ids: list[str], names: list[str]) -> None:
        for id in ids:
            self.ids.add(person, id)
        for address in [*ids, *names]:
            if "@" in address:
                self.aliases.add(person, address.partition("@")[0])
        parts = ",".join(names).split(",")
        self.aliases.add(person, "".join(parts))
        self.aliases.add(person, "".join(reversed(parts)))
        if words := name_words(" ".join(names)):
            self._by_name[words].add(person)

    def find(self, id: str) -> set[int]:
        """Whose id this is; or, if it is nobody's, whose alias."""
        return self.ids.find(id) or self.aliases.find(id)

    def named(self, name: str) -> set[int]:
        return self._by_name.get(name_words(name), set())
