// @ts-check
// What the bar with the Save and Restore buttons says.

/** @param {Element} bar  @param {string[]} lines */
export function tell(bar, ...lines) {
  writeLines(/** @type {Element} */ (bar.querySelector(".gr-notice")), lines);
}

/** @param {Element} place  @param {string[]} lines */
export function writeLines(place, lines) {
  const paragraphs = lines.map((line) =>
    Object.assign(document.createElement("p"), { textContent: line })
  );
  place.replaceChildren(...paragraphs);
}

/**
 * One line that names some parts by exercise, or no line if there are none.
 * @param {string} heading  @param {{ title: string, name: string }[]} parts
 */
export function listing(heading, parts) {
  const exercises = [...new Set(parts.map(({ title }) => title))].map((title) => {
    const names = parts.filter((part) => part.title === title).map(({ name }) => name);
    return `${title} (${[...new Set(names)].join(", ")})`;
  });
  return parts.length ? [`${heading}: ${exercises.join("; ")}.`] : [];
}
