// @ts-check
// What an assignment's page says that the grader will find.
import { listing } from "./notices.js";
import { loadWork } from "../progress/progress.js";
import { isDraft, isUnchecked } from "../progress/work.js";

/**
 * @typedef {import("../progress/work.js").Part} Part
 * @typedef {{ title: string, name: string, fingerprint: string, part: Part }} Listed
 */

/** @type {[string, (part: Part) => boolean][]} */
const TALLY_HEADINGS = [
  ["No answer", (part) => !part.counted && (!isDraft(part) || part.fault === "blank")],
  ["Not read, so worth nothing", isUnread],
  ["Typed but not checked (saving checks these, and they then count)", isUnchecked],
  ["An earlier answer counts", isEarlierAnswerFinal],
];

/** @param {Part} part */
export function isUnread(part) {
  return (part.counted?.status ?? part.fault) === "unreadable";
}

/** @param {Part} part */
function isEarlierAnswerFinal(part) {
  return part.counted !== null && part.counted.text !== part.text && !isUnchecked(part);
}

/**
 * Every part of the assignment, as it is stored for one student.
 * @param {import("../forms/exercise.js").ExerciseForm[]} forms  @param {string} variant
 * @returns {Listed[]}
 */
export function partsOfAssignment(forms, variant) {
  return forms.flatMap((form) => {
    // Until the checker has given the numbers, those last worked on stand for them.
    const last = loadWork(form.key).attempts.findLast((attempt) => attempt.variant === variant);
    const { fingerprint } = form.isLive ? form.numbers : last ?? { fingerprint: "" };
    return form.storedParts({ variant, fingerprint })
      .map(([name, part]) => ({ title: form.title, name, fingerprint, part }));
  });
}

/** @param {Listed[]} parts */
export function tallyLines(parts) {
  const count = parts.filter(({ part }) => part.counted).length;
  const lists = TALLY_HEADINGS.flatMap(([heading, applies]) =>
    listing(heading, parts.filter(({ part }) => applies(part)))
  );
  return [`Parts with an answer for the grader: ${count} of ${parts.length}.`, ...lists];
}

/** A text that changes whenever an answer does. @param {Listed[]} parts */
export function summaryOfAnswers(parts) {
  const begun = parts.filter(({ part }) => part.counted || isDraft(part));
  return JSON.stringify(begun.map(({ name, fingerprint, part }) => {
    return [name, fingerprint, part.counted?.text, isDraft(part) && part.text];
  }));
}
