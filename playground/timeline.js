"use strict";
/* global bindButtons, element */
/* exported Timeline */

/**
 * The player's steps, the latest first. Moments share the steps that they have in common.
 * @typedef {{step: Step, count: number, before: Trail} | null} Trail
 */

/** @typedef {{puzzle: Puzzle, trail: Trail}} Moment */

/** Undo reaches back through so many puzzles, each of which may take a megabyte. */
const MOST_PUZZLES = 200;

/** The one history of moves, restarts, strokes and new puzzles, for undo and redo. */
class Timeline {
  /**
   * @param {Playground} app
   * @param {Puzzle} puzzle
   */
  constructor(app, puzzle) {
    this.app = app;
    /** @type {Moment[]} */
    this.moments = [{puzzle, trail: null}];
    this.index = 0; // of the moment that is shown; those after it can be redone
    const [undo, redo] = [-1, 1].map((way) => () => this.travel(way));
    /** @type {Director["keys"]} */
    this.keys = {"u": undo, "ctrl z": undo, "y": redo, "ctrl y": redo, "ctrl shift z": redo};
    bindButtons({undo, redo});
  }

  get now() {
    return this.moments[this.index];
  }

  /** The steps that lead from the puzzle's start to the present, in order. */
  get steps() {
    const steps = [];
    for (let {trail} = this.now; trail; trail = trail.before) {
      steps.push(trail.step);
    }
    return steps.reverse();
  }

  // ---- Recording ----

  /** @param {Moment} moment */
  add(moment) {
    this.moments.splice(++this.index, Infinity, moment);
    this.showButtons();
  }

  /** @param {Step} step */
  addStep(step) {
    const {puzzle, trail} = this.now;
    this.add({puzzle, trail: {step, count: (trail?.count || 0) + 1, before: trail}});
  }

  /**
   * Starts a puzzle, which may be the present one again.
   * @param {Puzzle} puzzle
   */
  addStart(puzzle) {
    this.add({puzzle, trail: null});
    const kept = new Set([...new Set(this.moments.map((moment) => moment.puzzle))].slice(-1 - MOST_PUZZLES));
    this.forgetBefore(this.moments.findIndex((moment) => kept.has(moment.puzzle)));
  }

  /** @param {number} index */
  forgetBefore(index) {
    this.moments.splice(0, index);
    this.index -= index;
    this.showButtons();
  }

  /** Returns a function that puts the history back as it is now, with all that can be redone. */
  bookmark() {
    const [moments, index] = [[...this.moments], this.index];
    return () => {
      [this.moments, this.index] = [[...moments], index];
      this.showButtons();
    };
  }

  // ---- Undo and redo ----

  /**
   * The index that undo (-1) or redo (1) leads to, or -1. A tab that does not show the player's
   * moves goes from puzzle to puzzle, and finds each as the player left it.
   * @param {number} way
   */
  destination(way) {
    const {moments, now} = this;
    const skipsMoves = this.app.director !== this.app.game;
    let index = this.index + way;
    while (skipsMoves && moments[index] && [now, moments[index + 1]].some((other) => other?.puzzle === moments[index].puzzle)) {
      index += way;
    }
    return moments[index] ? index : -1;
  }

  /** @param {number} way */
  travel(way) {
    const index = this.destination(way);
    if (index >= 0) {
      this.index = index;
      this.app.refresh();
    }
  }

  /** The buttons are only marked as disabled, since a disabled button would lose the focus. */
  showButtons() {
    element("undo").setAttribute("aria-disabled", String(this.destination(-1) < 0));
    element("redo").setAttribute("aria-disabled", String(this.destination(1) < 0));
  }
}
