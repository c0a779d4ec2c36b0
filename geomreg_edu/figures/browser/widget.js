// @ts-check
// The entry point for anywidget: each input is kept equal to its trait.

import { mountFigure } from "./mount.js";

/** @import { State } from "./state.js" */

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {(event: string, callback: () => void) => void} on
 * @property {() => void} save_changes
 */

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  let sending = false;
  el.classList.add("gr-widget");
  let state = mount();

  /** @param {State} into */
  function take(into) {
    for (const { name, entries } of into.program.inputs) {
      entries.forEach((slot, i) => into.replay.set(slot, model.get(name)[i]));
    }
  }

  function send() {
    sending = true;
    for (const { name, entries } of state.program.inputs) {
      model.set(name, entries.map(state.replay.number));
    }
    sending = false;
    model.save_changes();
  }

  function mount() {
    el.innerHTML = model.get("_html");
    const mounted = mountFigure(/** @type {HTMLElement} */ (el.firstElementChild));
    take(mounted);
    mounted.listeners.push(send);
    return mounted;
  }

  // Python sends new HTML when its values need a wider frame.
  model.on("change:_html", () => state = mount());
  for (const { name } of state.program.inputs) {
    model.on(`change:${name}`, () => {
      if (sending) return;
      take(state);
      state.show([]);
    });
  }
}

export default { render };
