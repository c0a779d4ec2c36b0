"""A figure as HTML. Everything that takes up room is here, so the page does not jump."""

from __future__ import annotations

import json
from html import escape
from typing import TYPE_CHECKING, Any

from geomreg_edu.figures.inputs import Input
from geomreg_edu.figures.layout.panel import Panel
from geomreg_edu.figures.render.typeset import filled, to_html, to_speech
from geomreg_edu.figures.trace.numerals import PLACEHOLDER, WORD, write
from geomreg_edu.figures.trace.replay import Replay, pack
from geomreg_edu.figures.trace.tape import Live

if TYPE_CHECKING:
    from geomreg_edu.figures.scene import Readout, Scene


def _tag(name: str, classes: str, content: str = "", /, **attributes: Any) -> str:
    """An element. The content is HTML; attributes are text, and left out if None or False."""
    pairs = {"class": classes or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in pairs.items()
        if value is not None and value is not False
    )
    return f"<{name}{written}>" + ("" if name == "input" else f"{content}</{name}>")


class Writer:
    """Writes a figure with some inputs changed from their start."""

    def __init__(self, scene: Scene, drawings: list[Any], changes: dict[int, float]) -> None:
        self.scene, self.drawings = scene, drawings
        self.replay = Replay(scene.tape, changes)
        self.states = [Replay(scene.tape, state) for state in scene.states]
        self.numbers: list[tuple[Live, str]] = []
        self.conditions: list[Live] = []

    def figure(self) -> str:
        scene = self.scene
        presets = [_tag("button", "gr-preset", self.text(p), type="button") for p in scene.presets]
        reset = _tag("button", "gr-reset", "<span>Reset</span>", type="button", aria_label="Reset")
        buttons = [_tag("div", "gr-presets", "".join(presets)), reset]
        notes = [_tag("p", "", self.text(text), **self.when(when)) for text, when in scene.notes]
        parts = {
            "gr-buttons": buttons if scene.inputs else [],
            "gr-panels": list(map(self.panel, scene.panels, self.drawings)),
            "gr-controls": [self.control(each) for each in scene.inputs.values()],
            "gr-readouts": [self.readout(readout) for readout in scene.readouts],
            "gr-notes": notes,
        }
        body = "".join(
            _tag("div", name, "".join(part)) for name, part in parts.items() if any(part)
        )
        body += _tag("div", "gr-announcer", role="status")
        data = json.dumps(self.program(), separators=(",", ":"), ensure_ascii=False)
        body += _tag("script", "", data.replace("<", "\\u003c"), type="application/json")
        # The last two classes keep MathJax, in notebooks, away from dollar signs in the text.
        classes = "gr-figure tex2jax_ignore mathjax_ignore"
        return _tag("div", classes, body, role="group", aria_label=self.said(scene.description))

    def program(self) -> dict[str, Any]:
        scene = self.scene
        inputs = list(map(self.input, scene.inputs.values()))
        presets = [
            [(scene.tape.numbers[slot], value) for slot, value in preset.items()]
            for preset in scene.presets.values()
        ]
        speech = [(self.spoken(readout), readout.when) for readout in scene.readouts]
        speech += [(to_speech(text), when) for text, when in scene.notes]
        panels = [
            _without(drawing, "draggable", "camera", "whole")
            | {"labels": [_without(label, "text", "role", "kind") for label in drawing["labels"]]}
            | {"handles": [_without(handle, "label", "role") for handle in drawing["handles"]]}
            for drawing in self.drawings
        ]
        program = {"inputs": inputs, "presets": presets, "panels": panels}
        program |= {"numbers": self.numbers, "conditions": self.conditions}
        program["speech"] = [(self.pieces(text), when) for text, when in speech]
        # A drag tries many inputs, and asks each time only where they put the handle.
        return pack(scene.tape, program, first=[panel["handles"] for panel in panels])

    def input(self, each: Input) -> dict[str, Any]:
        keys = ("name", "kind", "entries", "start", "low", "high", "span", "step", "wrap")
        fields = {key: getattr(each, key) for key in keys}
        now = [self.replay.at(entry.slot) for entry in each.entries]
        if not each.strict and each.low is not None and each.high is not None:
            fields |= {"low": min(each.low, *now), "high": max(each.high, *now)}
        return fields | {"now": now}

    def panel(self, panel: Panel, drawing: dict[str, Any]) -> str:
        labels = "".join(
            _tag("span", f"gr-label gr-{label['role']} gr-{label['kind']}", text)
            for label in drawing["labels"]
            for text in [self.text(label["text"])]
        )
        content = _tag("svg", "", aria_hidden="true") + _tag("div", "", labels, aria_hidden="true")
        if panel.angles:
            name = f"{self.said(panel.title) or 'The 3-D view'}: turn it with the arrow keys"
            content += _tag("div", "gr-orbit", role="slider", tabindex=0, aria_label=name)
        content += "".join(self.handle(handle) for handle in drawing["handles"])
        title = _tag("div", "gr-title", self.text(panel.title))
        titled = any(other.title for other in self.scene.panels)
        size = f"--gr-share:{panel.share:g};--gr-height:{self.scene.height_of(panel):d}px"
        size += f";--gr-aspect:{drawing['camera'].aspect:.2f}"
        return _tag(
            "div", "gr-panel", title * titled + _tag("div", "gr-stage", content), style=size
        )

    def handle(self, handle: dict[str, Any]) -> str:
        slots = {entry.slot for entry in handle["moves"]}
        moved = [i for i in self.scene.inputs.values() if slots & {e.slot for e in i.entries}]
        name = self.said(handle["label"] or " and ".join(each.label for each in moved))
        keys = "arrow keys" + ", Page Up and Page Down" * (len(slots) == 3)
        return _tag(
            "div",
            f"gr-handle gr-{handle['role']}",
            role="slider",
            tabindex=0,
            aria_label=f"{name}: move it with the {keys}",
        )

    def control(self, each: Input) -> str:
        slot = each.entries[0].slot
        label, value = self.text(each.label), self.replay.at(slot)
        common = {"data_input": each.name, "aria_label": self.said(each.label)}
        if each.kind == "slider":
            limits = {"min": each.low, "max": each.high, "step": each.step, "value": value}
            slider = _tag("input", "", type="range", **limits, **common)
            ends = [Replay(self.scene.tape, {slot: end or 0}) for end in (each.low, each.high)]
            room = _room([each.shown], ends)
            shown = _tag("span", "gr-shown", self.text(each.shown), data_room=room)
            return _tag(
                "label", f"gr-slider gr-{each.role}", f"<span>{label}</span>{slider}{shown}"
            )
        if each.kind == "toggle":
            box = _tag("input", "", type="checkbox", checked=bool(value), **common)
            return _tag("label", "gr-toggle", f"{box}<span>{label}</span>")
        if each.kind == "choice":
            buttons = "".join(
                _tag("button", "", self.text(option), type="button") for option in each.options
            )
            content = f"<span>{label}</span>{_tag('div', 'gr-options', buttons)}"
            return _tag("div", "gr-choice", content, role="group", **common)
        return ""

    def readout(self, readout: Readout) -> str:
        cells = list(readout.cells.flat)
        if readout.cells.ndim == 2:
            entries = [
                _tag("span", "", self.text(c), data_room=_room([c], self.states)) for c in cells
            ]
            columns = f"--gr-columns:{readout.cells.shape[1]}"
            value = _tag("span", "gr-matrix", "".join(entries), style=columns)
        else:
            text, room = ", ".join(map(self.text, cells)), _room(cells, self.states)
            if readout.cells.ndim:
                text, room = f"({text})", f"({room})0"
            value = _tag("span", "", text, data_room=room)
        label = _tag("span", f"gr-{readout.role}", self.text(readout.label))
        content = f"{label}<span>=</span>{value}"
        return _tag("div", "gr-readout", content, **self.when(readout.when))

    def spoken(self, readout: Readout) -> str:
        return f"{to_speech(readout.label)} = {', '.join(map(to_speech, readout.cells.flat))}."

    def text(self, label: str) -> str:
        return to_html(label, self.number)

    def said(self, label: str) -> str:
        return filled(to_speech(label), self.replay.at)

    def number(self, slot: int, spec: str) -> str:
        self.numbers.append((self.scene.tape.numbers[slot], spec))
        text = escape(write(self.replay.at(slot), spec))
        kind = "" if spec.startswith(WORD) else "gr-number"
        return _tag("span", kind, text, data_number=len(self.numbers) - 1)

    def when(self, condition: Live) -> dict[str, Any]:
        self.conditions.append(condition)
        hidden = not self.replay(condition) > 0
        return {"data_when": len(self.conditions) - 1, "data_off": hidden and ""}

    def pieces(self, text: str) -> list[Any]:
        """Text as a list of strings and (number, format) pairs."""
        parts = PLACEHOLDER.split(text)
        pieces: list[Any] = [parts[0]]
        for slot, spec, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            pieces += [(self.scene.tape.numbers[int(slot)], spec), after]
        return pieces


def _room(cells: list[str], states: list[Replay]) -> str:
    """Text as wide as these cells get, in any of the states."""
    text = ", ".join(map(to_speech, cells))
    return max((filled(text, state.at) for state in states), key=len)


def _without(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in keys}
