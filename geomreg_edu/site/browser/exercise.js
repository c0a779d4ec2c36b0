// @ts-check
// Wires one exercise's form to the checker and to the stored progress.
import { enliven } from "./checker.js";
import { showOrdering, wireOrdering } from "./ordering.js";
import { loadWork, updateWork } from "./progress.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

export class ExerciseForm {
  /**
   * @param {HTMLFormElement} form  @param {import("./checker.js").Checker} checker
   * @param {Record<string, string>} verdicts  The word for each status.
   */
  constructor(form, checker, verdicts) {
    this.form = form;
    this.checker = checker;
    this.verdicts = verdicts;
    this.id = form.getAttribute("data-exercise") ?? "";
    this.sheet = form.getAttribute("data-sheet") ?? "";
    this.key = form.getAttribute("data-key") ?? "";
    this.variant = "book";
    this.bookProblem = this.find(".gr-problem");
    this.all(".gr-ordering").forEach(wireOrdering);

    form.addEventListener("input", (event) => this.edited(/** @type {Box} */ (event.target)));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    });
    form.addEventListener("click", async (event) => {
      const button = /** @type {HTMLButtonElement} */ (event.target);
      if (!button.matches(".gr-another, .gr-original")) return;
      await this.show(button.value);
      this.find(".gr-another").focus({ preventScroll: true }); // the old button has gone
    });
    this.fill();
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.form.querySelector(selector));
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.form.querySelectorAll(selector)]);
  }

  get fingerprint() {
    return this.find(".gr-problem").dataset.fingerprint ?? "";
  }

  /** What stands in the boxes. Ticked options are joined as one would type them: "A, C". */
  answers() {
    const data = new FormData(this.form);
    for (const box of this.form.querySelectorAll("textarea")) {
      if (box.value === box.defaultValue) data.delete(box.name); // starter code is no answer
    }
    const names = this.all("[data-part]").map((part) => part.dataset.part ?? "");
    return Object.fromEntries(names.map((name) => [name, data.getAll(name).join(", ")]));
  }

  /** The stored work on the numbers on show, without any other. */
  presentWork() {
    const work = loadWork(this.key);
    const attempt = work.attempts[this.variant];
    return { ...work, attempts: attempt ? { [this.variant]: attempt } : {} };
  }

  /** Put the stored answers and verdicts for the numbers on show into the form. */
  fill() {
    const attempt = loadWork(this.key).attempts[this.variant];
    this.form.setAttribute("data-variant", this.variant);
    for (const part of this.all("[data-part]")) {
      const name = part.dataset.part ?? "";
      const answer = attempt?.answers[name];
      if (answer === undefined) continue;
      for (const box of /** @type {NodeListOf<Box>} */ (part.querySelectorAll("[name]"))) {
        if ("checked" in box && ["radio", "checkbox"].includes(box.type)) {
          box.checked = answer.split(", ").includes(box.value);
        } else box.value = answer || (box.type === "textarea" ? box.defaultValue : "");
      }
      const status = attempt.fingerprint === this.fingerprint ? attempt.status[name] : undefined;
      if (status !== part.dataset.status) judge(part, status, this.verdicts[status ?? ""]);
    }
    this.all(".gr-ordering").forEach(showOrdering);
  }

  /** Return to the numbers that the reader last worked on. */
  resume() {
    const { variant } = loadWork(this.key);
    if (variant !== this.variant) this.show(variant);
  }

  /** @param {{ records: string[] } | { time: number }} news  Of a check, or of an edit. */
  store(news) {
    const answers = this.answers();
    const parts = this.all("[data-part]");
    const status = Object.fromEntries(
      parts.map(({ dataset }) => [dataset.part, dataset.status ?? ""]),
    );
    this.remember((work) => {
      work.variant = this.variant;
      work.solved ||= Object.values(status).every((verdict) => verdict === "correct");
      const { fingerprint } = this;
      const before = work.attempts[this.variant] ?? { time: 0 };
      work.attempts[this.variant] = { ...before, answers, status, fingerprint, ...news };
    });
  }

  /** @param {Parameters<typeof updateWork>[1]} change */
  remember(change) {
    if (!updateWork(this.key, change)) {
      this.say("This browser cannot keep your answers. Save them to a file before you leave.");
    }
  }

  /** A verdict belongs to the answer that earned it. @param {Box} box */
  edited(box) {
    if (!box.name) return; // a control of a figure
    judge(/** @type {HTMLElement} */ (box.closest("[data-part]")), undefined);
    this.store({ time: Date.now() });
  }

  /** @returns {Promise<boolean>} Whether what now stands in the boxes has been checked. */
  async check() {
    const [answers, variant] = [this.answers(), this.variant];
    const reply = await this.call("check", { variant, answers });
    if (!reply || variant !== this.variant) return false;
    const now = this.answers();
    for (const part of this.all("[data-part]")) {
      const name = part.dataset.part ?? "";
      if (now[name] === answers[name]) judge(part, reply.parts[name].status, reply.parts[name]);
    }
    this.store({ records: reply.records });
    return Object.keys(now).every((name) => now[name] === answers[name]);
  }

  /** Change to other numbers. Work on the present ones stays stored. @param {string} variant */
  async show(variant) {
    if (variant === "book") {
      this.find(".gr-problem").replaceWith(this.bookProblem);
      this.say("");
    } else {
      const html = await this.call("problem", { variant });
      if (!html) return;
      this.find(".gr-problem").outerHTML = html;
      enliven(this.find(".gr-problem"));
      this.all(".gr-ordering").forEach(wireOrdering);
    }
    this.variant = variant;
    this.fill();
    this.remember((work) => work.variant = variant);
  }

  /** @param {string} name  @param {object} request */
  async call(name, request) {
    this.say(this.checker.ready ? "Working…" : "Loading the checker…");
    this.form.ariaBusy = "true";
    try {
      const reply = await this.checker.call(name, { sheet: this.sheet, id: this.id, ...request });
      this.say("");
      return reply;
    } catch (error) {
      this.say(/** @type {Error} */ (error).message);
    } finally {
      this.form.ariaBusy = "false";
    }
  }

  /** @param {boolean} locked */
  lock(locked) {
    for (const part of this.all(".gr-part, .gr-button")) part.inert = locked;
  }

  /** @param {string} message */
  say(message) {
    this.find(".gr-notice").textContent = message;
  }
}

/**
 * Show a part's verdict: the checker's feedback if it has just spoken, or else a word from storage.
 * @param {HTMLElement} part  @param {string | undefined} status
 * @param {{ html: string, printed: string } | string} [feedback]
 */
function judge(part, status, feedback) {
  const verdict = /** @type {HTMLElement} */ (part.querySelector(".gr-verdict"));
  part.dataset.status = status ?? "";
  if (typeof feedback === "object") {
    verdict.innerHTML = feedback.html;
    enliven(verdict);
    if (feedback.printed) {
      verdict.appendChild(document.createElement("pre")).textContent = feedback.printed;
    }
  } else verdict.textContent = feedback ?? "";
}
