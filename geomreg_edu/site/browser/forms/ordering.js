// @ts-check
// A proof to assemble. Steps move between two lists, by dragging or by their buttons, and a hidden
// input holds the labels of the chosen ones, just as a student would type them in a notebook.

/** @param {HTMLElement} root */
function listsOf(root) {
  const [offered, chosen] = root.querySelectorAll("ol");
  const input = /** @type {HTMLInputElement} */ (root.querySelector("input"));
  return { offered, chosen, input };
}

/** Arrange the steps as the hidden input says. @param {HTMLElement} root */
export function showOrdering(root) {
  const { offered, chosen, input } = listsOf(root);
  const steps = new Map([...root.querySelectorAll("li")].map((li) => [li.dataset.label, li]));
  for (const label of [...steps.keys()].sort()) offered.append(steps.get(label) ?? "");
  for (const label of input.value.split(", ")) chosen.append(steps.get(label) ?? "");
  root.normalize();
}

/** @param {HTMLElement} root */
export function wireOrdering(root) {
  const { offered, chosen, input } = listsOf(root);
  const announcer = /** @type {HTMLElement} */ (root.querySelector("[aria-live]"));

  /** @param {HTMLElement} step */
  function moved(step) {
    const labels = [...chosen.querySelectorAll("li")].map((li) => li.dataset.label);
    input.value = labels.join(", ");
    showOrdering(root);
    const place = labels.indexOf(step.dataset.label) + 1;
    const where = place ? `is line ${place} of ${labels.length}` : "is not in your proof";
    announcer.textContent = `Step ${step.dataset.label} ${where}.`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  root.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const step = button?.closest("li");
    if (!button || !step) return;
    const move = button.dataset.move;
    if (move === "use") chosen.append(step);
    if (move === "remove") offered.append(step);
    if (move === "up") step.previousElementSibling?.before(step);
    if (move === "down") step.nextElementSibling?.after(step);
    moved(step);
    // Moving an element drops the focus. Give it back, to the button that now stands in its place.
    const next = move === "use" ? "remove" : move === "remove" ? "use" : move;
    /** @type {HTMLElement} */ (step.querySelector(`[data-move="${next}"]`)).focus();
  });

  /** @type {HTMLElement | null} */
  let dragged = null;
  root.addEventListener("dragstart", (event) => {
    dragged = event.target instanceof HTMLLIElement ? event.target : null;
  });
  root.addEventListener("dragend", () => dragged = null);
  for (const list of [offered, chosen]) {
    list.addEventListener("dragover", (event) => dragged && event.preventDefault());
    list.addEventListener("drop", (event) => {
      if (!dragged) return;
      event.preventDefault();
      const below = [...list.children].find((step) => {
        const { top, height } = step.getBoundingClientRect();
        return step !== dragged && event.clientY < top + height / 2;
      });
      list.insertBefore(dragged, below ?? null);
      moved(dragged);
    });
  }
}
