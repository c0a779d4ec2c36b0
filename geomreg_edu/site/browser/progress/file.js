// @ts-check
// The file of answers that a reader saves, restores or hands in. docs/reader.md describes it.
import { readWork } from "./formats.js";
import { noteInFile } from "./progress.js";
import { PROGRESS_VERSION } from "./work.js";

/**
 * @typedef {object} Saved  `sheet` and `student` are those of an assignment.
 * @property {string} [sheet]
 * @property {string} [student]
 * @property {Record<string, import("./work.js").Work>} exercises
 */

const PROGRESS_FORMAT = "geomreg-progress";
const LARGEST_PROGRESS_FILE = 20e6;

/** @param {Saved} saved  @returns {string} The file's name. */
export function saveFile(saved) {
  const head = { format: PROGRESS_FORMAT, version: PROGRESS_VERSION, time: Date.now() };
  const text = JSON.stringify({ ...head, ...saved }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `${saved.sheet ?? "geomreg"}-answers.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  noteInFile(Object.keys(saved.exercises));
  return download;
}

/** All of a file is read before any is used. @param {File} file  @returns {Promise<Saved>} */
export async function readFile(file) {
  if (file.size > LARGEST_PROGRESS_FILE) throw new Error("It is larger than 20 MB.");
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format === PROGRESS_FORMAT && saved.version > PROGRESS_VERSION) {
    throw new Error("A newer edition of the book saved it.");
  }
  if (saved?.format !== PROGRESS_FORMAT || saved.exercises?.constructor !== Object) {
    throw new Error("It is not a whole file of saved answers.");
  }
  const exercises = Object.entries(saved.exercises).map(([key, entry]) => {
    const work = readWork(entry);
    if (!work) throw new Error(`Its entry for “${key}” is damaged.`);
    return [key, work];
  });
  return { sheet: saved.sheet, student: saved.student, exercises: Object.fromEntries(exercises) };
}
