"""Whose line of the gradebook each submission belongs on."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from geomreg_edu.checks import student_id
from geomreg_edu.course.grading.layouts import Layout
from geomreg_edu.course.grading.rows import Row
from geomreg_edu.course.grading.wording import quoted

# If none of this many ids is in the gradebook, the class was told to use another kind.
CLASS_SIZE = 10


def _id(text: str) -> str:
    """Without Brightspace's #, or the leading zeros that a spreadsheet drops."""
    id = (student_id(text) or "").removeprefix("#")
    return re.sub(r"^0*(\d+?)(\.0+)?$", r"\1", id) if len(id) < 100 else id


def _name(text: str) -> str:
    """The same in either order, and with or without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(sorted(re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", letters))))


class Roster:
    """People are known by their places in `layout.people`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._by_id, self._by_key, self._by_name = (defaultdict[str, set[int]](set) for _ in "123")
        self._names = []
        for person, line in enumerate(layout.people):
            name = " ".join(line[i].strip() for i in layout.names)
            words = re.findall(r"[^,]+", name) if "," in name else [line[i] for i in layout.names]
            ids = [line[i] for i in layout.ids] + ["".join(words), "".join(reversed(words))]
            for id in [*ids, *(id.partition("@")[0] for id in ids)]:
                self._by_id[_id(id)].add(person)
            if layout.key is not None:
                key = line[layout.key].strip()
                key = re.sub(r"^\D+", "", key) if layout.platform == "Moodle" else key
                self._by_key[_id(key)].add(person)
            self._by_name[_name(name)].add(person)
            self._names.append(name or line[layout.ids[0] if layout.ids else 0])
        for table in (self._by_id, self._by_key, self._by_name):
            table.pop("", None)

    def _sender(self, row: Row) -> set[int]:
        """The platform's own word on who handed the file in."""
        sender = row.sender
        if sender is None:
            return set()
        if sender.platform == self.layout.platform and self._by_key:
            return self._by_key.get(_id(sender.key), set())
        if sender.platform == "Blackboard":
            return self._by_id.get(_id(sender.key), set())
        return self._by_name.get(_name(sender.name), set())

    def match(self, rows: list[Row], remarks: list[str]) -> Iterator[tuple[Row, int]]:
        """Each row that is one person's. A row that is at odds with the gradebook is flagged."""
        typed = [self._by_id.get(_id(row.student), set()) for row in rows]
        is_other_kind = len(rows) >= CLASS_SIZE and not any(typed)
        if is_other_kind:
            remarks.append("The gradebook has none of the students' ids, so they were not checked.")
        for row, named in zip(rows, typed, strict=True):
            senders = self._sender(row)
            people = (senders & named) or senders or named
            if len(people) != 1:
                why = "several people in it fit" if people else "nobody in it has this id"
                row.flag(f"Not in the gradebook: {why}.")
                continue
            (person,) = people
            self._note_lateness(row, self.layout.people[person])
            odds = f"The id is at odds with the gradebook: {quoted(self._names[person])} sent this"
            if named and person not in named:
                other = quoted(self._names[min(named)])
                row.flag(f"{odds}, but the id is that of {other}.")
                if not row.is_overridden:
                    row.flag("Not in the gradebook until its total is overridden.")
                    continue
            elif row.student and not named and not is_other_kind:
                row.flag(f"{odds}, and has no such id.")
            elif (
                not senders
                and row.sender
                and row.sender.name
                and self._by_key
                and row.sender.platform == self.layout.platform
            ):
                row.flag("The gradebook does not list the sender, so the id alone was matched.")
            yield row, person

    def _note_lateness(self, row: Row, line: list[str]) -> None:
        for cell in line[2:] if self.layout.platform == "Moodle" else ():
            if re.search(r" - .*\d.* late\b", cell):
                row.flag(f"Late, says Moodle: {quoted(cell, 200)}.", "marked")
