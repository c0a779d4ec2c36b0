"""The same shapes and labels through matplotlib, for slides, print and saved notebooks."""

from collections.abc import Iterator
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from geomreg_edu.figures.palette import colours
from geomreg_edu.figures.render.framing import drawn_for
from geomreg_edu.figures.render.still import WIDTH
from geomreg_edu.figures.render.typeset import matrix_to_mathtext, to_mathtext
from geomreg_edu.figures.scene import Scene
from geomreg_edu.figures.trace.replay import Replay

GAP, ROW = 12, 2.4  # pixels between panels, and the shares that fit in a row
BORDER = 8  # pixels of bare paper all round
POINT = 72 / 96  # of a pixel
SETTINGS: Any = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "mathtext.fontset": "stix",
    "text.usetex": False,
    "pdf.fonttype": 42,
    "savefig.bbox": None,
}


def save(scene: Scene, inputs: dict[str, Any], target: Any, theme: str, **options: Any) -> None:
    """Draw the scene at these inputs and write it to a file."""
    changes = scene.changes(inputs)
    with matplotlib.rc_context(SETTINGS), drawn_for(scene, changes) as drawings:
        page = _Page(scene, drawings, changes, theme)
        page.figure.set_facecolor(page.colours["paper"])
        options.setdefault("dpi", 192)
        page.figure.savefig(target, **options)


class _Page:
    """Coordinates are pixels from the top left, as in a browser."""

    def __init__(self, scene: Scene, drawings: Any, changes: dict[int, float], theme: str) -> None:
        self.scene, self.drawings, self.colours = scene, drawings, colours(theme)
        self.figure = Figure(dpi=96)
        self.renderer = FigureCanvasAgg(self.figure).get_renderer()
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self.replay = Replay(scene.tape, changes)
        corners, bottom = self.lay_out(changes)
        self.replay = Replay(scene.tape, changes)
        for drawing, corner in zip(self.drawings, corners, strict=True):
            self.draw_panel(drawing, corner)
        bottom = self.write_readouts(bottom + 8)
        self.figure.set_size_inches((WIDTH + 2 * BORDER) / 96, (bottom + 2 * BORDER) / 96)
        self.axes.set(xlim=(-BORDER, WIDTH + BORDER), ylim=(bottom + BORDER, -BORDER))

    def text(self, label: str, role: str = "ink", size: float = 17, **options: Any) -> Any:
        words = to_mathtext(label, self.replay.at)
        text = self.axes.text(0, 0, words, ha="center", va="center", zorder=1000)
        text.set(color=self.colours[role], size=size * POINT, **options)
        return text

    def width_of(self, text: Any) -> float:
        return text.get_window_extent(self.renderer).width

    def lay_out(self, changes: dict[int, float]) -> tuple[list[Any], float]:
        """Set the panels in rows, and add their sizes and their labels' sizes to the changes."""
        rows: list[list[Any]] = []
        for panel, drawing in zip(self.scene.panels, self.drawings, strict=True):
            if not rows or sum(p.share for p, _ in rows[-1]) + panel.share > ROW + 1e-9:
                rows.append([])
            rows[-1].append((panel, drawing))
        corners, top, self.labels = [], 0.0, {}
        for row in rows:
            left, top = 0.0, top + (26 if any(panel.title for panel, _ in row) else 4)
            room = (WIDTH - GAP * (len(row) - 1)) / sum(panel.share for panel, _ in row)
            for panel, drawing in row:
                size = room * panel.share, self.scene.height_of(panel)
                changes |= {e.slot: v for e, v in zip(drawing["size"], size, strict=True)}
                changes[drawing["draggable"].slot] = 0
                self.text(panel.title, "muted", 15).set_position((left + size[0] / 2, top - 13))
                for label in drawing["labels"]:
                    points = {"symbol": 18, "words": 15.5, "small": 13}[label["kind"]]
                    text = self.text(label["text"], label["role"], points)
                    changes[label["width"].slot] = self.width_of(text)
                    changes[label["height"].slot] = points + 3
                    self.labels[id(label)] = text
                corners.append(np.array([left, top]))
                left += size[0] + GAP
            top += max(self.scene.height_of(panel) for panel, _ in row)
        return corners, top

    def draw_panel(self, drawing: dict[str, Any], corner: Any) -> None:
        near, far = self.replay(drawing["box"]).reshape(2, 2)
        clip = Rectangle(corner + near - 1, *(far - near + 2), transform=self.axes.transData)
        for shape in sorted(drawing["shapes"], key=lambda shape: self.replay(shape["order"])):
            if patch := self.patch(shape, corner):
                self.axes.add_artist(patch).set_clip_path(clip)
        for label in drawing["labels"]:
            text, at = self.labels[id(label)], self.replay([label["x"], label["y"]])
            halo = withStroke(linewidth=2, foreground=self.colours["paper"], alpha=0.45)
            text.set(position=corner + at, path_effects=[halo], visible=np.isfinite(at).all())

    def patch(self, shape: dict[str, Any], corner: Any) -> PathPatch | None:
        values = np.atleast_2d(self.replay([*shape["x"], *shape["y"], shape["radius"]]))
        values = values[np.isfinite(values).all(axis=1)]
        if not len(values):
            return None
        parts = values[:, :-1].reshape(len(values), 2, -1).transpose(0, 2, 1) + corner
        if shape["kind"] in ("dots", "rings"):
            circles = map(Path.circle, parts[:, 0], values[:, -1])
            path = Path.make_compound_path(*circles)
        else:
            codes = np.full(parts.shape[:2], Path.LINETO)
            joined = (parts[1:, 0] == parts[:-1, -1]).all(axis=1) & (parts.shape[1] == 2)
            codes[np.r_[True, ~joined], 0] = Path.MOVETO
            path = Path(parts.reshape(-1, 2), codes.ravel())
        colour, stroked = self.colours[shape["role"]], shape["kind"] in ("line", "rings")
        width = shape["width"] * stroked
        return PathPatch(
            path,
            facecolor={"line": "none", "rings": self.colours["paper"]}.get(shape["kind"], colour),
            edgecolor=colour,
            linewidth=width * POINT,
            linestyle=(0, (4 / width, 1 + 3.5 / width)) if shape["dashed"] and width else "-",
            alpha=float(np.clip(self.replay(shape["opacity"]), 0, 1)),
            capstyle="round",
            joinstyle="round",
            snap=False,
        )

    def write_readouts(self, top: float) -> float:
        """Set the read-outs in centred lines, and return where they end."""
        lines: list[list[tuple[Any, Any, float]]] = [[]]
        for words, matrix, role in self.statements():
            text = self.text(words, role, 16, ha="left", va="baseline")
            block = self.text("", role, 16, ha="right")
            block.set_text(matrix)
            width = self.width_of(text) + self.width_of(block) + 28
            if sum(taken for *_, taken in lines[-1]) + width > WIDTH:
                lines.append([])
            lines[-1].append((text, block, width))
        for line in filter(None, lines):
            left = (WIDTH - sum(width for *_, width in line) + 28) / 2
            tallest = max(block.get_window_extent(self.renderer).height for _, block, _ in line)
            height = max(26, tallest + 10)
            for text, block, width in line:
                text.set_position((left, top + height / 2 + 3))
                block.set_position((left + width - 28, top + height / 2 - 1))
                left += width
            top += height
        return top

    def statements(self) -> Iterator[tuple[str, str, str]]:
        """For each slider and read-out: its text, any matrix that follows that, and its role."""
        for each in self.scene.inputs.values():
            if each.kind == "slider":
                yield f"{each.label}: {each.shown}", "", each.role
        for readout in self.scene.readouts:
            if self.replay(readout.when) > 0:
                cells, value, matrix = readout.cells, "", ""
                if cells.ndim == 2:
                    matrix = matrix_to_mathtext(cells, self.replay.at)
                else:
                    value = f"({', '.join(cells)})" if cells.ndim else cells.item()
                yield f"{readout.label} = {value}", matrix, readout.role
