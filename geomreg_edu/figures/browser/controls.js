// @ts-check
// Sliders, tick boxes, choices, presets and live text.

import { all, setAttribute, watching } from "./draw.js";
import { write } from "./number_formats.js";

/** @import { Changes } from "./types.js" */
/** @import { State } from "./state.js" */

const QUIET_MILLISECONDS = 500;

/** @type {(root: HTMLElement, state: State) => void} */
export function wireControls(root, state) {
  for (const element of all(root, "[data-input]")) {
    const input = state.program.inputs.find(({ name }) => name === element.dataset.input);
    const slot = /** @type {number} */ (input?.entries[0]);
    const value = () => state.replay.number(slot);
    if (element instanceof HTMLInputElement) {
      const slides = element.type === "range";
      element.dataset.lmSuppressShortcuts = "true";
      element.addEventListener("input", () => {
        const given = Number(slides ? element.value : element.checked);
        state.change([[slot, state.limited(slot, given)]]);
      });
      state.painters.push(() => {
        if (slides) element.valueAsNumber = value();
        else element.checked = value() > 0;
      });
    }
    all(element, "button").forEach((button, index) => {
      button.addEventListener("click", () => state.change([[slot, index]]));
      state.painters.push(() => setAttribute(button, "aria-pressed", value() === index));
    });
  }
}

/** @type {(root: HTMLElement, state: State) => void} */
export function wireButtons(root, state) {
  const { inputs, presets } = state.program;
  /** @type {(inputs: import("./types.js").Input[]) => Changes} */
  const starts = (chosen) => {
    /** @type {Changes} */
    const changes = [];
    for (const { entries, start } of chosen) {
      entries.forEach((slot, index) => changes.push([slot, start[index]]));
    }
    return changes;
  };
  all(root, ".gr-reset")[0]?.addEventListener("click", () => state.glide(starts(inputs)));
  all(root, ".gr-preset").forEach((button, index) => {
    // A preset leaves the view as the reader has turned it, unless it names a camera.
    const rest = starts(inputs.filter(({ kind }) => kind !== "camera"));
    const changes = [...new Map([...rest, ...presets[index]])];
    button.addEventListener("click", () => state.glide(changes));
    state.painters.push(() => {
      const reached = changes.every(([slot, value]) => state.replay.number(slot) === value);
      setAttribute(button, "aria-pressed", reached);
    });
  });
}

/** @type {(root: HTMLElement, state: State) => void} */
export function wireText(root, state) {
  const { program, replay } = state;
  for (const element of all(root, "[data-number]")) {
    const [slot, spec] = program.numbers[Number(element.dataset.number)];
    const text = new Text(element.textContent ?? "");
    element.replaceChildren(text);
    state.painters.push(watching(replay, [slot], () => {
      const written = write(replay.number(slot), spec);
      if (text.data !== written) text.data = written;
    }));
  }
  for (const element of all(root, "[data-when]")) {
    const slot = program.conditions[Number(element.dataset.when)];
    const paint = () => element.toggleAttribute("data-off", !(replay.number(slot) > 0));
    state.painters.push(watching(replay, [slot], paint));
  }

  // A screen reader hears what has changed, once the reader pauses.
  /** @type {(piece: string | [number, string]) => string} */
  const said = (piece) =>
    typeof piece === "string" ? piece : write(replay.number(piece[0]), piece[1]);
  const sentences = () => {
    const shown = program.speech.filter(([, when]) => replay.number(when) > 0);
    return shown.map(([pieces]) => pieces.map(said).join(""));
  };
  let heard = sentences();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  state.listeners.push(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const news = sentences().filter((sentence) => !heard.includes(sentence));
      all(root, ".gr-announcer")[0].textContent = news.join(" ");
      heard = sentences();
    }, QUIET_MILLISECONDS);
  });
}
