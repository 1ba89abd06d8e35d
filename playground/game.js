"use strict";
/* global Flag, Replay, bindButtons, counted, element, movedTo, say, showScore */
/* exported Game */

/** Steps in a second, for the player's moves and for the solver's. */
const [PLAYER_RATE, SOLVER_RATE] = [14, 2];

/** On a larger board, a step of the solver's is a toy's whole path rather than one move. */
const MOVE_BY_MOVE_CELLS = 1024;

const RULES = "A move is one cell up, down, left or right. Drag the toys to fill the blue squares in the fewest moves.";

/**
 * Why a toy can go no further.
 * @typedef {object} Obstacle
 * @property {string} reason
 * @property {number} cell that is in the way, or -1
 */

/** @type {Obstacle} */
const EDGE = {reason: "a toy cannot leave the board", cell: -1};

/** Shows the history's moves as a replay, and adds to them. After each, the library solves what is left. */
class Game {
  /** @param {Playground} app */
  constructor(app) {
    this.app = app;
    this.stage = app.stage;
    this.timeline = app.timeline;
    /** @type {Puzzle | null} */
    this.puzzle = null; // that `replay` is of
    this.replay = app.stage.replay;
    /** @type {Promise<PageData | null>} */
    this.rest = Promise.resolve(null); // a shortest plan from where the toys are
    this.held = -1; // the toy that the player has picked up
    /** @type {[number, number] | null} */
    this.hinted = null;
    /** @type {Obstacle | null} */
    this.blocked = null; // what stopped the player's latest try
    this.solving = false; // whether the replay has steps of the solver's that are not yet in the history
    this.solved = false;
    const {cursor} = app;
    /** @type {Director["keys"]} */
    this.keys = {
      ...cursor.keys((cell) => this.onArrow(cell), (cell) => this.onPress(cell)),
      ...app.timeline.keys,
      "r": () => this.restart(),
      "h": () => this.hint(),
      "s": () => this.solve(),
      "n": () => app.deal(),
      "escape": () => this.onPress(-1),
    };
    const {keys} = this;
    bindButtons({"restart": keys.r, "hint": keys.h, "solve": keys.s, "new": keys.n});
  }

  get options() {
    return {plan: this.app.puzzle.cells.length <= MOVE_BY_MOVE_CELLS ? "moves" : "paths"};
  }

  async open() {
    const {app} = this;
    if (this.puzzle !== app.puzzle) {
      const page = await app.solve(this.options);
      if (!page) {
        return;
      }
      this.puzzle = app.puzzle;
      this.replay = new Replay({...page, steps: []});
    }
    app.cancelPreview();
    [this.held, this.hinted, this.blocked] = [-1, null, null];
    this.readHistory();
    this.stage.show(this.replay, this, this.replay.steps.length);
    element("fewest").textContent = String(this.replay.data.moves);
    showScore(this.replay.data);
    this.assess();
  }

  get isOpen() {
    return this.stage.director === this && this.puzzle === this.app.puzzle;
  }

  // ---- Moving ----

  /** Gives the replay the history's steps. Moves of the solver's that have not been shown are dropped. */
  readHistory() {
    this.solving = false;
    this.replay.seek(0);
    this.replay.steps = this.timeline.steps;
  }

  /** Ends any animation. */
  settle() {
    const interrupts = this.solving;
    this.readHistory();
    this.stage.jumpTo(Infinity);
    if (interrupts) {
      this.assess();
    }
  }

  restart() {
    if (this.isOpen) {
      if (this.timeline.now.trail) {
        this.timeline.addStart(this.app.puzzle);
      }
      this.open();
    }
  }

  /** @param {number} toy */
  hold(toy) {
    this.held = toy;
    this.stage.render();
  }

  /**
   * The free cells over which the held toy can head straight for a cell, as far as it gets, and
   * what stops it short.
   * @param {number} goal
   */
  wayTo(goal) {
    const {replay} = this;
    const way = [];
    for (let cell = replay.at[this.held]; cell !== goal; way.push(cell)) {
      const [down, right] = [replay.row(goal) - replay.row(cell), replay.col(goal) - replay.col(cell)];
      const nearer = [cell + Math.sign(down) * replay.data.cols, cell + Math.sign(right)];
      const here = cell;
      const choices = (Math.abs(down) >= Math.abs(right) ? nearer : nearer.reverse()).filter((other) => other !== here);
      const next = choices.find((other) => !(replay.flags(other) & Flag.wall) && !replay.at.includes(other));
      if (next === undefined) {
        const reason = replay.at.includes(choices[0])
          ? "another toy is in the way. Toys cannot share a cell or jump, so move that one or go round"
          : "a wall is in the way. Lead the toy round it";
        return {way, obstacle: {reason, cell: choices[0]}};
      }
      cell = next;
    }
    return {way, obstacle: null};
  }

  /**
   * Says why the held toy goes no further; or, once nothing stops it, how the game stands.
   * @param {Obstacle | null} obstacle
   */
  setBlocked(obstacle) {
    const before = this.blocked;
    this.blocked = obstacle;
    if (obstacle) {
      say(`Blocked: ${obstacle.reason}.`, "poor");
    } else if (before) {
      this.assess();
    }
    if (obstacle?.cell !== before?.cell) {
      this.stage.render();
    }
  }

  /** @param {number[]} way of the held toy */
  follow(way) {
    const {replay, stage, held} = this;
    if (way.length === 0) {
      return;
    }
    this.hinted = null;
    way.forEach((cell, i) => {
      const step = {legs: [held, i ? way[i - 1] : replay.at[held], cell]};
      replay.steps.push(step);
      this.timeline.addStep(step);
    });
    // Only the last move slides, so the replay already stands where the toys will.
    stage.time = replay.steps.length - 0.99;
    stage.render();
    stage.runTo(Infinity, PLAYER_RATE);
    this.assess();
  }

  /**
   * Picks up or puts down the toy on a cell, or else sends the held toy there. -1, which is off the
   * board, only puts it down.
   * @param {number} cell
   */
  onPress(cell) {
    this.settle();
    const toy = this.replay.at.indexOf(cell);
    const sends = toy < 0 && this.held >= 0 && cell >= 0;
    const {way, obstacle} = sends ? this.wayTo(cell) : {way: [], obstacle: null};
    this.setBlocked(obstacle);
    if (obstacle) {
      return; // the toy stays in hand, for another try
    }
    this.follow(way);
    this.hold(toy === this.held ? -1 : toy);
  }

  /** @param {number} cell */
  onArrow(cell) {
    const {cursor} = this.app;
    if (this.held >= 0 && this.replay.at[this.held] === cursor.cell) {
      this.settle();
      const {way, obstacle} = cell === cursor.cell ? {way: [], obstacle: EDGE} : this.wayTo(cell);
      this.setBlocked(obstacle);
      this.follow(way);
      cursor.moveTo(this.replay.at[this.held]);
    } else {
      cursor.moveTo(cell);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    this.onPress(this.stage.view.cellAt(x, y));
  }

  /**
   * A toy follows the pointer. Drawing it back within one drag takes the moves back.
   * @type {NonNullable<Director["grab"]>}
   */
  grab(x, y) {
    const {replay, stage} = this;
    const [start, before] = [stage.view.cellAt(x, y), this.held];
    if (!replay.at.includes(start)) {
      return null;
    }
    this.settle();
    const toy = replay.at.indexOf(start);
    const firstStep = replay.step;
    const takeBack = this.timeline.bookmark();
    let [dragged, pointed] = [false, start];
    this.setBlocked(null);
    this.hold(toy);
    return {
      move: (...point) => {
        const cell = stage.view.cellAt(...point);
        if (cell === pointed || this.held !== toy || !this.isOpen) {
          return;
        }
        [dragged, pointed] = [true, cell];
        const steps = replay.steps.slice(firstStep);
        const visited = steps.findIndex(({legs}) => legs[1] === cell);
        if (visited >= 0) {
          takeBack();
          steps.slice(0, visited).forEach((step) => this.timeline.addStep(step));
          this.open();
          this.hold(toy);
          return;
        }
        const {way, obstacle} = cell < 0 ? {way: [], obstacle: EDGE} : this.wayTo(cell);
        // A pointer that overshoots the winning move must not hide the win.
        const hasWon = this.solved && steps.length > 0 && way.length === 0;
        this.setBlocked(hasWon ? null : obstacle);
        this.follow(way);
      },
      end: () => this.hold(dragged || before === toy ? -1 : this.held),
      cancel: () => this.hold(-1),
    };
  }

  // ---- Help ----

  /** Asks how the game stands, and says so. */
  assess() {
    const {replay, app} = this;
    const made = replay.moves;
    this.solved = false;
    if (replay.data.moves < 0) {
      if (!this.blocked) {
        app.explainImpossible(replay.data);
      }
      this.rest = Promise.resolve(null);
      return;
    }
    this.rest = app.engine
      .ask({puzzle: movedTo(app.puzzle, replay.at), options: this.options, format: "page"})
      .then((reply) => {
        if (reply?.page) {
          this.comment(made, reply.page.moves);
        } else if (reply) {
          app.fail(reply);
        }
        return reply?.page || null;
      });
  }

  /**
   * @param {number} made
   * @param {number} left the fewest moves that finish
   */
  comment(made, left) {
    const fewest = this.replay.data.moves;
    this.solved = left === 0;
    if (this.blocked && !this.solved) {
      return;
    }
    this.blocked = null;
    if (left === 0 && made === fewest) {
      say(`Solved in ${counted(made, "move")}, the fewest possible.`, "good");
    } else if (left === 0) {
      say(`Solved in ${counted(made, "move")}. It can be done in ${fewest}.`, "poor");
    } else if (made + left > fewest) {
      say(`A move was wasted: the best you can do now is ${made + left}. Undo, or go on.`, "poor");
    } else if (made > 0) {
      say(`On course: ${counted(left, "move")} to go.`);
    } else {
      say(RULES);
    }
    this.app.sayWarning();
  }

  /** A shortest plan from here, unless there is none or the player has moved on meanwhile. */
  async bestPlan() {
    if (!this.isOpen) {
      return [];
    }
    if (this.solving) {
      this.settle();
    }
    const asked = this.rest;
    const page = await asked;
    return page && asked === this.rest && this.isOpen && !this.solving ? page.steps : [];
  }

  async hint() {
    const [step] = await this.bestPlan();
    if (step) {
      const {replay, stage} = this;
      const [, from, end] = step.legs;
      const [down, right] = [replay.row(end) - replay.row(from), replay.col(end) - replay.col(from)].map(Math.sign);
      const direction = down ? ["up", "", "down"][down + 1] : ["left", "", "right"][right + 1];
      this.blocked = null;
      this.hinted = [from, from + down * replay.data.cols + right];
      say(`A best move: the toy at row ${replay.row(from)}, column ${replay.col(from)} goes ${direction}.`);
      stage.view.reveal(...stage.painter.placeOfCell(from));
      stage.layOut();
    }
  }

  async solve() {
    const steps = await this.bestPlan();
    if (steps.length > 0) {
      [this.held, this.hinted, this.blocked, this.solving] = [-1, null, null, true];
      steps.forEach((step) => this.replay.steps.push(step));
      say("Playing the rest.");
      this.stage.runTo(Infinity, Math.max(SOLVER_RATE, steps.length / 15));
    }
  }

  // ---- Showing ----

  /** @returns {Scene} */
  scene() {
    return {
      heights: this.app.mode === "understand",
      over: (painter) => {
        this.app.cursor.draw(painter);
        if (this.held >= 0) {
          painter.ink("text", 0.05, 2);
          painter.circle(painter.placeOfToy(this.held), 0.36 * painter.size);
          painter.pen.stroke();
        }
        if (this.blocked && this.blocked.cell >= 0) {
          painter.ink("illegal", 0.06, 2);
          painter.frame(this.blocked.cell);
        }
        if (this.hinted) {
          painter.ink("moving", 0);
          painter.arrow(...this.hinted);
        }
      },
    };
  }

  afterDrawing() {
    const {replay, stage} = this;
    element("made").textContent = String(replay.moves);
    if (this.app.mode === "understand") {
      this.app.lesson.showTotals(replay);
    }
    for (let step = this.timeline.now.trail?.count || 0; this.solving && step < replay.step; step++) {
      this.timeline.addStep(replay.steps[step]);
    }
    if (this.solving && stage.time === replay.steps.length) {
      this.solving = false;
      this.assess();
    }
  }
}
