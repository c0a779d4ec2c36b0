"""What a part's answer would be, if it were worked from the learner's own earlier answers."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from geomreg_edu.checks.judging.callbacks import Floats, Follow, result_or_none


class EarlierAnswer(NamedTuple):
    """An earlier part's key, the learner's value for it if any, and whether that was accepted."""

    key: Floats
    value: Floats | None
    is_accepted: bool


class FollowedValue(NamedTuple):
    """What `follow` returned, and the parts whose wrong answers went into it."""

    value: object
    wrong_parts: list[str]


def followed_values(
    follow: Follow, earlier: Mapping[str, EarlierAnswer]
) -> Iterator[FollowedValue]:
    """A learner may have used any of their own earlier values, and the keys for the rest."""
    answered = [name for name, answer in earlier.items() if answer.value is not None]
    for is_used in product((False, True), repeat=len(answered)):
        used = [name for name, chosen in zip(answered, is_used, strict=True) if chosen]
        if not used:
            continue
        arguments = [one.value if name in used else one.key for name, one in earlier.items()]
        wrong_parts = [name for name in used if not earlier[name].is_accepted]
        yield FollowedValue(result_or_none(follow, *arguments), wrong_parts)
