// @ts-check
// The Restore button: it merges a file into this browser's work, and says what became of each part.
import { readFile } from "../progress/file.js";
import { mergeWork } from "../progress/merging.js";
import { listing, tell } from "./notices.js";
import { updateWork } from "../progress/progress.js";

/**
 * @typedef {import("../forms/exercise.js").ExerciseForm} Form
 * @typedef {import("../progress/file.js").Saved} Saved
 * @typedef {Saved["exercises"]} Exercises
 */

const MOST_PARTS_NAMED = 20;
const CONFLICT_HEADINGS = {
  replaced: "Taken in place of a worse or unchecked answer here",
  kept: "Kept as it was here, since the file's answer is not known to be better",
};

/**
 * @param {Element} bar  @param {Form[]} forms
 * @param {object} page
 * @param {(saved: Saved) => Exercises | Promise<Exercises>} page.accept  The work in a file that
 *   belongs on this page. It throws the reason if the file does not.
 * @param {(form: Form) => Promise<unknown>} page.refresh
 */
export function wireRestoring(bar, forms, { accept, refresh }) {
  const picker = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
  bar.querySelector(".gr-restore")?.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    tell(bar, "Reading the file…");
    let saved, exercises;
    try {
      saved = await readFile(file);
      exercises = await accept(saved);
    } catch (error) {
      return tell(bar, `Could not restore that file. ${/** @type {Error} */ (error).message}`);
    } finally {
      picker.value = ""; // so that the same file can be chosen again
    }
    const lines = restore(exercises, forms);
    const left = Object.keys(saved.exercises).filter((key) => !(key in exercises));
    if (left.length) lines.push(`Left in the file, as not set here: ${left.join(", ")}.`);
    tell(bar, ...lines);
    bar.scrollIntoView({ block: "nearest" });
    forms.forEach(refresh);
  });
}

/** @param {Exercises} exercises  @param {Form[]} forms  @returns {string[]} A report. */
function restore(exercises, forms) {
  /** @type {{ title: string, name: string, outcome: string }[]} */
  const parts = [];
  const notStored = [];
  for (const [key, theirs] of Object.entries(exercises)) {
    const form = forms.find((form) => form.key === key);
    const title = form?.title ?? key;
    const isStored = updateWork(key, (ours) => {
      for (const { name, outcome } of mergeWork(ours, theirs)) {
        parts.push({ title, name, outcome });
        const view = form?.views.find((view) => view.name === name);
        if (view && outcome === "kept") view.fold.open = true;
      }
    });
    if (!isStored) notStored.push(title);
  }
  return [headline(parts.length, notStored), ...outcomeLines(parts)];
}

/** @param {number} answers  @param {string[]} notStored */
function headline(answers, notStored) {
  if (!notStored.length) return answers ? "Restored." : "That file holds no answers.";
  return "Not restored for good: keep the file. This browser could not store these, so they " +
    `last only while this page is open: ${notStored.join("; ")}.`;
}

/** @param {{ title: string, name: string, outcome: string }[]} parts */
function outcomeLines(parts) {
  /** @param {string} wanted */
  const having = (wanted) => parts.filter(({ outcome }) => outcome === wanted);
  const taken = having("taken");
  const lines = taken.length > MOST_PARTS_NAMED
    ? [`Taken from the file: the answers to ${taken.length} parts.`]
    : listing("Taken from the file", taken);
  for (const [outcome, heading] of Object.entries(CONFLICT_HEADINGS)) {
    lines.push(...listing(heading, having(outcome)));
  }
  if (having("same").length) lines.push(`Parts that were already here: ${having("same").length}.`);
  if (having("kept").length || having("replaced").length) {
    lines.push("Each answer that gave way is below its box, first under “Other answers”.");
  }
  return lines;
}
