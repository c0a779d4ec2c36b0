"""A diagnosis as one web page."""

from html import escape
from typing import TYPE_CHECKING

from geomreg_edu.figures import assets
from geomreg_edu.figures.scenes.your_own_data import MOST_CHOICES
from geomreg_edu.report.views.blocks import STYLE, Section
from geomreg_edu.report.views.plots import MOST_POINTS, picture, residual_plots

if TYPE_CHECKING:
    from geomreg_edu.report.diagnosis import Diagnosis

FOLLOW_THEME = """<script>
if (matchMedia("(prefers-color-scheme: dark)").matches) {
  document.documentElement.dataset.theme = document.documentElement.style.colorScheme = "dark";
}
</script>"""


def page(d: "Diagnosis") -> str:
    """The report with its figures, which need no network and no Python."""
    parts = {name: _prose(section) for name, section in d.sections.items()}
    about_picture = (
        f"Three centred vectors span at most three dimensions, so every angle here is exact, for "
        f"all {d.n:,} rows. Choose two columns, and drag the background to turn the view. The fit "
        "drawn uses those two alone."
    )
    if len(d.names) > MOST_CHOICES:
        about_picture += f" The {MOST_CHOICES} columns with the largest VIFs are offered."
    parts["inflation"] += _prose(Section("The picture", [about_picture]))
    parts["inflation"] += picture(d).to_html()

    about_plots = (
        "In the first plot, a curve means that the model misses something, and a funnel that the "
        "standard errors cannot be trusted. In the second, rows beyond the dashed line have more "
        "than twice the mean leverage."
    )
    if d.n > MOST_POINTS:
        about_plots += " The plots show a random sample of the rows, and the most extreme ones."
    parts["fit"] += _prose(Section("The residuals", [about_plots])) + residual_plots(d).to_html()

    title = f"The geometry of {d.response}"
    heading = f'<style>{STYLE}</style><div class="gr-report"><h1>{escape(title)}</h1></div>'
    return assets.page(FOLLOW_THEME, heading, *parts.values(), title=title)


def _prose(section: Section) -> str:
    return f'<section class="gr-report">{section.markup()}</section>'
