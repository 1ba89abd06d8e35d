"use strict";
/* global Flag, MOST_CELLS, Replay, bareData, bindButtons, input, say */
/* exported Editor */

/** The flag that each tool sets, and those that cannot stay beside it. */
const TOOLS = {
  toy: {sets: Flag.start, clears: Flag.wall},
  target: {sets: Flag.target, clears: Flag.wall | Flag.either},
  either: {sets: Flag.either, clears: Flag.wall | Flag.target},
  wall: {sets: Flag.wall, clears: ~0},
  erase: {sets: 0, clears: ~0},
};

/** Past so many paths, drawing them hides the board and slows a stroke. */
const MOST_DRAWN_PATHS = 300;

/** Paints the puzzle. Each change makes a new one, which is solved at once. */
class Editor {
  /** @param {Playground} app */
  constructor(app) {
    this.app = app;
    this.stage = app.stage;
    const {cursor} = app;
    /** @type {Director["keys"]} */
    this.keys = {
      ...cursor.keys((cell) => cursor.moveTo(cell), (cell) => this.beginStroke(cell)),
      ...app.timeline.keys,
    };
    Object.keys(TOOLS).forEach((name, i) => (this.keys[i + 1] = () => input(`tool-${name}`).click()));
    bindButtons({
      "clear": () => this.change(app.puzzle.cells.map(() => 0)),
      "spare": () => this.change(app.puzzle.cells.map((flags) => (flags & (Flag.wall | Flag.target) ? flags : flags | Flag.either))),
    });
    for (const id of ["rows", "cols"]) {
      input(id).addEventListener("change", () => this.resize(input("rows").valueAsNumber, input("cols").valueAsNumber));
    }
  }

  async open() {
    const {app, stage} = this;
    this.showSize();
    if (stage.director !== this) {
      stage.show(new Replay(bareData(app.puzzle)), this, 0);
    }
    const page = await app.solve({plan: "paths"});
    if (!page) {
      return;
    }
    stage.show(new Replay(page), this, 0);
    if (page.moves < 0) {
      app.explainImpossible(page);
    } else {
      say("Tap or drag to paint, and again to rub out.");
    }
    app.sayWarning();
  }

  showSize() {
    input("rows").valueAsNumber = this.app.puzzle.rows;
    input("cols").valueAsNumber = this.app.puzzle.cols;
  }

  /** @param {Uint8Array} cells */
  change(cells, {rows, cols} = this.app.puzzle) {
    this.app.setPuzzle({rows, cols, cells});
  }

  /**
   * Keeps the top left corner.
   * @param {number} rows
   * @param {number} cols
   */
  resize(rows, cols) {
    if (![rows, cols].every((length) => Number.isInteger(length) && length >= 1) || rows * cols > MOST_CELLS) {
      say(`A board has whole rows and columns, and from 1 to ${MOST_CELLS.toLocaleString("en")} cells.`, "poor");
      this.showSize();
      return;
    }
    const old = this.app.puzzle;
    const cells = new Uint8Array(rows * cols);
    for (let row = 0; row < Math.min(rows, old.rows); row++) {
      cells.set(old.cells.subarray(row * old.cols, row * old.cols + Math.min(cols, old.cols)), row * cols);
    }
    this.change(cells, {rows, cols, cells});
  }

  /**
   * Paints a cell, or rubs out if it has the tool's mark already. Returns the means to paint more
   * cells, and to cancel. The history gets the whole stroke as one change.
   * @param {number} first
   */
  beginStroke(first) {
    const {app} = this;
    const [, {sets, clears}] = Object.entries(TOOLS).filter(([name]) => input(`tool-${name}`).checked)[0];
    const rubs = app.puzzle.cells[first] & sets;
    /** @param {number} flags */
    const painted = (flags) => (rubs ? flags & ~sets : (flags & ~clears) | sets);
    const takeBack = app.timeline.bookmark();
    let latest = app.puzzle; // the stroke is over if anything else, such as Undo, changes the puzzle
    /** @param {number[]} touched */
    const paint = (touched) => {
      const {rows, cols, cells: old} = latest;
      if (latest === app.puzzle && touched.some((cell) => painted(old[cell]) !== old[cell])) {
        const cells = old.slice();
        touched.forEach((cell) => (cells[cell] = painted(old[cell])));
        takeBack();
        app.setPuzzle((latest = {rows, cols, cells}));
      }
    };
    const cancel = () => {
      if (latest === app.puzzle) {
        takeBack();
        app.refresh();
      }
    };
    paint([first]);
    return {paint, cancel};
  }

  /** @type {NonNullable<Director["grab"]>} */
  grab(x, y) {
    const {view} = this.stage;
    const {rows, cols} = this.app.puzzle;
    if (view.cellAt(x, y) < 0 || view.rows !== rows || view.cols !== cols) {
      return null;
    }
    const {paint, cancel} = this.beginStroke(view.cellAt(x, y));
    return {
      // A quick pointer skips cells, so the line between its places is painted.
      move: (toX, toY) => {
        const count = Math.ceil((2 * Math.hypot(toX - x, toY - y)) / view.scale);
        const shares = Array.from({length: count}, (_, i) => (i + 1) / count);
        paint(shares.map((share) => view.cellAt(x + share * (toX - x), y + share * (toY - y))).filter((cell) => cell >= 0));
        [x, y] = [toX, toY];
      },
      cancel,
    };
  }

  /** @returns {Scene} */
  scene() {
    return {
      under: (painter) => {
        const {replay} = painter;
        painter.ink("quiet", 0.03);
        for (const step of replay.steps.length <= MOST_DRAWN_PATHS ? replay.steps : []) {
          replay.routes(step).forEach((route) => painter.line(route));
        }
      },
      over: (painter) => this.app.cursor.draw(painter),
    };
  }
}
