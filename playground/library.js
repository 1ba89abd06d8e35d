"use strict";
/* exported Library */

/**
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells the flags of toyshift.h, row by row
 * @property {Int32Array} [toys] a row and a column for each toy, if not in reading order
 */

/** @typedef {{greedy: number[], best: number[]}} Pair the cells of one toy's route in each pairing */

/** @typedef {{name: string, bytes: Uint8Array}} Source */

/**
 * One of `read`, `deal`, `pair` and `puzzle` says what is asked.
 * @typedef {object} Question
 * @property {{sources: Source[], scenario?: boolean, agents?: number, symbols?: string}} [read]
 * @property {{grade: number, seed: number}} [deal]
 * @property {Puzzle} [pair] whose toys to pair with targets
 * @property {Puzzle} [puzzle] to solve
 * @property {Record<string, string>} [options] by the command's names; "plan" is the kind
 * @property {string} [format] in which to write the plan; "page" gives the replay page's data
 */

/**
 * @typedef {object} Reply
 * @property {string} [error] in the command's words; what came before it still holds
 * @property {string} [warning]
 * @property {Puzzle} [puzzle]
 * @property {number} [moves] the fewest, or -1
 * @property {{option: string, text: string}} [hint]
 * @property {Int32Array} [depths] the positions that a search met at each
 * @property {Pair[]} [pairs] only if greedy matching misses the fewest moves
 * @property {Blob} [file]
 * @property {PageData} [page]
 */

/** The WebAssembly module, as bridge.h describes it. Its calls block, so it lives in a worker. */
class Library {
  /**
   * @param {WebAssembly.Module} module
   * @param {(phase: string, fraction: number) => void} onProgress
   */
  constructor(module, onProgress) {
    /** @type {Reply} */
    this.reply = {};
    /** @type {Uint8Array[]} */
    this.written = [];
    /** @type {number[]} */
    this.lent = []; // blocks of the module's memory that hold arguments
    const {exports} = new WebAssembly.Instance(module, {
      env: this.hostCalls(onProgress),
      wasi_snapshot_preview1: this.systemCalls(),
    });
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.exports = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.exports._initialize();
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  bytesAt(address, size) {
    return new Uint8Array(this.memory.buffer, address, size).slice();
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  numbersAt(address, count) {
    return new Int32Array(this.bytesAt(address, 4 * count).buffer);
  }

  /** @param {number} address */
  textAt(address) {
    const end = new Uint8Array(this.memory.buffer).indexOf(0, address);
    return address ? new TextDecoder().decode(this.bytesAt(address, end - address)) : "";
  }

  /**
   * @param {(phase: string, fraction: number) => void} onProgress
   * @returns {Record<string, (...numbers: number[]) => void>}
   */
  hostCalls(onProgress) {
    /** @type {(file: number, line: number, column: number, message: string) => string} */
    const placed = (file, line, column, message) =>
      file ? `${[this.textAt(file), line, column].filter(Boolean).join(":")}: ${message}` : message;
    return {
      host_failure: (file, line, column, message, option, text) => {
        const hint = text ? `; ${option ? `--${this.textAt(option)} ` : ""}${this.textAt(text)}` : "";
        this.reply.error = placed(file, line, column, this.textAt(message) + hint);
      },
      host_warning: (file, line, message) => {
        this.reply.warning = placed(file, line, 0, `warning: ${this.textAt(message)}`);
      },
      host_puzzle: (rows, cols, address, order) => {
        const cells = this.bytesAt(address, rows * cols);
        const count = cells.reduce((toys, flags) => toys + (flags & 1), 0);
        const toys = order ? this.numbersAt(order, 2 * count) : undefined;
        this.reply.puzzle = {rows, cols, cells, toys};
      },
      host_pair: (greedy, greedyCount, best, bestCount) => {
        const pair = {greedy: [...this.numbersAt(greedy, greedyCount)], best: [...this.numbersAt(best, bestCount)]};
        this.reply.pairs = [...(this.reply.pairs || []), pair];
      },
      host_answer: (moves, option, text, depths, count) => {
        this.reply.moves = moves;
        this.reply.hint = {option: this.textAt(option), text: this.textAt(text)};
        this.reply.depths = this.numbersAt(depths, count);
      },
      host_write: (bytes, size) => this.written.push(this.bytesAt(bytes, size)),
      host_progress: (phase, fraction) => onProgress(this.textAt(phase), fraction),
    };
  }

  /** What the C library asks of WASI: a clock, and an environment, which is empty. */
  systemCalls() {
    const memory = () => new DataView(this.memory.buffer);
    const [success, badDescriptor] = [0, 8];
    return {
      /** @type {(clock: number, precision: bigint, time: number) => number} */
      clock_time_get: (_clock, _precision, time) => {
        memory().setBigUint64(time, BigInt(Math.round(1e6 * performance.now())), true);
        return success;
      },
      /** @type {(count: number, size: number) => number} */
      environ_sizes_get: (count, size) => {
        [count, size].forEach((address) => memory().setUint32(address, 0, true));
        return success;
      },
      environ_get: () => success,
      fd_close: () => badDescriptor,
      fd_seek: () => badDescriptor,
      fd_write: () => badDescriptor,
      proc_exit: () => {
        throw new Error("the library stopped");
      },
    };
  }

  /**
   * Copies an argument into the module until the question is answered. Nothing becomes NULL.
   * @param {string | Uint8Array | Int32Array | undefined} value
   */
  lend(value) {
    if (value === undefined) {
      return 0;
    }
    const data = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
    const address = this.exports.malloc(data.byteLength + 1);
    if (!address) {
      throw new Error("out of memory");
    }
    new Uint8Array(this.memory.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    this.lent.push(address);
    return address;
  }

  /** @param {NonNullable<Question["read"]>} read */
  read({sources: [first, second], scenario = false, agents = -1, symbols}) {
    const texts = [first, second].flatMap((source) =>
      source ? [this.lend(source.name), this.lend(source.bytes), source.bytes.length] : [0, 0, 0],
    );
    this.exports.bridge_read(...texts, Number(scenario), agents, this.lend(symbols || undefined));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Question} question
   */
  solve({rows, cols, cells, toys}, {options: {plan = "", ...options} = {}, format}) {
    const {exports, reply} = this;
    const solved =
      exports.bridge_begin() &&
      Object.entries(options).every(([name, word]) => exports.bridge_set(this.lend(name), this.lend(word), Number(word))) &&
      exports.bridge_solve(rows, cols, this.lend(cells), this.lend(toys));
    if (!solved || !format || !exports.bridge_write(this.lend(format === "page" ? "html" : format), this.lend(plan))) {
      return;
    }
    if (format !== "page") {
      reply.file = new Blob(this.written);
      return;
    }
    const decoder = new TextDecoder();
    const html = this.written.map((bytes) => decoder.decode(bytes, {stream: true})).join("");
    const start = html.indexOf(">", html.indexOf('id="data"')) + 1;
    reply.page = JSON.parse(html.slice(start, html.indexOf("<", start)));
  }

  /** @param {Question} question */
  answer(question) {
    const {read, deal, pair, puzzle} = question;
    this.reply = {};
    if (read) {
      this.read(read);
    } else if (deal) {
      this.exports.bridge_deal(deal.grade, deal.seed);
    } else if (pair) {
      this.exports.bridge_pair(pair.rows, pair.cols, this.lend(pair.cells));
    } else if (puzzle) {
      this.solve(puzzle, question);
    }
    this.lent.splice(0).forEach((address) => this.exports.free(address));
    this.written = [];
    return this.reply;
  }
}
