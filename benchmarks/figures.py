"""Input to paint against ipywidgets.interact with matplotlib; frame rates; page weight.

Run: python benchmarks/figures.py

All sides run in one JupyterLab and take the same gestures in turn: a key press, and a short drag.
Each time runs from the time stamp of the key, or of the drag's last move, to the end of the frame
that shows its picture, so it includes the wait for that frame. Pauses are random, so that no side
falls into step with the display. There are two peers: the same scene, mark for mark, as `savefig`
draws it with matplotlib; and a bare matplotlib sketch of it, with fewer marks and no read-outs.
"""

import gzip
import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from geomreg_edu import figures
from geomreg_edu.figures import assets

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser_tools import running_lab

REPEATS = 30
WARM_UPS = 2
MOVES = 8
FRAMES = 60
SET_UP = """
import matplotlib.pyplot as plt, numpy as np, geomreg_edu as gr
from io import BytesIO
from IPython.display import Image, display
from ipywidgets import interact
from geomreg_edu.figures.render.picture import save

def show(scene, **inputs):
    picture = BytesIO()
    save(scene, inputs, picture, "light", format="png", dpi=100)
    display(Image(picture.getvalue()))
"""
SAME_SCENE = {
    "rank_one": """
scene = gr.figures.rank_one.scene()
interact(lambda last=5.5: show(scene, y=[1, 2, last]), last=(0.0, 11.0, 0.1));
""",
    "multivector": """
scene = gr.figures.multivector.scene()
interact(lambda turn=0: show(scene, turn=turn), turn=(-180, 180, 10));
""",
    "projection": """
scene = gr.figures.projection.scene()
interact(lambda last=3.0: show(scene, y=[1, 5, last]), last=(0.0, 6.0, 0.1));
""",
}
SKETCHES = {
    "rank_one": """
@interact(last=(0.0, 11.0, 0.1))
def draw(last=5.5):
    X, y = np.array([[1, 2], [1, 3], [1, 5]]), np.array([1, 2, last])
    fit = X @ np.linalg.lstsq(X, y)[0]
    ax = plt.figure(figsize=(7, 4)).add_subplot(projection="3d")
    ax.plot_surface(*np.tensordot(X, np.mgrid[-3:1:5j, 0:2:5j], 1), alpha=0.2)
    for vector, name in zip([*X.T, y, fit, y - fit], ["1", "x", "y", r"\\hat y", "r"]):
        ax.quiver(0, 0, 0, *vector, arrow_length_ratio=0.08)
        ax.text(*vector, f"${name}$")
    plt.show()
""",
    "multivector": """
@interact(turn=(-180, 180, 10))
def draw(turn=0):
    X, y = np.array([[1, 1], [1, 2], [1, 3], [1, 4]]), np.array([1, 2, 3, 5])
    Q, c, s = np.linalg.qr(X, "complete").Q, np.cos(np.radians(turn)), np.sin(np.radians(turn))
    left = zip([*X.T @ Q[:, :2], y @ Q[:, :2]], ["1", "x", r"\\hat y"])
    right = zip([(c, s), (-s, c), y @ Q[:, 2:]], ["u_1", "u_2", "r"])
    for ax, arrows, size in zip(plt.subplots(1, 2, figsize=(7, 3.1))[1], [left, right], [7, 1.2]):
        for vector, name in arrows:
            ax.annotate(f"${name}$", (0, 0), vector, arrowprops={"arrowstyle": "<-"})
        ax.set(xlim=(-size, size), ylim=(-size, size), aspect=1)
        ax.grid()
    plt.show()
""",
    "projection": """
@interact(last=(0.0, 6.0, 0.1))
def draw(last=3.0):
    X, y = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 5, last])
    fit, grid = X @ np.linalg.lstsq(X, y)[0], np.mgrid[0:4:13j, -1:3:13j]
    figure = plt.figure(figsize=(7, 6))
    space, bowl = (figure.add_subplot(place, projection="3d") for place in (211, 224))
    space.plot_surface(*np.tensordot(X, grid[:, ::4, ::4], 1), alpha=0.2)
    for vector, name in zip([*X.T, y, fit], ["1", "x", "y", r"\\hat y"]):
        space.quiver(0, 0, 0, *vector, arrow_length_ratio=0.08)
        space.text(*vector, f"${name}$")
    figure.add_subplot(223).plot(X[:, 1], y, "o", X[:, 1], fit)
    bowl.plot_surface(*grid, ((np.tensordot(X, grid, 1).T - y) ** 2).sum(axis=2).T, alpha=0.4)
    plt.show()
""",
}
# Set up once: a probe that ran just before each input would itself use up that input's frame.
RECORD_PAINTS = """(cells) => {
    for (const kind of ["keydown", "pointermove"]) {
        addEventListener(kind, (event) => window.input = event.timeStamp, { capture: true });
    }
    window.paints = [];
    for (const cell of cells) {
        let old = cell.querySelector("img");
        new MutationObserver(async (changes) => {
            const image = cell.querySelector("img");
            const redrawn = changes.some((change) => change.attributeName === "d");
            if (!redrawn && (!image || image === old)) return;
            if (!redrawn) await (old = image).decode();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => paints.push(performance.now());
                port2.postMessage(0);
            });
        }).observe(cell, { subtree: true, childList: true, attributeFilter: ["d"] });
    }
}"""
DELAYS = "paints.filter((time) => time > input).map((time) => time - input)"
# Changes every input on every frame, which is more than any one drag does.
FRAMES_A_SECOND = """async (figure, frames) => {
    const state = geomregFigures.stateOf(figure);
    const [stamps, work] = [[], []];
    for (let frame = 0; frame <= frames; frame++) {
        stamps.push(await new Promise(requestAnimationFrame));
        const began = performance.now();
        state.change(state.program.inputs.flatMap(({ kind, entries, start, span }) =>
            ["toggle", "choice"].includes(kind) ? [] : entries.map((slot, i) =>
                [slot, state.limited(slot, start[i] + span / 8 * Math.sin(frame / 9 + i))])));
        work.push(performance.now() - began);
    }
    return [1000 * frames / (stamps.at(-1) - stamps[0]), work.sort((a, b) => a - b)[frames >> 1]];
}"""


def time_a_press(page, control, sign):
    control.focus()
    page.wait_for_timeout(random.uniform(150, 250))
    page.keyboard.press("ArrowRight" if sign > 0 else "ArrowLeft")
    page.wait_for_timeout(400)
    return page.wait_for_function(f"{DELAYS}[0]", polling=100).json_value()


def time_a_drag(page, control, sign):
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for move in range(1, MOVES + 1):
        page.wait_for_timeout(random.uniform(0, 17))
        page.mouse.move(x + 5 * sign * move, y + 3 * sign * move)
    page.wait_for_timeout(700)
    delays = page.evaluate(DELAYS)
    page.mouse.up()
    return delays[-1] if delays else None  # the last move may change nothing


def input_to_paint(page, lab, name):
    lab.write(f"{name}.ipynb", SET_UP, f"gr.figures.{name}()", SAME_SCENE[name], SKETCHES[name])
    lab.open(page, f"{name}.ipynb")
    lab.run_all(page)
    _, ours, *peers = page.locator(".jp-CodeCell").all()[:4]
    peers[-1].locator("img").wait_for()
    page.locator(".jp-CodeCell").evaluate_all(RECORD_PAINTS)
    controls = [ours.locator(".gr-handle").last, *(peer.locator(".noUi-handle") for peer in peers)]
    for gesture, time in (("key", time_a_press), ("drag", time_a_drag)):
        times = [[] for _ in controls]
        for turn in range(WARM_UPS + REPEATS):
            sign = -1 if turn % 2 else 1
            for control, kept in zip(controls, times, strict=True):
                delay = time(page, control, sign)
                if turn >= WARM_UPS and delay:
                    kept.append(delay)
        here, *theirs = map(median, times)
        ratios = [f"{peer:8.1f} ms{peer / here:6.1f}x" for peer in theirs]
        print(f"{name:<14}{gesture:<5}{here:8.1f} ms", *ratios, flush=True)


def kilobytes_gzipped(text):
    return len(gzip.compress(text.encode())) / 1000


def frame_rates(page):
    results = []
    for name, maker in figures.catalogue().items():
        html = maker.scene().to_html()
        page.set_content(assets.page(html))
        rate, work = page.locator(".gr-figure[data-ready]").evaluate(FRAMES_A_SECOND, FRAMES)
        results.append((work, rate, kilobytes_gzipped(html), name))
    print(f"\nThe heaviest of {len(results)} scenes   frames/s   script ms/frame   kB gzipped")
    for work, rate, size, name in sorted(results, reverse=True)[:5]:
        print(f"{name:<28}{rate:8.1f}{work:14.1f}{size:15.1f}")
    _, rate, _, name = min(results, key=lambda result: result[1])
    print(f"Lowest frame rate: {rate:.1f} a second ({name})")
    shared = kilobytes_gzipped(assets.site_script() + assets.stylesheet())
    print(f"Script and stylesheet, shared by all: {shared:.1f} kB gzipped")


def main():
    random.seed(0)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 2400})
        print(f"Input to paint in JupyterLab, median of {REPEATS}")
        print(f"{'':<19}{'figure':>11}{'same scene':>19}{'bare sketch':>19}")
        with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
            for name in SAME_SCENE:
                input_to_paint(page, lab, name)
            page.close()
        frame_rates(browser.new_page(viewport={"width": 1200, "height": 900}))


if __name__ == "__main__":
    main()
