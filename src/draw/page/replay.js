"use strict";
/* exported Replay, Flag */

/**
 * What html.c writes. A cell is its index, row * cols + col.
 * @typedef {object} PageData
 * @property {string} title
 * @property {number} rows
 * @property {number} cols
 * @property {number} moves -1 if the puzzle is impossible
 * @property {string} kind
 * @property {string} noun what one step is called
 * @property {string} claim what is known of the plan, in words
 * @property {boolean} [heuristic] whether the plan may fall short of its aim
 * @property {boolean} shortest whether the heights prove `moves`
 * @property {string} reason
 * @property {string} cells one character each: "0" plus its flags
 * @property {number[]} starts each toy's cell
 * @property {(number | null)[][] | null} heights
 * @property {Step[]} steps
 * @property {number[]} [gates] a time and a cell for each gate of the proof; -1 is off the board
 * @property {number} [duration] of a tweezer plan, in microseconds
 * @property {number} [defects] the targets that a tweezer plan is expected to leave empty
 * @property {Verdict} [verdict] on somebody else's plan
 */

/**
 * @typedef {object} Verdict
 * @property {string} word
 * @property {string} message
 * @property {number} step the illegal one, from 1; else 0
 * @property {number[]} cells of that step; -1 is off the board. Moves and rounds have a from and a
 *   to for each move that touches the cell at fault.
 * @property {number} at the cell at fault, or -1
 */

/**
 * @typedef {object} Step
 * @property {number[]} legs toy, from, to for each straight run; one toy's runs are in order. A
 *   toy that is held but stays has a run of no length.
 * @property {boolean} [joins] whether the toys are still held from the step before
 * @property {number} [clock] microseconds at the end of the step's travel
 * @property {{rows: number[], cols: number[], to_rows: number[], to_cols: number[]}} [tones]
 */

const Flag = {start: 1, target: 2, either: 4, wall: 8, noTrap: 16, fault: 32};

/** The toys' positions after any number of legal steps. */
class Replay {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    // A step may prove illegal only once the next is seen, so the data can hold it too.
    this.illegal = data.verdict && data.verdict.step > 0 ? data.verdict : null;
    this.steps = this.illegal ? data.steps.slice(0, this.illegal.step - 1) : data.steps;
    this.at = Int32Array.from(data.starts);
    this.step = 0;
    this.moves = 0;
    this.seek(this.steps.length);
    this.allMoves = this.moves;
    this.present = 0; // the flags that any cell has
    for (let cell = 0; cell < data.cells.length; cell++) {
      this.present |= this.flags(cell);
    }
    // The proof rests on differences of height alone, so the lowest cell is shown as 0.
    const heights = (data.heights || []).flat();
    const open = /** @type {number[]} */ (heights.filter((height) => height !== null));
    const lowest = open.reduce((a, b) => Math.min(a, b), Infinity);
    this.heights = heights.map((height) => (height === null ? null : height - lowest));
    this.highest = open.reduce((a, b) => Math.max(a, b - lowest), 1);

    this.lastMoving = new Int32Array(this.at.length); // each toy's last round, from 1
    for (let step = 1; data.kind === "rounds" && step <= this.steps.length; step++) {
      const {legs} = this.steps[step - 1];
      for (let i = 0; i < legs.length; i += 3) {
        this.lastMoving[legs[i]] = step;
      }
    }
    /** @type {Map<number, number[]>} */
    this.gates = new Map(); // the times of each cell's gates
    for (let i = 0, {gates = []} = data; i < gates.length; i += 2) {
      const times = this.gates.get(gates[i + 1]) || [];
      times.push(gates[i]);
      this.gates.set(gates[i + 1], times);
    }
    this.gates.delete(-1);
  }

  /** @param {number} cell */
  flags(cell) {
    return this.data.cells.charCodeAt(cell) - 48;
  }

  /** @param {number} cell */
  row(cell) {
    return Math.floor(cell / this.data.cols);
  }

  /** @param {number} cell */
  col(cell) {
    return cell % this.data.cols;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  distance(from, to) {
    return Math.abs(this.row(to) - this.row(from)) + Math.abs(this.col(to) - this.col(from));
  }

  /** @param {number} step */
  seek(step) {
    for (; this.step < step; this.step++) {
      const {legs} = this.steps[this.step];
      for (let i = 0; i < legs.length; i += 3) {
        this.at[legs[i]] = legs[i + 2];
        this.moves += this.distance(legs[i + 1], legs[i + 2]);
      }
    }
    for (; this.step > step; this.step--) {
      const {legs} = this.steps[this.step - 1];
      for (let i = legs.length - 3; i >= 0; i -= 3) {
        this.at[legs[i]] = legs[i + 1];
        this.moves -= this.distance(legs[i + 1], legs[i + 2]);
      }
    }
  }

  /** @param {ArrayLike<number>} cells */
  totalHeight(cells = this.at) {
    return Array.from(cells).reduce((total, cell) => total + Number(this.heights[cell]), 0);
  }

  /**
   * Whether a toy in a plan of rounds is on a goal, and moves no more.
   * @param {number} toy
   */
  hasFinished(toy) {
    const onGoal = Boolean(this.flags(this.at[toy]) & (Flag.target | Flag.either));
    return this.data.kind === "rounds" && this.lastMoving[toy] <= this.step && onGoal;
  }

  /**
   * The from and to of each move that makes a step of moves or a round illegal. The toys must stand
   * as they do before that step.
   * @param {Verdict} verdict
   */
  movesAtFault({cells, at}) {
    const moves = cells.flatMap((from, i) => (i % 2 ? [] : [[from, cells[i + 1]]]));
    const leaving = moves.filter(([from]) => from === at);
    const entering = moves.filter(([from, to]) => from !== at && to === at);
    if (leaving.length === 0 || at < 0) {
      return moves;
    }
    if (leaving.length > 1 || leaving[0][1] === at || !this.at.includes(at)) {
      return leaving;
    }
    // One toy leaves the cell, which is its right unless it trades places.
    return entering.some(([from]) => from === leaving[0][1]) ? moves : entering;
  }

  /**
   * The cells at which each toy of a step starts, turns and ends.
   * @param {Step} step
   */
  routes({legs}) {
    /** @type {Map<number, number[]>} */
    const routes = new Map();
    for (let i = 0; i < legs.length; i += 3) {
      const route = routes.get(legs[i]) || [legs[i + 1]];
      route.push(legs[i + 2]);
      routes.set(legs[i], route);
    }
    return routes;
  }

  /**
   * The same for one toy over the whole plan, and the steps, from 1, in which it moves.
   * @param {number} toy
   */
  journey(toy) {
    const journey = {route: [this.data.starts[toy]], moves: 0, firstStep: 0, lastStep: 0};
    this.steps.forEach(({legs}, index) => {
      for (let i = 0; i < legs.length; i += 3) {
        if (legs[i] === toy && legs[i + 1] !== legs[i + 2]) {
          journey.route.push(legs[i + 2]);
          journey.moves += this.distance(legs[i + 1], legs[i + 2]);
          journey.firstStep = journey.firstStep || index + 1;
          journey.lastStep = index + 1;
        }
      }
    });
    return journey;
  }

  /**
   * Whether tweezers hold the toys of the latest step, with a share of it done.
   * @param {number} share
   */
  isHolding(share) {
    const next = this.steps[this.step];
    return this.data.kind === "tweezers" && this.step > 0 && (share < 1 || Boolean(next && next.joins));
  }

  /**
   * Microseconds since the start, with a share of the latest step done.
   * @param {number} share
   */
  clock(share) {
    const [from, to] = [this.step - 1, this.step].map((step) => {
      const ended = step > 0 && step === this.steps.length && !this.illegal;
      return (ended ? this.data.duration : step > 0 && this.steps[step - 1].clock) || 0;
    });
    return from + share * (to - from);
  }

  /**
   * The column and row at a share of the way along a route.
   * @param {number[]} route
   * @param {number} share
   * @returns {[number, number]}
   */
  along(route, share) {
    const lengths = route.slice(1).map((cell, i) => this.distance(route[i], cell));
    let rest = share * lengths.reduce((a, b) => a + b);
    let leg = 0;
    while (leg + 1 < lengths.length && rest > lengths[leg]) {
      rest -= lengths[leg++];
    }
    const [from, to] = [route[leg], route[leg + 1]];
    const part = rest / Math.max(lengths[leg], 1);
    return [
      this.col(from) + part * (this.col(to) - this.col(from)),
      this.row(from) + part * (this.row(to) - this.row(from)),
    ];
  }
}
