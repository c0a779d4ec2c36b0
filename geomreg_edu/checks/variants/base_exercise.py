"""An exercise as a student holds it: it shows the question, and records what they answer."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from html import escape
from typing import Any, Self

from geomreg_edu.checks import ipython_shell, memory, records
from geomreg_edu.checks.answers.question import Question
from geomreg_edu.checks.feedback import Feedback
from geomreg_edu.checks.ipython_shell import Markdown
from geomreg_edu.checks.markdown import to_html
from geomreg_edu.checks.records import Record
from geomreg_edu.text import nearest

_PUBLIC = ("id", "sheet", "title", "variant", "has_variants", "fingerprint", "statement", "hints")
_KEPT = "Your earlier answer still counts."


def unknown(what: str, name: object, known: Iterable[str]) -> ValueError:
    """The error for a name that does not exist, with the nearest that do."""
    names = list(known)
    near = nearest(str(name), {name: name for name in names})
    mend = f"Did you mean {near!r}?" if near else f"Choose from: {', '.join(names[:20])}."
    return ValueError(f"There is no {what} {name!r}. {mend}")


def points_text(points: float) -> str:
    shown = f"{round(points, 2):g}"
    return f"{shown} point{'' if shown == '1' else 's'}"


class PublicExercise:
    """One variant of an exercise with no keys, made from what `public` returns."""

    id: str
    sheet: str
    title: str
    variant: int | None
    has_variants: bool
    fingerprint: str
    statement: str
    hints: list[str]
    parts: Mapping[str, Any]

    student: str | None = None
    withheld = True
    after_check: Callable[[], None] | None = None

    def __init__(self, public: Mapping[str, Any]) -> None:
        vars(self).update({name: public[name] for name in _PUBLIC})
        self.parts = {name: Question(**part) for name, part in public["parts"].items()}
        self.history: list[Record] = []
        self._hints_given = 0

    def public(self) -> dict[str, Any]:
        """The statement, the hints and the forms, as JSON data that holds no key."""
        parts = {
            name: {"prompt": part.prompt, "points": part.points, "form": part.form}
            for name, part in self.parts.items()
        }
        return {name: getattr(self, name) for name in _PUBLIC} | {"parts": parts}

    def fresh(self, **changes: Any) -> Self:
        """A copy with no answers given and no hints used."""
        other = copy(self)
        vars(other).update(changes, history=[], _hints_given=0)
        return other

    def mark(self, answers: Mapping[str, Any]) -> Feedback:
        """Feedback on every part, with nothing displayed or recorded."""
        self._check_names(answers)
        return self._feedback(
            {name: part.receipt(answers.get(name)) for name, part in self.parts.items()}
        )

    def feedback(self, answers: Mapping[str, Any]) -> Feedback:
        """As `mark`, but telling the student no more than their sheet allows."""
        return PublicExercise.mark(self, answers) if self.withheld else self.mark(answers)

    def _check_names(self, answers: Mapping[str, Any]) -> None:
        for name in answers.keys() - self.parts.keys():
            raise unknown(f"part of {self.id} called", name, self.parts)

    def _feedback(self, parts: dict[str, Any]) -> Feedback:
        return Feedback(parts, {name: self.parts[name].points for name in parts})

    def counted(self, found: Iterable[Record]) -> dict[str, Record]:
        """Each part's record that counts: the latest not blank, made for these very numbers."""
        own = (r for r in found if (r.exercise, r.fingerprint) == (self.id, self.fingerprint))
        return {name: r for name, r in records.latest(own).items() if name in self.parts}

    def mismatched(self, found: Iterable[Record]) -> dict[str, Record]:
        """The same for answers made for other numbers, or before the exercise changed."""
        return records.latest(
            r
            for r in found
            if r.exercise == self.id
            and (r.fingerprint != self.fingerprint or r.part not in self.parts)
        )

    def mark_records(self, found: Iterable[Record]) -> Feedback:
        """Mark afresh the answers that count."""
        return self.mark({name: record.answer for name, record in self.counted(found).items()})

    def standing(self) -> dict[str, Record]:
        """The answers that count so far: those given here, or at any time in this notebook."""
        return self.counted([*memory.recall().answers, *self.history])

    def check(self, /, **answers: Any) -> Feedback:
        """Check answers, given by the names of their parts. A notebook shows and records them.

        A part that is left out is blank here, but an earlier answer to it still counts.
        """
        made = self._record(answers)
        standing = self.standing()
        given = records.latest(made)
        kept = {name: record for name, record in standing.items() if name not in given}
        marked = self.feedback({name: record.answer for name, record in standing.items()})
        shown = dict(marked)
        for name in kept:
            shown[name] = replace(
                marked[name], status="blank", message=_KEPT, mistake=None, credit=0, drawing=None
            )
        feedback = self._feedback(shown)
        names = [name for name in shown if name in answers or name in kept or not answers]
        asked = self._feedback({name: shown[name] for name in names})
        total = "" if self.withheld else f"Points so far: {marked.score:g} of {marked.max_score:g}."
        if ipython_shell.is_running():
            text = records.with_lines(f"{asked!r}\n{total}".strip(), made, kept.values())
            ipython_shell.show(text, lambda: f"{asked.html(drawing=False)}<p>{total}</p>")
        if self.after_check:
            self.after_check()
        asked.show_drawings()
        cell = ipython_shell.cell_number()
        feedback.just_shown = lambda: cell is not None and ipython_shell.cell_number() == cell
        return feedback

    def _record(self, answers: Mapping[str, Any]) -> list[Record]:
        self._check_names(answers)
        time = memory.next_time(list(self.standing().values()))
        made = []
        for name, part in self.parts.items():
            if name in answers or not answers:  # A cell with no record would seem not to have run.
                place = (self.sheet, self.id, name, self.variant, self.fingerprint)
                made.append(Record(self.student, *place, part.store(answers.get(name)), time))
        self.history += made
        memory.recall().add(made)
        records.announce(made)
        return made

    def hint(self) -> Markdown:
        """The next hint. After the last one they start again."""
        if not self.hints:
            return Markdown("This exercise has no hints.")
        index = self._hints_given % len(self.hints)
        self._hints_given += 1
        return Markdown(f"**Hint {index + 1} of {len(self.hints)}.** {self.hints[index]}")

    def solution(self) -> Markdown:
        """The worked solution, with this variant's numbers."""
        return Markdown("The solution is not released with this assignment.")

    def _markdown(self) -> str:
        blocks = [self.statement]
        for name, part in self.parts.items():
            points = points_text(part.points)
            how = part.form["help"].replace("*", r"\*").replace("_", r"\_")
            gap = "\n\n" if part.prompt.endswith(("$$", "|", "```")) else " "
            blocks.append(f"**`{name}`** ({points}). {part.prompt}{gap}*{how}*")
            options = part.form.get("options") or part.form.get("steps") or ()
            items = [f"- **{o['label']}.** " + o["text"].replace("\n", "\n  ") for o in options]
            blocks += ["\n".join(items)] * bool(items)
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        return f"<p><strong>{escape(self.title)}</strong></p>\n{to_html(self._markdown())}"

    def __repr__(self) -> str:
        return f"<exercise {self.id}: {', '.join(self.parts)}>"

    def __str__(self) -> str:
        return f"{self.title}\n\n{self._markdown()}"
