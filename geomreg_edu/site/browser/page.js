// @ts-check
// Starts the exercises of a page, and shows progress there and in the table of contents.
import { Checker } from "./checker.js";
import { ExerciseForm } from "./exercise.js";
import { loadWork } from "./progress.js";
import { wireAssignment, wirePractice } from "./saving.js";

/** @param {Record<string, string[]>} sheets  The ids of each sheet's exercises. */
function showProgress(sheets) {
  /** @param {string[]} ids */
  const solved = (ids) => ids.filter((id) => loadWork(id).solved).length;
  for (const link of document.querySelectorAll(".bd-docs-nav a")) {
    const page = /** @type {HTMLAnchorElement} */ (link).pathname.split("/").pop() ?? "";
    const ids = sheets[page.replace(/\.html$/, "")] ?? [];
    link.querySelector(".gr-count")?.remove();
    if (!solved(ids)) continue;
    const count = Object.assign(document.createElement("span"), { className: "gr-count" });
    count.textContent = `${solved(ids)}/${ids.length}`;
    count.title = "Exercises solved";
    link.append(count);
  }
  for (const bar of document.querySelectorAll(".gr-progress[data-sheet]")) {
    const ids = sheets[bar.getAttribute("data-sheet") ?? ""];
    const meter = /** @type {HTMLProgressElement} */ (bar.querySelector("progress"));
    meter.value = solved(ids);
    /** @type {Element} */ (bar.querySelector("b")).textContent = String(meter.value);
  }
  for (const form of document.querySelectorAll(".gr-exercise")) {
    form.classList.toggle("gr-solved", loadWork(form.getAttribute("data-key") ?? "").solved);
  }
}

/**
 * @param {Record<string, string[]>} sheets  @param {Record<string, string>} verdicts
 * @param {URL} checkerFolder
 */
export function startPage(sheets, verdicts, checkerFolder) {
  const checker = new Checker(checkerFolder);
  const elements = /** @type {NodeListOf<HTMLFormElement>} */ (
    document.querySelectorAll("form.gr-exercise")
  );
  const forms = [...elements].map((element) => new ExerciseForm(element, checker, verdicts));
  const assignment = document.querySelector(".gr-assignment");

  // The checker is a large download, so it waits until the reader nears an exercise.
  for (const form of forms) {
    const nearing = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearing.disconnect();
      checker.call("prepare", { sheet: form.sheet }).catch((error) => form.say(error.message));
      if (!assignment) form.resume();
    }, { rootMargin: "1200px" });
    nearing.observe(form.form);
  }

  const bar = document.querySelector(".gr-progress");
  if (assignment && bar) wireAssignment(assignment, bar, forms);
  else if (bar) wirePractice(bar, forms, Object.values(sheets).flat());
  addEventListener("gr-progress", () => showProgress(sheets));
  // Another tab may change the answers while this page is open, or while Back holds it.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      forms.forEach((form) => form.fill());
      showProgress(sheets);
    });
  }
  showProgress(sheets);
}
