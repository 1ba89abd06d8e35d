"use strict";
/* global counted, element */
/* exported Lesson */

/** The totals round so many of the latest steps are listed: more would not fit a phone. */
const SHOWN_TOTALS = 4;

/** The two ways to know the fewest moves: the heights, and a search over positions. */
class Lesson {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Puzzle | null} */
    this.searched = null;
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
    element("bound").textContent =
      `It must fall from ${first} to ${first - data.moves}, so no plan has fewer than ${counted(data.moves, "move")}.`;
  }

  /** @param {Puzzle} puzzle */
  async showSearch(puzzle) {
    if (this.searched === puzzle) {
      return;
    }
    element("depths").replaceChildren();
    element("searched").textContent = "Searching.";
    this.searched = null;
    const reply = await this.engine.ask({puzzle, options: {method: "bfs"}});
    if (!reply) {
      return;
    }
    const depths = Array.from(reply.depths || []);
    const met = counted(depths.reduce((a, b) => a + b, 0), "position");
    this.searched = reply.error ? null : puzzle;
    const beyond = depths.length > Number(reply.moves) + 1 ? " The last were queued before the target's turn came." : "";
    element("searched").textContent = reply.error
      ? `No search: ${reply.error}`
      : reply.moves === -1
        ? "An impossible puzzle needs no search: counting the toys shows it."
        : `Trying every move, breadth first, meets ${met}. Here they are by depth.${beyond}`;
    element("depths").replaceChildren(...depths.map((count, depth) => {
      const row = document.createElement("tr");
      row.insertCell().textContent = String(depth);
      row.insertCell().textContent = count.toLocaleString("en");
      row.insertCell().style.setProperty("--share", `${(100 * count) / Math.max(...depths)}%`);
      return row;
    }));
  }
}
