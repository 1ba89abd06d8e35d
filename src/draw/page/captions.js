"use strict";
/* global Flag */
/* exported element, input, counted, summarize */
/* exported describeLegend, describeControls, describeMoment, describeJourney, describePlace */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Record<string, unknown>} applies by id, whether to show an element */
function showWhatApplies(applies) {
  for (const [id, shown] of Object.entries(applies)) {
    element(id).hidden = !shown;
  }
}

/** @param {Replay} replay */
function summarize({data, steps}) {
  const length = steps.length > 0 && !data.verdict ? `, ${counted(steps.length, data.noun)}` : "";
  const board = `${data.rows} \u00d7 ${data.cols} board, ${counted(data.starts.length, "toy")}${length}.`;
  const claim = data.reason ? `Impossible: ${data.reason}` : data.claim;
  return claim ? `${board} ${claim}.` : board;
}

/** @param {Replay} replay */
function isPlayable({data, steps}) {
  return data.moves >= 0 || steps.length > 0;
}

/** @param {Replay} replay */
function describeLegend(replay) {
  const {present} = replay;
  const kind = isPlayable(replay) && replay.data.kind;
  element("name-toy").textContent = kind === "rounds" ? "waiting" : "toy";
  showWhatApplies({
    "key-moving": isPlayable(replay),
    "key-finished": kind === "rounds",
    "key-held": kind === "tweezers",
    "key-tone": kind === "tweezers",
    "key-either": present & Flag.either,
    "key-trap": present & Flag.noTrap,
    "key-wall": present & Flag.wall,
    "key-fault": present & Flag.fault,
    "key-illegal": replay.illegal,
  });
}

/** @param {Replay} replay */
function describeControls(replay) {
  const {data, illegal} = replay;
  const tweezers = data.kind === "tweezers" && isPlayable(replay);
  element("about-gates").textContent =
    `A gate is a cell at one time, so it lets one toy through. These ${counted((data.gates || []).length / 2, "gate")} ` +
    `are too few for ${data.moves < 0 ? "the deadline" : "a faster plan"}. ` +
    "A large diamond is a cell with several: a bottleneck.";
  showWhatApplies({
    "controls": isPlayable(replay),
    "heights-label": data.heights,
    "gates-label": replay.gates.size > 0,
    "find-fault": illegal && [illegal.at, ...illegal.cells].some((cell) => cell >= 0),
    "tones": tweezers,
    "clock": tweezers,
  });
}

/**
 * @param {Replay} replay
 * @param {number} cell
 * @param {Scene} scene
 */
function describePlace(replay, cell, {heights, gates} = {}) {
  const height = heights ? replay.heights[cell] ?? null : null;
  const times = gates && replay.gates.get(cell)?.sort((a, b) => a - b);
  const when = times && (times.length > 1 ? `times ${times[0]} to ${times[times.length - 1]}` : `time ${times[0]}`);
  return (
    `row ${replay.row(cell)}, column ${replay.col(cell)}` +
    (height === null ? "" : `; height ${height}`) +
    (times ? `; ${counted(times.length, "gate")}, at ${when}` : "")
  );
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function listTones(from, to) {
  return from.map((line, i) => (line === to[i] ? line : `${line}\u2192${to[i]}`)).join(" ");
}

/**
 * @param {Replay} replay
 * @param {number} share of its latest step that is done
 * @param {boolean} withHeights
 */
function describeMoment(replay, share, withHeights) {
  const {data, step, steps, illegal} = replay;
  const stopped = illegal && step === steps.length ? `; step ${illegal.step} is illegal` : "";
  element("status").textContent =
    `Step ${step} of ${steps.length}, ${replay.moves} of ${replay.allMoves} moves${stopped}`;

  const [now, whole] = [replay.clock(share), data.duration || 0].map((time) => (time / 1000).toFixed(2));
  element("clock").textContent = illegal ? `${now} ms` : `${now} of ${whole} ms`;
  const tones = step > 0 && steps[step - 1].tones;
  element("tones").textContent = tones
    ? `Rows ${listTones(tones.rows, tones.to_rows)}; columns ${listTones(tones.cols, tones.to_cols)}` +
      (replay.isHolding(1) ? "; the lines stay on" : "")
    : "";
  if (withHeights) {
    const fall = `${data.moves}${replay.present & Flag.either ? " or more" : ""}`;
    element("proof").textContent =
      `The toys' total height is ${replay.totalHeight()}; lighter cells are higher. ` +
      "Neighbours differ by at most 1, so a move lowers the total by at most 1" +
      (data.shortest ? `; from start to target it must fall by ${fall}, so no plan is shorter.` : ".");
  }
}

/**
 * @param {Replay} replay
 * @param {ReturnType<Replay["journey"]>} journey
 */
function describeJourney(replay, {route, moves, firstStep, lastStep}) {
  const [start, end] = [route[0], route[route.length - 1]].map((cell) => describePlace(replay, cell));
  const {noun} = replay.data;
  const when = firstStep === lastStep ? `${noun} ${firstStep}` : `${noun}s ${firstStep} to ${lastStep}`;
  return moves > 0 ? `From ${start} to ${end}: ${counted(moves, "move")}, in ${when}` : `Stays at ${start}`;
}
