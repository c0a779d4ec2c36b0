"""The same shapes and labels through matplotlib, for slides, print and saved notebooks."""

import pathlib
from collections.abc import Iterator, Mapping
from typing import IO, Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from geomreg_edu.figures.layout.labels import Label
from geomreg_edu.figures.layout.panel import Drawing, Panel
from geomreg_edu.figures.layout.pen import ScreenShape
from geomreg_edu.figures.palette import colours
from geomreg_edu.figures.render.framing import widened
from geomreg_edu.figures.render.typeset import matrix_to_mathtext, to_mathtext
from geomreg_edu.figures.scene_graph import SceneGraph
from geomreg_edu.figures.trace import Array, Changes, Replay

# Lengths are in pixels.
WIDTH = 700
BORDER = 8  # of bare paper all round
PANEL_GAP = 12
STATEMENT_GAP = 28
LABEL_SIZES = {"symbol": 18, "words": 15.5, "small": 13}
SHARES_IN_A_ROW = 2.4
PIXELS_AN_INCH = 96
POINTS_A_PIXEL = 72 / PIXELS_AN_INCH
SETTINGS: dict[Any, object] = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "mathtext.fontset": "stix",
    "text.usetex": False,
    "pdf.fonttype": 42,
    "savefig.bbox": None,
}


def save(
    scene: SceneGraph,
    inputs: Mapping[str, object],
    target: str | pathlib.Path | IO[bytes],
    theme: str,
    **options: Any,
) -> None:
    """Draw the scene at these inputs and write it to a file. The options are matplotlib's."""
    changes = scene.changes(inputs)
    options.setdefault("dpi", 2 * PIXELS_AN_INCH)
    with matplotlib.rc_context(SETTINGS), widened(scene, changes) as drawings:
        _Picture(scene, changes, theme).draw(drawings).savefig(target, **options)


class _Statement(NamedTuple):
    """A slider's value or a read-out, set in type."""

    words: Text
    matrix: Text
    """What follows the words. It is empty unless the value is a matrix."""
    width: float


class _Picture:
    """Coordinates are pixels from the top left, as in a browser."""

    def __init__(self, scene: SceneGraph, changes: Changes, theme: str) -> None:
        self.scene = scene
        self.changes = changes
        self.replay = Replay(scene.tape, changes)
        self.colours = colours(theme)
        self.figure = Figure(dpi=PIXELS_AN_INCH, facecolor=self.colours["paper"])
        self.renderer = FigureCanvasAgg(self.figure).get_renderer()
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self.texts: dict[Label, Text] = {}
        self.sizes: Changes = {}
        """What is measured here of each panel and label."""

    def draw(self, drawings: list[Drawing]) -> Figure:
        corners, bottom = self.lay_out(drawings)
        self.replay = Replay(self.scene.tape, self.changes | self.sizes)
        for drawing, corner in zip(drawings, corners, strict=True):
            self.draw_panel(drawing, corner)
        bottom = self.write_statements(bottom + 8)
        size = np.array([WIDTH, bottom]) + 2 * BORDER
        self.figure.set_size_inches(*size / PIXELS_AN_INCH)
        self.axes.set(xlim=(-BORDER, WIDTH + BORDER), ylim=(bottom + BORDER, -BORDER))
        return self.figure

    def lay_out(self, drawings: list[Drawing]) -> tuple[list[Array], float]:
        """Set the panels in rows. Returns the top left corner of each, and where they end."""
        drawing_of = dict(zip(self.scene.panels, drawings, strict=True))
        corners = []
        top = 0.0
        for row in _rows(self.scene.panels):
            top += 26 if any(panel.title for panel in row) else 4
            room = WIDTH - PANEL_GAP * (len(row) - 1)
            one_share = room / sum(panel.share for panel in row)
            left = 0.0
            for panel in row:
                width = one_share * panel.share
                self.text(panel.title, "muted", 15).set_position((left + width / 2, top - 13))
                self.measure(drawing_of[panel], width, self.scene.height_of(panel))
                corners.append(np.array([left, top]))
                left += width + PANEL_GAP
            top += max(self.scene.height_of(panel) for panel in row)
        return corners, top

    def measure(self, drawing: Drawing, width: float, height: float) -> None:
        """Set a panel's labels in type, and note their sizes and its own."""
        self.sizes[drawing.size.width.slot] = width
        self.sizes[drawing.size.height.slot] = height
        self.sizes[drawing.draggable.slot] = 0
        for placed in drawing.labels:
            label = placed.label
            size = LABEL_SIZES[label.kind]
            self.texts[label] = self.text(label.text, label.role, size)
            self.sizes[label.width.slot] = self.width_of(self.texts[label])
            self.sizes[label.height.slot] = size + 3

    def draw_panel(self, drawing: Drawing, corner: Array) -> None:
        top_left, bottom_right = self.replay(drawing.bounds).reshape(2, 2)
        width, height = bottom_right - top_left + 2
        clip = Rectangle(corner + top_left - 1, width, height, transform=self.axes.transData)
        for shape in sorted(drawing.shapes, key=lambda shape: self.replay(shape.order)):
            path = self.outline(shape, corner)
            if path is not None:
                self.axes.add_artist(self.patch(shape, path)).set_clip_path(clip)
        halo = withStroke(linewidth=2, foreground=self.colours["paper"], alpha=0.45)
        for placed in drawing.labels:
            at = self.replay([placed.x, placed.y])
            text = self.texts[placed.label]
            text.set(position=corner + at, path_effects=[halo], visible=np.isfinite(at).all())

    def outline(self, shape: ScreenShape, corner: Array) -> Path | None:
        """The parts of a shape that show, if any do."""
        rows = np.atleast_2d(self.replay([*shape.x, *shape.y, shape.radius]))
        rows = rows[np.isfinite(rows).all(axis=1)]
        if not len(rows):
            return None
        count = len(shape.x)
        # By part, by corner, and by coordinate.
        parts = np.stack([rows[:, :count], rows[:, count:-1]], axis=-1) + corner
        if shape.kind in ("dots", "rings"):
            circles = map(Path.circle, parts[:, 0], rows[:, -1])
            return Path.make_compound_path(*circles)
        codes = np.full(parts.shape[:2], Path.LINETO)
        codes[:, 0] = Path.MOVETO
        if count == 2:
            # Segments that meet end to end are one line, along which dashes run on.
            is_joined = (parts[1:, 0] == parts[:-1, 1]).all(axis=1)
            codes[1:, 0][is_joined] = Path.LINETO
        return Path(parts.reshape(-1, 2), codes.ravel())

    def patch(self, shape: ScreenShape, path: Path) -> PathPatch:
        colour = self.colours[shape.role]
        fills = {"line": "none", "rings": self.colours["paper"], "area": colour, "dots": colour}
        width = shape.width if shape.kind in ("line", "rings") else 0
        patch = PathPatch(
            path,
            facecolor=fills[shape.kind],
            edgecolor=colour,
            linewidth=width * POINTS_A_PIXEL,
            linestyle="-",
            alpha=float(np.clip(self.replay(shape.opacity), 0, 1)),
            capstyle="round",
            joinstyle="round",
            snap=False,
        )
        if shape.dashed and width:
            patch.set_linestyle((0, (4 / width, 1 + 3.5 / width)))  # in widths of the line
        return patch

    def write_statements(self, top: float) -> float:
        """Set the sliders' values and the read-outs in centred lines, and return where they end."""
        lines: list[list[_Statement]] = []
        for statement in self.statements():
            if not lines or sum(each.width for each in lines[-1]) + statement.width > WIDTH:
                lines.append([])
            lines[-1].append(statement)
        for line in lines:
            left = (WIDTH - sum(each.width for each in line) + STATEMENT_GAP) / 2
            tallest = max(each.matrix.get_window_extent(self.renderer).height for each in line)
            height = max(26, tallest + 10)
            middle = top + height / 2
            for each in line:
                each.words.set_position((left, middle + 3))
                each.matrix.set_position((left + each.width - STATEMENT_GAP, middle - 1))
                left += each.width
            top += height
        return top

    def statements(self) -> Iterator[_Statement]:
        for each in self.scene.inputs.values():
            if each.kind == "slider":
                yield self.statement(f"{each.label}: {each.shown}", each.role)
        for label, cells, role, when in self.scene.readouts:
            if not self.replay(when) > 0:
                continue
            if cells.ndim == 2:
                matrix = matrix_to_mathtext(cells, self.replay.number)
                yield self.statement(f"{label} = ", role, matrix)
            elif cells.ndim == 1:
                yield self.statement(f"{label} = ({', '.join(cells)})", role)
            else:
                yield self.statement(f"{label} = {cells.item()}", role)

    def statement(self, label: str, role: str, mathtext: str = "") -> _Statement:
        words = self.text(label, role, 16)
        words.set(ha="left", va="baseline")
        matrix = self.text("", role, 16)
        matrix.set(text=mathtext, ha="right")
        width = self.width_of(words) + self.width_of(matrix) + STATEMENT_GAP
        return _Statement(words, matrix, width)

    def text(self, label: str, role: str, size: float) -> Text:
        """A label in type, centred on a place that is yet to be set."""
        words = to_mathtext(label, self.replay.number)
        text = self.axes.text(0, 0, words, ha="center", va="center", zorder=1000)
        text.set(color=self.colours[role], size=size * POINTS_A_PIXEL)
        return text

    def width_of(self, text: Text) -> float:
        return text.get_window_extent(self.renderer).width


def _rows(panels: list[Panel]) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    for panel in panels:
        if (
            not rows
            or sum(other.share for other in rows[-1]) + panel.share > SHARES_IN_A_ROW + 1e-9
        ):
            rows.append([])
        rows[-1].append(panel)
    return rows
