"use strict";
/* global Flag, counted, element, sketchPairing */
/* exported Lesson */

/** The totals round so many of the latest steps are listed: more would not fit a phone. */
const SHOWN_TOTALS = 4;

/** As many open cells as the library's breadth-first search takes. */
const MOST_SEARCHED_CELLS = 25;

/**
 * In words, the ways in which identical toys can stand on cells: a binomial coefficient.
 * @param {number} cells
 * @param {number} toys
 */
function countPositions(cells, toys) {
  let digits = 0; // the count's logarithm, since the count itself may overflow
  for (let i = 1; i <= Math.min(toys, cells - toys); i++) {
    digits += Math.log10((cells + 1 - i) / i);
  }
  return digits < 11
    ? counted(Math.round(10 ** digits), "position")
    : `a number of positions that has ${counted(Math.floor(digits) + 1, "digit")}`;
}

/** What Understand says beside the board: where greedy matching fails, the heights, and a search. */
class Lesson {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Puzzle | null} */
    this.shown = null; // whose pairings and search are complete
  }

  /**
   * Lists the toys' total height after each step so far.
   * @param {Replay} replay
   */
  showTotals(replay) {
    const {data, heights, step, steps} = replay;
    element("about-heights").hidden = element("running").hidden = !data.heights;
    if (!data.heights) {
      return;
    }
    const totals = [replay.totalHeight()];
    for (const {legs} of steps.slice(Math.max(0, step - SHOWN_TOTALS), step).reverse()) {
      totals.unshift(totals[0] + Number(heights[legs[1]]) - Number(heights[legs[legs.length - 1]]));
    }
    const first = replay.totalHeight(data.starts);
    element("totals").textContent = `${step > SHOWN_TOTALS ? "\u2026 " : ""}${totals.join(" \u2192 ")}`;
    const last = `${first - data.moves}${replay.present & Flag.either ? " or less" : ""}`;
    element("bound").textContent =
      `It must fall from ${first} to ${last}, so no plan has fewer than ${counted(data.moves, "move")}.`;
  }

  /** @param {Puzzle} puzzle */
  async show(puzzle) {
    if (this.shown === puzzle) {
      return;
    }
    this.shown = null;
    element("about-greedy").hidden = true;
    element("depths").replaceChildren();
    element("searched").textContent = "Searching.";
    const reply = await this.engine.ask({pair: puzzle});
    if (reply?.pairs) {
      this.showPairings(puzzle, reply.pairs);
    }
    if (reply && (await this.showSearch(puzzle))) {
      this.shown = puzzle;
    }
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Pair[]} pairs
   */
  showPairings(puzzle, pairs) {
    for (const name of /** @type {const} */ (["greedy", "best"])) {
      const drawn = pairs.map((pair) => ({route: pair[name], differs: String(pair.greedy) !== String(pair.best)}));
      const total = drawn.reduce((sum, {route}) => sum + route.length - 1, 0);
      const differing = drawn.flatMap(({route, differs}) => (differs ? [route.length - 1] : []));
      element(`${name}-sketch`).replaceChildren(sketchPairing(puzzle, drawn));
      element(`${name}-cost`).textContent = counted(total, "move");
      element(`${name}-sum`).textContent = differing.sort((a, b) => a - b).join(" + ");
    }
    element("about-greedy").hidden = false;
  }

  /**
   * Returns whether it came to an end.
   * @param {Puzzle} puzzle
   */
  async showSearch(puzzle) {
    const open = puzzle.cells.filter((flags) => !(flags & Flag.wall));
    if (open.length > MOST_SEARCHED_CELLS) {
      const toys = open.filter((flags) => flags & Flag.start).length;
      element("searched").textContent =
        `With ${counted(toys, "toy")} on ${counted(open.length, "cell")}, trying every move could meet ` +
        `${countPositions(open.length, toys)}. This page tries that on up to ${MOST_SEARCHED_CELLS} open cells.`;
      return true;
    }
    const reply = await this.engine.ask({puzzle, options: {method: "bfs"}});
    if (!reply) {
      return false;
    }
    const depths = Array.from(reply.depths || []);
    const met = counted(depths.reduce((a, b) => a + b, 0), "position");
    element("searched").textContent = reply.error
      ? `The search did not finish. ${reply.error}`
      : reply.moves === -1
        ? "An impossible puzzle needs no search: counting the toys shows it."
        : `Trying every move, breadth first, meets ${met}. Here they are by the number of moves from the start.`;
    element("depths").replaceChildren(...depths.map((count, depth) => {
      const row = document.createElement("tr");
      row.insertCell().textContent = String(depth);
      row.insertCell().textContent = count.toLocaleString("en");
      row.insertCell().style.setProperty("--share", `${(100 * count) / Math.max(...depths)}%`);
      return row;
    }));
    return !reply.error;
  }
}
