"""Every exercise, tried as learners will try it. `-k rank-one` selects one sheet."""

import re

import pytest

from geomreg_edu.checks import POOL, declarations, exercise, exercises, sheet_slugs
from geomreg_edu.checks.audit import audit

sheets = pytest.mark.parametrize("slug", sheet_slugs())


def assert_sound(slug, variants):
    found = declarations(slug)
    faults = [fault for declaration in found for fault in audit(declaration, variants)]
    assert found
    assert not faults, "\n".join(faults[:20])


@sheets
def test_a_few_variants(slug):
    assert_sound(slug, range(5))


@sheets
@pytest.mark.full
def test_every_variant(slug):
    assert_sound(slug, range(POOL))


def test_ids_are_unique_across_sheets():
    ids = [declaration.id for declaration in declarations()]
    assert sorted(ids) == sorted(set(ids))


def test_model_code_fits_a_line():
    parts = (part for one in exercises() for part in one.parts.values())
    code = "".join(part.model_answer for part in parts if part.form["kind"] == "code")
    assert "def " in code
    assert [line for line in code.splitlines() if len(line) > 76] == []


def test_powers_of_ten_are_written_plainly():
    for variant in range(40):
        one = exercise("rank-and-units", variant)
        assert not re.search(r"10\^\{[01]\}", one.statement + one.worked)
