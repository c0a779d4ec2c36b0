"""The index of the book's figures, against what the chapters' modules define."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from geomreg_edu import figures
from geomreg_edu.figures import scenes
from tests.figures.driving import SIGNATURES

MODULES = [module.name for module in iter_modules(scenes.__path__) if module.name != "_shared"]


@pytest.mark.parametrize("module", MODULES)
def test_every_figure_of_a_chapter_is_in_the_index(module):
    members = vars(import_module(f"{scenes.__name__}.{module}"))
    defined = [name for name, member in members.items() if isinstance(member, figures.figure)]
    assert scenes.FIGURES_IN.get(module) == defined, "Mend FIGURES_IN, in scenes/__init__.py."


def test_no_two_figures_share_a_name():
    names = [name for names in scenes.FIGURES_IN.values() for name in names]
    assert sorted(names) == sorted(figures.catalogue())
    assert set(names).isdisjoint(vars(figures))


def test_each_chapter_has_a_signature_figure():
    assert SIGNATURES == MODULES == list(scenes.FIGURES_IN)


def test_a_figure_is_an_attribute_and_knows_its_chapter():
    catalogue = figures.catalogue()
    assert catalogue["rank_one"].chapter == "rank-one"
    assert all(getattr(figures, name) is maker for name, maker in catalogue.items())
    with pytest.raises(AttributeError, match="Did you mean 'rank_one'"):
        _ = figures.rank_on
