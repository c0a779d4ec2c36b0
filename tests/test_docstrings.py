"""The examples in the library's docstrings give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import geomreg_edu

PACKAGE = Path(geomreg_edu.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples(name):
    result = doctest.testmod(import_module(name))
    assert result.attempted and not result.failed
