"use strict";
/* global Flag, counted, element */
/* exported showScore, shortfallOf */

/**
 * What the region at fault lacks, if there is such a region: either toys, or targets for its toys.
 * @param {PageData} page
 */
function shortfallOf({cells}) {
  let [toys, targets, eitherWay, outside] = [0, 0, 0, 0];
  for (let cell = 0; cell < cells.length; cell++) {
    const flags = cells.charCodeAt(cell) - 48;
    if (flags & Flag.fault) {
      toys += flags & Flag.start ? 1 : 0;
      targets += flags & Flag.target ? 1 : 0;
      eitherWay += flags & Flag.either ? 1 : 0;
    } else if (!(flags & Flag.wall)) {
      outside++;
    }
  }
  const [lacks, surplus, count] =
    toys < targets ? ["toy", "target", targets - toys] : ["target", "toy", toys - targets - eitherWay];
  return count > 0 ? {lacks, surplus, count, walledOff: outside > 0} : null;
}

/**
 * The label and the figure of what a plan aims at. Only what is proven is called the fewest.
 * @param {PageData} page
 * @param {Record<string, string>} options
 * @returns {[string, string]}
 */
function headlineOf(page, {minimize, deadline}) {
  const shortfall = page.moves < 0 && shortfallOf(page);
  const inTime = deadline ? ` within ${counted(Number(deadline), "round")}` : "";
  if (shortfall) {
    return ["", `${counted(shortfall.count, shortfall.lacks)} missing`];
  }
  if (page.moves < 0) {
    return ["", `No plan${inTime}`];
  }
  if (minimize === "loss") {
    return ["Expected defects", (page.defects || 0).toFixed(3)];
  }
  if (minimize === "time" && page.kind === "tweezers") {
    return ["Time", `${((page.duration || 0) / 1000).toFixed(2)} ms`];
  }
  if (minimize === "time") {
    return [page.heuristic ? "Rounds" : "Fewest rounds", String(page.steps.length)];
  }
  return [`${page.heuristic ? "Moves" : minimize ? "Fewest moves" : "Fewest"}${inTime}`, String(page.moves)];
}

/**
 * Writes the headline above the board, or clears it while there is no plan.
 * @param {PageData | null} page
 * @param {Record<string, string>} [options] with which the plan was made
 */
function showScore(page, options = {}) {
  [element("aim").textContent, element("figure").textContent] = page ? headlineOf(page, options) : ["", ""];
  element("score").classList.toggle("impossible", Boolean(page && page.moves < 0));
}
