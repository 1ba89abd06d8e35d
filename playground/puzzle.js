"use strict";
/* global Flag */
/* exported MOST_CELLS, bareData, movedTo, puzzleText, linkTo, parseLink, sourceOf */

/** As many as the replay page holds. */
const MOST_CELLS = 1 << 20;

/** Characters after the "#". Two boards of 128 by 128 fit. */
const LONGEST_LINK = 40000;

/**
 * A puzzle as the stage shows it while it has no answer.
 * @param {Puzzle} puzzle
 * @returns {PageData}
 */
function bareData({rows, cols, cells}) {
  /** @type {number[]} */
  const starts = [];
  cells.forEach((flags, cell) => flags & Flag.start && starts.push(cell));
  const drawn = new TextDecoder().decode(cells.map((flags) => 48 + flags));
  const unknown = {title: "", moves: -1, kind: "", noun: "", claim: "", shortest: false, reason: "", heights: null};
  return {...unknown, rows, cols, cells: drawn, starts, steps: []};
}

/**
 * The puzzle that is left once its toys stand on other cells. They keep their numbers.
 * @param {Puzzle} puzzle
 * @param {Int32Array} at
 * @returns {Puzzle}
 */
function movedTo({rows, cols, cells}, at) {
  const moved = cells.map((flags) => flags & ~Flag.start);
  const toys = new Int32Array(2 * at.length);
  at.forEach((cell, toy) => {
    moved[cell] |= Flag.start;
    toys.set([Math.floor(cell / cols), cell % cols], 2 * toy);
  });
  return {rows, cols, cells: moved, toys};
}

/**
 * The rows of the start and of the target.
 * @param {Puzzle} puzzle
 * @param {string} wall
 */
function boardsOf({rows, cols, cells}, wall) {
  return [[Flag.start, 0], [Flag.target, Flag.either]].map(([toy, either]) => {
    /** @param {number} flags */
    const symbolOf = (flags) => (flags & Flag.wall ? wall : flags & either ? "?" : flags & toy ? "1" : "0");
    const symbols = new TextDecoder().decode(cells.map((flags) => symbolOf(flags).charCodeAt(0)));
    return Array.from({length: rows}, (_, row) => symbols.slice(row * cols, (row + 1) * cols));
  });
}

/**
 * As `toyshift generate` writes it.
 * @param {Puzzle} puzzle
 */
function puzzleText(puzzle) {
  return boardsOf(puzzle, "#").map((rows) => `${rows.join("\n")}\n`).join("\n");
}

/**
 * What follows the "#" of an address, or "" if it would be too long.
 * @param {Puzzle} puzzle
 * @param {Record<string, string>} options
 */
function linkTo(puzzle, options) {
  if (2 * puzzle.cells.length > LONGEST_LINK) {
    return "";
  }
  const [start, target] = boardsOf(puzzle, "@").map((rows) => rows.join("/"));
  const link = [`start=${start}&target=${target}`, String(new URLSearchParams(options))].filter(Boolean).join("&");
  return link.length <= LONGEST_LINK ? link : "";
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {Source}
 */
function sourceOf(name, text) {
  return {name, bytes: new TextEncoder().encode(text)};
}

/**
 * The two boards, for the library to read, and whatever else the link says; or why it is refused.
 * @param {string} link
 * @returns {{sources: Source[], options: Record<string, string>} | string}
 */
function parseLink(link) {
  if (link.length > LONGEST_LINK) {
    return `it is longer than ${LONGEST_LINK.toLocaleString("en")} characters`;
  }
  const fields = [...new URLSearchParams(link)];
  const {start, target, ...options} = Object.fromEntries(fields);
  if (!start || !target) {
    return "it needs a start and a target";
  }
  if (new Map(fields).size < fields.length) {
    return "it gives a name twice";
  }
  const sources = Object.entries({start, target}).map(([name, rows]) => sourceOf(name, rows.replace(/\//g, "\n")));
  return {sources, options};
}
