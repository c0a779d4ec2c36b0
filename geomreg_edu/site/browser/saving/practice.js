// @ts-check
// A chapter's buttons that save all of a reader's practice to a file, and restore it.
import { saveFile } from "../progress/file.js";
import { tell } from "./notices.js";
import { isPracticeKey, loadWork, practiceKeys } from "../progress/progress.js";
import { wireRestoring } from "./restoring.js";

/** @param {Element} bar  @param {import("../forms/exercise.js").ExerciseForm[]} forms */
export function wirePractice(bar, forms) {
  forms.forEach((form) => form.start());
  bar.querySelector(".gr-save")?.addEventListener("click", () => {
    const exercises = Object.fromEntries(practiceKeys().map((key) => [key, loadWork(key)]));
    tell(bar, `Saved ${saveFile({ exercises })}.`);
  });
  wireRestoring(bar, forms, { accept: practiceIn, refresh: (form) => form.resume() });
}

/** @param {import("../progress/file.js").Saved} saved */
function practiceIn({ sheet, exercises }) {
  if (sheet) throw new Error(`It is for the assignment “${sheet}”. Restore it on that page.`);
  return Object.fromEntries(Object.entries(exercises).filter(([key]) => isPracticeKey(key)));
}
