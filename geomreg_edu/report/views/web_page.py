"""A diagnosis as one web page."""

from geomreg_edu.figures import assets
from geomreg_edu.figures.scenes.your_own_data import MOST_CHOICES
from geomreg_edu.report.measures import Measures
from geomreg_edu.report.views.blocks import ReportSection, templates
from geomreg_edu.report.views.report_figures import MOST_POINTS, picture, residual_plots


def web_page(report: Measures, sections: dict[str, ReportSection]) -> str:
    """The report with its figures, which need no network and no Python."""
    title = f"The geometry of {report.response}"
    template = templates().get_template("web_page.html")
    body = template.render(
        title=title,
        report=report,
        sections=sections,
        picture=picture(report).to_html(),
        # The residuals of an exact fit are rounding, and any pattern in them would mislead.
        residual_plots=None if report.exact_fit else residual_plots(report).to_html(),
        most_choices=MOST_CHOICES,
        most_points=MOST_POINTS,
    )
    return assets.page(body, title=title)
