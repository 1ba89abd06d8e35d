"use strict";
/* global Flag, Replay, bindButtons, counted, element, movedTo, say */
/* exported Game */

/** Steps in a second, for the player's moves and for the solver's. */
const [PLAYER_RATE, SOLVER_RATE] = [14, 2];

/** On a larger board, a step of the solver's is a toy's whole path rather than one move. */
const MOVE_BY_MOVE_CELLS = 1024;

/** The player's moves, as a replay that grows. After each, the library solves what is left. */
class Game {
  /** @param {Playground} app */
  constructor(app) {
    this.app = app;
    this.stage = app.stage;
    /** @type {Puzzle | null} */
    this.puzzle = null; // that `replay` is of
    this.replay = app.stage.replay;
    /** @type {Promise<PageData | null>} */
    this.rest = Promise.resolve(null); // a shortest plan from where the toys are
    this.held = -1; // the toy that the player has picked up
    /** @type {[number, number] | null} */
    this.hinted = null;
    this.solving = false; // whether the last steps are the solver's
    const {cursor} = app;
    /** @type {Director["keys"]} */
    this.keys = {
      ...cursor.keys((cell) => this.onArrow(cell), (cell) => this.onPress(cell)),
      "u": () => this.goBackTo(this.replay.step - 1),
      "r": () => this.goBackTo(0),
      "h": () => this.hint(),
      "s": () => this.solve(),
      "n": () => app.deal(),
      "escape": () => this.hold(-1),
    };
    const {keys} = this;
    bindButtons({"undo": keys.u, "restart": keys.r, "hint": keys.h, "solve": keys.s, "new": keys.n});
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
      [this.puzzle, this.held, this.hinted, this.solving] = [app.puzzle, -1, null, false];
      this.replay = new Replay({...page, steps: []});
    }
    app.cancelPreview();
    this.stage.show(this.replay, this, this.replay.step);
    this.settle();
    element("fewest").textContent = String(this.replay.data.moves);
    this.assess();
  }

  get isOpen() {
    return this.stage.director === this && this.puzzle === this.app.puzzle;
  }

  // ---- Moving ----

  /** Ends any animation. Moves of the solver's that have not been shown are dropped. */
  settle() {
    const {replay} = this;
    replay.steps.length = this.solving ? replay.step : replay.steps.length;
    this.solving = false;
    this.stage.jumpTo(Infinity);
  }

  /** @param {number} step */
  goBackTo(step) {
    if (this.isOpen) {
      [this.held, this.hinted, this.solving] = [-1, null, false];
      this.stage.jumpTo(step);
      this.replay.steps.length = this.replay.step;
      this.assess();
    }
  }

  /** @param {number} toy */
  hold(toy) {
    this.held = toy;
    this.stage.render();
  }

  /**
   * The free cells over which the held toy can head straight for a cell, as far as it gets.
   * @param {number} goal
   */
  wayTo(goal) {
    const {replay} = this;
    const way = [];
    for (let cell = replay.at[this.held]; cell !== goal; way.push(cell)) {
      const [down, right] = [replay.row(goal) - replay.row(cell), replay.col(goal) - replay.col(cell)];
      const nearer = [cell + Math.sign(down) * replay.data.cols, cell + Math.sign(right)];
      const here = cell;
      const next = (Math.abs(down) >= Math.abs(right) ? nearer : nearer.reverse()).find(
        (other) => other !== here && !(replay.flags(other) & Flag.wall) && !replay.at.includes(other),
      );
      if (next === undefined) {
        break;
      }
      cell = next;
    }
    return way;
  }

  /** @param {number[]} way of the held toy */
  follow(way) {
    const {replay, stage, held} = this;
    if (way.length === 0) {
      return;
    }
    this.hinted = null;
    way.forEach((cell, i) => replay.steps.push({legs: [held, i ? way[i - 1] : replay.at[held], cell]}));
    // Only the last move slides, so the replay already stands where the toys will.
    stage.time = replay.steps.length - 0.99;
    stage.render();
    stage.runTo(Infinity, PLAYER_RATE);
    this.assess();
  }

  /**
   * Picks up or puts down the toy on a cell, or else sends the held toy there.
   * @param {number} cell
   */
  onPress(cell) {
    this.settle();
    const toy = this.replay.at.indexOf(cell);
    const way = toy < 0 && this.held >= 0 && cell >= 0 ? this.wayTo(cell) : [];
    this.follow(way[way.length - 1] === cell ? way : []);
    this.hold(toy === this.held ? -1 : toy);
  }

  /** @param {number} cell */
  onArrow(cell) {
    const {cursor} = this.app;
    if (this.held >= 0 && this.replay.at[this.held] === cursor.cell) {
      this.settle();
      this.follow(this.wayTo(cell));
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
    let dragged = false;
    this.hold(toy);
    return {
      move: (...point) => {
        const cell = stage.view.cellAt(...point);
        if (cell < 0 || cell === replay.at[toy] || this.held !== toy || !this.isOpen) {
          return;
        }
        dragged = true;
        const visited = replay.steps.slice(firstStep).findIndex(({legs}) => legs[1] === cell);
        if (visited >= 0) {
          this.goBackTo(firstStep + visited);
          this.hold(toy);
        } else {
          this.follow(this.wayTo(cell));
        }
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
    if (replay.data.moves < 0) {
      app.explainImpossible(replay.data);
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
    if (left === 0 && made === fewest) {
      say(`Solved in ${counted(made, "move")}, the fewest possible.`, "good");
    } else if (left === 0) {
      say(`Solved in ${counted(made, "move")}. It can be done in ${fewest}.`, "poor");
    } else if (made + left > fewest) {
      say(`A move was wasted: the best you can do now is ${made + left}. Undo, or go on.`, "poor");
    } else if (made > 0) {
      say(`On course: ${counted(left, "move")} to go.`);
    } else {
      say("Drag the toys onto the blue squares in as few moves as you can. Any toy may take any square.");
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
      this.assess();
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
      this.hinted = [from, from + down * replay.data.cols + right];
      say(`A best move: the toy at row ${replay.row(from)}, column ${replay.col(from)} goes ${direction}.`);
      stage.view.reveal(...stage.painter.placeOfCell(from));
      stage.layOut();
    }
  }

  async solve() {
    const steps = await this.bestPlan();
    if (steps.length > 0) {
      [this.held, this.hinted, this.solving] = [-1, null, true];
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
    if (this.solving && stage.time === replay.steps.length) {
      this.solving = false;
      this.assess();
    }
  }
}
