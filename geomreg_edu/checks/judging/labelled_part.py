"""What a choice and a proof share: texts in a shuffled list, picked by their labels."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from string import ascii_uppercase

from geomreg_edu.checks.answers.answer_form import LabelledText
from geomreg_edu.checks.authoring.draws import Random
from geomreg_edu.checks.judging.follow_through import EarlierAnswer
from geomreg_edu.checks.judging.part import Givens, Part
from geomreg_edu.checks.judging.verdict import Mistake, Verdict


class LabelledPart(Part[list[str], list[str]]):
    """Named texts under the labels A, B, C, …. Each mistake is a text that should be left out.

    The key is the names of the right texts, and an answer is read as labels.
    """

    def __init__(
        self, right: dict[str, str], prompt: str, points: float, mistakes: Sequence[Mistake]
    ) -> None:
        super().__init__(list(right), prompt, points=points, mistakes=mistakes)
        self.texts = right | {mistake.name: mistake.value for mistake in mistakes}
        names_differ = len(self.texts) == len(right) + len(mistakes)
        if not names_differ or not 2 <= len(self.texts) <= len(ascii_uppercase):
            raise ValueError("Give from 2 to 26 options or steps, each with a name of its own.")

    def arranged(self, random: Random) -> list[str]:
        """The names, in the order in which the learner sees their texts."""
        return random.shuffled(sorted(self.texts))

    @cached_property
    def names(self) -> dict[str, str]:
        """The name under each label."""
        order = self.arranged(Random(self.seed, *sorted(self.texts)))
        return dict(zip(ascii_uppercase, order, strict=False))

    def text(self, name: str) -> str:
        return self.fill(self.texts[name])

    def labelled_texts(self) -> list[LabelledText]:
        return [{"label": label, "text": self.text(name)} for label, name in self.names.items()]

    def labels_of(self, names: Sequence[str]) -> list[str]:
        labels = {name: label for label, name in self.names.items()}
        return [labels[name] for name in names]

    def name_of(self, mistaken_text: object) -> str:
        return next(mistake.name for mistake in self.mistakes if mistake.value == mistaken_text)

    def givens(self) -> Givens:
        return Givens([self.template, *self.texts.values()], list(self.names.values()))

    def verdict(self, given: list[str], earlier: Mapping[str, EarlierAnswer]) -> Verdict:
        return self.judge(given, self.key)

    def confusable(self) -> list[Mistake]:
        """Wrong options that the variant's numbers have made the same as another option."""
        if not any("<<" in text for text in self.texts.values()):
            return []
        texts = [self.text(name) for name in self.texts]
        return [mistake for mistake in self.mistakes if texts.count(self.text(mistake.name)) > 1]
