"""Markdown to HTML."""

from geomreg_edu.checks import to_html


def test_markdown_keeps_maths_and_shows_tags_as_text():
    html = to_html("<b>$a<b_1$</b>\n\n$$x_*y_*$$")
    assert r'&lt;b&gt;<span class="math inline">\(a&lt;b_1\)</span>' in html
    assert r"\[x_*y_*\]" in html
