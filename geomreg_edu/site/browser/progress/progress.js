// @ts-check
// A reader's work, kept in this browser. Each exercise has its own key, and each change starts
// from what is stored, so that two tabs do not undo each other.
import { readWork } from "./formats.js";
import { mergeWork } from "./merging.js";
import { readStored, storedKeys, writeStored } from "./storage.js";
import { emptyWork, PROGRESS_VERSION } from "./work.js";

/** @typedef {import("./work.js").Work} Work */

/**
 * Work that could not be stored, so that it can still be saved to a file. `over` is what storage
 * held at the time.
 * @type {Map<string, { work: Work, over: string | null, isInFile: boolean }>}
 */
const unstored = new Map();
let hasAskedToPersist = false;

/** @param {string} key  @returns {{ work: Work, trouble: "" | "newer" | "damaged" }} */
function inStorage(key) {
  const text = readStored(key);
  if (text === null) return { work: emptyWork(), trouble: "" };
  try {
    const entry = JSON.parse(text);
    if (entry.version > PROGRESS_VERSION) return { work: emptyWork(), trouble: "newer" };
    const work = readWork(entry);
    if (work) return { work, trouble: "" };
  } catch { /* it is not whole JSON */ }
  return { work: emptyWork(), trouble: "damaged" };
}

/** @param {string} key  @returns {Work} */
export function loadWork(key) {
  const held = unstored.get(key);
  if (!held) return inStorage(key).work;
  const work = structuredClone(held.work);
  const hasAnotherTabWritten = readStored(key) !== held.over;
  if (hasAnotherTabWritten) mergeWork(work, inStorage(key).work);
  return work;
}

/**
 * @param {string} key  @param {(work: Work) => void} change
 * @returns {boolean} Whether the work is in storage.
 */
export function updateWork(key, change) {
  const work = loadWork(key);
  const before = JSON.stringify(work);
  change(work);
  const isChanged = JSON.stringify(work) !== before;
  if (!isChanged && !unstored.has(key)) return true;
  if (store(key, work)) unstored.delete(key);
  else if (isChanged) unstored.set(key, { work, over: readStored(key), isInFile: false });
  dispatchEvent(new Event("gr-progress"));
  return !unstored.has(key);
}

/** @param {string} key  @param {Work} work */
function store(key, work) {
  if (!hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {}); // or a browser may clear an idle site's data
  }
  const { trouble } = inStorage(key);
  if (trouble === "newer") return false;
  if (trouble === "damaged") writeStored(`damaged:${key}`, readStored(key) ?? "");
  return writeStored(key, JSON.stringify(work));
}

/** What the reader must know about the keeping of an exercise's work. @param {string} key */
export function storageWarning(key) {
  const { trouble } = inStorage(key);
  if (trouble === "newer") {
    return "A newer edition of this site has stored your work, so this page cannot show it " +
      "or keep changes. Save to a file anything that you typed here, and reload.";
  }
  if (unstored.has(key)) {
    return "This browser cannot keep your answers. Save them to a file before you leave.";
  }
  return trouble &&
    "What this browser had stored here is damaged. Restore a file, if you have one.";
}

/** An assignment's keys have a slash, and a note's have a colon. @param {string} key */
export function isPracticeKey(key) {
  return !/[/:]/.test(key);
}

export function practiceKeys() {
  return [...new Set([...storedKeys(), ...unstored.keys()])].filter(isPracticeKey).sort();
}

/** @param {string[]} keys */
export function noteInFile(keys) {
  for (const [key, held] of unstored) held.isInFile ||= keys.includes(key);
}

export function wouldLeavingLoseWork() {
  return [...unstored.values()].some((held) => !held.isInFile);
}
