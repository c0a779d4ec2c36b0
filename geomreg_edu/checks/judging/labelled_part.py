"""What a choice and a proof share: texts in a shuffled list, picked by their labels."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from geomreg_edu.checks.authoring.draws import Random
from geomreg_edu.checks.judging.part import Mistake, Part, Verdict


class Labelled(Part):
    """Named texts under the labels A, B, C, …. Each mistake is a text that should be left out."""

    def __init__(
        self, right: dict[str, str], prompt: str, points: float, mistakes: Sequence[Mistake]
    ) -> None:
        super().__init__(list(right), prompt, points=points, mistakes=mistakes)
        self.texts = right | {mistake.name: mistake.value for mistake in mistakes}
        if len(self.texts) != len(right) + len(mistakes) or not 2 <= len(self.texts) <= 26:
            raise ValueError("Give from 2 to 26 options or steps, each with a name of its own.")

    def arranged(self, random: Random) -> list[str]:
        return random.shuffled(sorted(self.texts))

    @cached_property
    def names(self) -> dict[str, str]:
        """The name under each label."""
        order = self.arranged(Random(self.seed, *sorted(self.texts)))
        return dict(zip(ascii_uppercase, order, strict=False))

    def text(self, name: str) -> str:
        return self.fill(self.texts[name])

    def listed(self) -> list[dict[str, str]]:
        return [{"label": label, "text": self.text(name)} for label, name in self.names.items()]

    def labels(self, names: Sequence[str]) -> list[str]:
        labels = {name: label for label, name in self.names.items()}
        return [labels[name] for name in names]

    def name_of(self, mistaken_text: str) -> str:
        return next(mistake.name for mistake in self.mistakes if mistake.value == mistaken_text)

    def givens(self) -> tuple[list[str], Any]:
        return [self.template, *self.texts.values()], list(self.names.values())

    def verdict(self, given: list[str], earlier: Any) -> Verdict:
        return self.judge(given, self.key)

    def confusable(self) -> list[Mistake]:
        """Wrong options that the variant's numbers have made the same as another option."""
        if not any("<<" in text for text in self.texts.values()):
            return []
        texts = [self.text(name) for name in self.texts]
        return [mistake for mistake in self.mistakes if texts.count(self.text(mistake.name)) > 1]
