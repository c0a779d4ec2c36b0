// @ts-check
// The page's side of the checker, which is the library's own Python running in a worker.

const SECONDS_ALLOWED = 5;

/** @typedef {{ worker: Worker, ready: boolean, started: Promise<unknown> }} Running */

export class Checker {
  /** @param {URL} folder  Holds worker.js, Pyodide and KaTeX. */
  constructor(folder) {
    this.folder = folder;
    this.starts = 0; // A browser never retries a failed import from the same address.
    /** @type {Running | null} */
    this.running = null;
    /** @type {Promise<unknown>} One request at a time, so that each has its own time limit. */
    this.queue = Promise.resolve();
  }

  get ready() {
    return this.running?.ready ?? false;
  }

  /** Begin loading, unless that has been done. After a failure, the next call tries again. */
  async start() {
    if (location.protocol === "file:") {
      throw new Error(
        "The checker cannot run in a page opened from a file. Use “geomreg serve”, or any web host.",
      );
    }
    if (!this.running) {
      const worker = new Worker(new URL("worker.js", this.folder), { type: "module" });
      const katex = import(new URL(`../katex/katex.min.js#${this.starts++}`, this.folder).href);
      this.running = { worker, ready: false, started: Promise.all([nextReply(worker), katex]) };
    }
    const running = this.running;
    try {
      await running.started;
    } catch {
      if (this.running === running) this.stop();
      throw new Error("The checker could not load. Your answers are kept; check your connection.");
    }
    running.ready = true;
    return running.worker;
  }

  stop() {
    this.running?.worker.terminate();
    this.running = null;
  }

  /**
   * Call a function of site/in_page.py.
   * @param {string} name  @param {{ sheet: string } & Record<string, unknown>} request
   * @returns {Promise<any>}
   */
  call(name, request) {
    const reply = this.queue.then(async () => {
      const worker = await this.start();
      // A sheet's first use imports it. That is our time, so it is not held against the reader's code.
      await ask(worker, "prepare", request);
      let timer;
      const tooSlow = new Promise((_, reject) => {
        timer = setTimeout(() => {
          this.stop();
          this.start().catch(() => {});
          reject(new Error(`Stopped after ${SECONDS_ALLOWED} seconds. Is there an endless loop?`));
        }, SECONDS_ALLOWED * 1000);
      });
      try {
        return await Promise.race([ask(worker, name, request), tooSlow]);
      } finally {
        clearTimeout(timer);
      }
    }).catch((error) => {
      if (error.cause === "crash") this.stop(); // Python may be in no state to go on
      throw error;
    });
    this.queue = reply.catch(() => {});
    return reply;
  }
}

/** @param {Worker} worker  @param {string} name  @param {object} request */
function ask(worker, name, request) {
  worker.postMessage({ name, request });
  return nextReply(worker);
}

/** @param {Worker} worker */
function nextReply(worker) {
  return new Promise((resolve, reject) => {
    /** @param {string} why */
    const fail = (why) => reject(new Error(`The checker failed: ${why}`, { cause: "crash" }));
    worker.onmessage = ({ data }) => "error" in data ? fail(data.error) : resolve(data.result);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
  });
}

/** Typeset the maths and mount the figures in HTML that came from the checker. @param {Element} root */
export function enliven(root) {
  const { katex, geomregFigures } = /** @type {any} */ (globalThis);
  for (const element of root.querySelectorAll(".math")) {
    const text = element.textContent.trim();
    katex.render(text.slice(2, -2), element, {
      displayMode: text.startsWith("\\["),
      throwOnError: false,
      strict: "ignore",
    });
  }
  geomregFigures.mount(root);
}
