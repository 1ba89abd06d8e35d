"use strict";
/* global Cursor, Editor, Engine, Files, Game, Job, Lesson, MOST_CELLS, Replay, Stage, Timeline */
/* global bareData, bindButtons, counted, element, input, linkTo, parseLink, shortfallOf, showScore */
/* exported say, app */

/** @typedef {"play" | "draw" | "understand" | "job"} Mode */

/** The tabs that a link can name. Robots and Atoms are named by the kind of their plan instead. */
const TABS = /** @type {const} */ (["play", "draw", "understand"]);

/** The contest's sample. */
const FIRST_LINK = "start=1111/0000/1110/0010&target=1010/0101/1010/0101";

/** Milliseconds for which the old board may stay up, so that a quick answer needs no second drawing. */
const PREVIEW_DELAY = 50;

/** Milliseconds between a change and the address that holds it: browsers ration changes of address. */
const ADDRESS_DELAY = 400;

/** A board with no side longer than this needs no buttons to zoom it. */
const SMALL_SIDE = 12;

/**
 * @param {string} text
 * @param {"" | "good" | "poor"} tone
 */
function say(text, tone = "") {
  element("said").textContent = text;
  element("said").className = tone;
  element("spare").hidden = element("retry").hidden = true;
}

/** Hands the stage to one mode at a time, and gets the answers that the modes show. */
class Playground {
  constructor() {
    this.timeline = new Timeline(this, {rows: 4, cols: 4, cells: new Uint8Array(16)});
    /** @type {Mode} */
    this.mode = "play";
    this.warning = ""; // about the puzzle's source; it is said once, with the answer
    this.canSpare = false; // whether an impossible puzzle only has too many toys
    this.previewTimer = this.addressTimer = 0;

    // Neither a file nor a search may hold up the answer to a move.
    const newEngine = () => new Engine(() => this.showProgress());
    this.engine = newEngine();
    this.fileEngine = newEngine();
    this.lesson = new Lesson(newEngine());
    this.engines = [this.engine, this.fileEngine, this.lesson.engine];
    this.stage = new Stage(new Replay(bareData(this.puzzle)));
    this.cursor = new Cursor(this.stage);
    this.game = new Game(this);
    this.editor = new Editor(this);
    this.job = new Job(this);
    this.files = new Files(this);

    Object.assign(this.stage.canvas, {tabIndex: 0}).setAttribute("role", "application");
    bindButtons({
      "mode-play": () => this.setMode("play"),
      "mode-draw": () => this.setMode("draw"),
      "mode-understand": () => this.setMode("understand"),
      "mode-job": () => this.setMode("job"),
      "retry": () => this.refresh(),
      "stop": () => this.engines.forEach((engine) => engine.stop()),
    });
    input("grade").addEventListener("change", () => this.deal());
    // By the time of this event, the old puzzle's address may have been written over the new one.
    addEventListener("hashchange", ({newURL}) => {
      scrollTo(0, 0);
      this.followLink(new URL(newURL));
    });
  }

  get puzzle() {
    return this.timeline.now.puzzle;
  }

  /** What runs the present mode. */
  get director() {
    return this.mode === "draw" ? this.editor : this.mode === "job" ? this.job : this.game;
  }

  /** @param {Mode} mode */
  setMode(mode) {
    document.body.dataset.mode = this.mode = mode;
    this.refresh();
  }

  /** Shows the present moment of the history in the present mode. */
  refresh() {
    const {mode} = this;
    this.timeline.showButtons();
    document.body.classList.toggle("small", Math.max(this.puzzle.rows, this.puzzle.cols) <= SMALL_SIDE);
    for (const button of element("modes").children) {
      button.setAttribute("aria-pressed", String(button.id === `mode-${mode}`));
    }
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.writeAddress(), ADDRESS_DELAY);
    this.engine.abandon();
    this.director.open();
    if (mode === "understand") {
      this.lesson.show(this.puzzle);
    } else {
      this.lesson.engine.abandon();
    }
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Mode} mode
   */
  setPuzzle(puzzle, mode = this.mode) {
    this.timeline.addStart(puzzle);
    element("refused").textContent = "";
    this.setMode(mode);
  }

  // ---- Answers ----

  /**
   * Plans the puzzle. Gives null after a failure, which it reports, or once the answer is not wanted.
   * @param {Record<string, string>} options
   */
  async solve(options) {
    // Only the editor can act on a board that has no answer yet.
    const director = () => (this.mode === "draw" ? this.editor : {keys: this.timeline.keys, scene: () => ({})});
    const preview = () => {
      this.cancelPreview();
      element("fewest").textContent = "";
      showScore(null);
      say("");
      this.stage.show(new Replay(bareData(this.puzzle)), director(), 0);
    };
    this.stage.director = director();
    this.previewTimer = this.previewTimer || setTimeout(preview, PREVIEW_DELAY);
    const reply = await this.engine.ask({puzzle: this.puzzle, options, format: "page"});
    if (!reply) {
      return null;
    }
    this.cancelPreview();
    if (reply.error) {
      preview();
      this.fail(reply);
    }
    element("fewest").textContent = String(reply.moves ?? "");
    showScore(reply.page || null, options);
    this.canSpare = reply.hint?.option === "spare";
    return reply.page || null;
  }

  cancelPreview() {
    clearTimeout(this.previewTimer);
    this.previewTimer = 0;
  }

  /** @param {Reply} reply */
  fail({error = ""}) {
    say(error, "poor");
    element("retry").hidden = false;
  }

  /** @param {PageData} page */
  explainImpossible(page) {
    const shortfall = shortfallOf(page);
    let advice = "";
    if (shortfall) {
      const {count, lacks, surplus, walledOff} = shortfall;
      const where = walledOff ? " there, or open a wall" : `, or erase ${counted(count, surplus)}`;
      advice = ` ${this.mode === "draw" ? "Add" : "In Draw, add"} ${counted(count, lacks)}${where}.`;
    }
    say(`Impossible: ${page.reason}.${advice}`, "poor");
    element("spare").hidden = !this.canSpare;
  }

  sayWarning() {
    if (this.warning) {
      say(this.warning, "poor");
    }
    this.warning = "";
  }

  showProgress() {
    const [progress] = this.engines.flatMap((engine) => engine.progress || []);
    element("busy").hidden = !progress;
    element("phase").textContent = progress?.phase || "";
    if (progress?.fraction) {
      element("progress").setAttribute("value", String(progress.fraction));
    } else {
      element("progress").removeAttribute("value");
    }
  }

  // ---- New puzzles ----

  async deal() {
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const reply = await this.fileEngine.ask({deal: {grade: Number(input("grade").value), seed}});
    if (reply?.puzzle) {
      this.setPuzzle(reply.puzzle);
    } else if (reply) {
      this.fail(reply);
    }
  }

  /**
   * Returns what is wrong with the text, if anything; the puzzle then stays as it was.
   * @param {NonNullable<Question["read"]>} read
   * @param {Mode} mode
   */
  async read(read, mode = this.mode) {
    const {puzzle, error = "", warning = ""} = (await this.fileEngine.ask({read})) || {};
    if (puzzle && puzzle.cells.length > MOST_CELLS) {
      const cells = [puzzle.cells.length, MOST_CELLS].map((count) => count.toLocaleString("en"));
      return `${read.sources[0].name}: the board has ${cells[0]} cells, and this page holds up to ${cells[1]}`;
    }
    if (puzzle) {
      this.warning = warning;
      this.setPuzzle(puzzle, mode);
    }
    return error;
  }

  // ---- The address ----

  /** @param {string} text what follows the "#" */
  async openLink(text) {
    const link = parseLink(text);
    if (typeof link === "string") {
      return link;
    }
    const {tab, ...options} = link.options;
    const named = TABS.find((name) => name === tab);
    if (tab !== undefined && !named) {
      return `its tab must be one of ${TABS.join(", ")}`;
    }
    const isJob = Object.keys(options).length > 0;
    return (isJob && this.job.take(options)) || this.read({sources: link.sources}, named || (isJob ? "job" : "play"));
  }

  /**
   * @param {{hash: string}} address
   * @param {string} [fallback] a link to open if the address is refused; else the puzzle stays
   */
  async followLink({hash}, fallback) {
    clearTimeout(this.addressTimer);
    const problem = await this.openLink(hash.slice(1) || FIRST_LINK);
    if (problem && fallback) {
      await this.openLink(fallback);
      clearTimeout(this.addressTimer);
    }
    element("refused").textContent = problem && `This link was refused: ${problem}.`;
  }

  /** Returns whether the puzzle fits. */
  writeAddress() {
    const {mode} = this;
    const link = linkTo(this.puzzle, mode === "job" ? this.job.options : mode === "play" ? {} : {tab: mode});
    history.replaceState(null, "", `#${link}`);
    return link !== "";
  }
}

const app = new Playground();
app.followLink(location, FIRST_LINK).then(() => app.timeline.forgetBefore(app.timeline.index));
