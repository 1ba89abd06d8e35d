"use strict";
/* global Flag */
/* exported sketchPairing */

/** A cell's side in the picture's own units. Smaller units would make its text too small to lay out. */
const SKETCH_CELL = 20;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, String(value)));
  made.append(...children);
  return made;
}

/**
 * A small picture of the board, with an arrow from each toy to its target and the distance on the toy.
 * @param {Puzzle} puzzle
 * @param {{route: number[], differs: boolean}[]} pairs those that differ from the other picture's stand out
 */
function sketchPairing({rows, cols, cells}, pairs) {
  /** @type {(cell: number, shift?: number) => number[]} */
  const middle = (cell, shift = 0) => [cell % cols, Math.floor(cell / cols)].map((line) => (line + 0.5 + shift) * SKETCH_CELL);
  /** @type {(cell: number, look: string) => Element} */
  const disc = (cell, look) => shape("circle", {class: look, r: 0.36 * SKETCH_CELL, transform: `translate(${middle(cell)})`});

  const squares = Array.from(cells, (flags, cell) => {
    const [x, y] = middle(cell, -0.5);
    const look = flags & Flag.wall ? "wall" : flags & Flag.target ? "target" : "floor";
    return shape("rect", {class: look, x, y, width: SKETCH_CELL, height: SKETCH_CELL});
  });
  const settled = Array.from(cells).flatMap((flags, cell) => (flags === (Flag.start | Flag.target) ? [disc(cell, "toy settled")] : []));
  // Each arrow runs a little to one side, so that two along the same cells can be told apart.
  const arrows = pairs.map(({route, differs}, index) => {
    const points = route.map((cell) => middle(cell, 0.4 * ((index + 0.5) / pairs.length - 0.5)));
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const angle = (180 / Math.PI) * Math.atan2(y - fromY, x - fromX);
    return shape("g", {class: differs ? "arrow differs" : "arrow"},
      shape("polyline", {points: points.join(" ")}),
      shape("path", {d: "M3 0l-7 -3.5v7z", transform: `translate(${x} ${y}) rotate(${angle})`}));
  });
  const toys = pairs.flatMap(({route}) => [
    disc(route[0], "toy"),
    shape("text", {transform: `translate(${middle(route[0])})`}, String(route.length - 1)),
  ]);
  const viewBox = `0 0 ${cols * SKETCH_CELL} ${rows * SKETCH_CELL}`;
  return shape("svg", {viewBox, "aria-hidden": "true"}, ...squares, ...settled, ...arrows, ...toys);
}
