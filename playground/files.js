"use strict";
/* global bindButtons, element, input, puzzleText, say, sourceOf */
/* exported Files */

/** Bytes. Two boards of the most cells fit, at 25 characters to a cell as NumPy writes them. */
const LARGEST_FILE = 64 << 20;

/** @param {string} id */
function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/** Puzzles that are pasted, dropped or chosen, and files that are saved. */
class Files {
  /** @param {Playground} app */
  constructor(app) {
    this.app = app;
    /** @type {Source[]} */
    this.kept = []; // the files last given, until the text is edited
    bindButtons({
      "open": () => this.showOpening(""),
      "read": () => this.read(),
      "save": () => this.showSaving(),
      "save-puzzle": () => this.download(new Blob([puzzleText(app.puzzle)]), "puzzle.txt"),
      "copy-link": () => this.copyLink(),
    });
    for (const button of element("formats").querySelectorAll("button")) {
      button.addEventListener("click", () => this.savePlan(button.value, button.name));
    }
    for (const id of ["text", "scenario"]) {
      element(id).addEventListener("input", () => (this.kept = []));
    }
    input("files").addEventListener("change", () => this.takeFiles([...(input("files").files || [])]));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => this.takeTransfer(event, event.dataTransfer));
    document.addEventListener("paste", (event) => this.takeTransfer(event, event.clipboardData));
  }

  // ---- Opening ----

  /** @param {string} problem */
  showOpening(problem) {
    element("problem").textContent = problem;
    if (!dialog("opening").open) {
      dialog("opening").showModal();
    }
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  takeTransfer(event, transfer) {
    const inField = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=number]");
    if (transfer?.files.length) {
      event.preventDefault();
      this.takeFiles([...transfer.files]);
    } else if (transfer?.getData("text") && !inField) {
      event.preventDefault();
      this.kept = [];
      input("text").value = transfer.getData("text");
      input("scenario").value = "";
      this.read();
    }
  }

  /**
   * A map and its scenario may come together or one after the other.
   * @param {File[]} files
   */
  async takeFiles(files) {
    input("files").value = input("text").value = input("scenario").value = "";
    const large = files.find(({size}) => size > LARGEST_FILE);
    if (large) {
      this.showOpening(`${large.name}: this page reads files of up to ${LARGEST_FILE >> 20} MiB`);
      return;
    }
    /** @type {Source[]} */
    let given = [];
    try {
      given = await Promise.all(files.map(async (file) => ({name: file.name, bytes: new Uint8Array(await file.arrayBuffer())})));
    } catch (error) {
      this.showOpening(`That could not be read: ${error}`);
      return;
    }
    const halves = [/\.map$/i, /\.scen$/i];
    const isHalf = (/** @type {Source} */ {name}) => halves.some((half) => half.test(name));
    const [map, scenario] = halves.map((half) => [...given, ...this.kept].find(({name}) => half.test(name)));
    const pair = [map, scenario].flatMap((half) => half || []);
    if (given.length === 1 && !isHalf(given[0])) {
      this.kept = given;
      this.read();
    } else if (!given.every((source) => pair.includes(source))) {
      this.showOpening("Give one file with a puzzle, or a .map and a .scen.");
    } else if (pair.length === 2) {
      this.kept = pair;
      this.read();
    } else {
      this.kept = pair;
      this.showOpening(`${pair[0].name} needs its ${map ? ".scen" : ".map"} file too.`);
    }
  }

  async read() {
    const typed = [sourceOf("puzzle", input("text").value)];
    if (input("scenario").value.trim()) {
      typed.splice(0, 1, sourceOf("map", input("text").value), sourceOf("scenario", input("scenario").value));
    }
    const sources = this.kept.length > 0 ? this.kept : typed;
    const [scenario, agents] = [sources.length === 2, input("agents")];
    if (!agents.validity.valid || (agents.value && !scenario)) {
      this.showOpening("Agents is a whole number, and goes with a scenario.");
      return;
    }
    const problem = await this.app.read({
      sources,
      scenario,
      agents: agents.value ? agents.valueAsNumber : -1,
      symbols: input("symbols").value.trim(),
    });
    if (problem) {
      this.showOpening(problem);
    } else {
      dialog("opening").close();
    }
  }

  // ---- Saving ----

  get options() {
    return this.app.mode === "job" ? this.app.job.options : {plan: "moves"};
  }

  showSaving() {
    element("save-mapf").hidden = this.options.plan !== "rounds";
    element("as-command").textContent = `toyshift ${Object.entries(this.options)
      .map(([name, value]) => (name === "no-following" || name === "certificate" ? `--${name}` : `--${name} ${value}`))
      .join(" ")}`;
    dialog("saving").showModal();
  }

  /**
   * @param {Blob} content
   * @param {string} name
   */
  download(content, name) {
    const anchor = Object.assign(document.createElement("a"), {href: URL.createObjectURL(content), download: name});
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
  }

  /**
   * @param {string} format
   * @param {string} name
   */
  async savePlan(format, name) {
    const reply = await this.app.fileEngine.ask({puzzle: this.app.puzzle, options: this.options, format});
    if (reply?.file) {
      this.download(reply.file, name);
    } else if (reply) {
      say(`The plan was not saved: ${reply.error}`, "poor");
    }
  }

  async copyLink() {
    if (!this.app.writeAddress()) {
      say("This puzzle is too large for a link. Save it as a file.", "poor");
      return;
    }
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link to this puzzle is copied.");
    } catch {
      say("The browser would not copy the link. It is in the address bar.", "poor");
    }
  }
}
