"use strict";
/* exported View, clamp */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * The part of the board that the canvas shows. Lengths on the canvas are in device pixels; on the
 * board, the cell in column 2 reaches from 2 to 3.
 */
class View {
  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.width = 1;
    this.height = 1;
    this.zoom = 1; // 1 fits the whole board
    this.centre = {col: cols / 2, row: rows / 2};
    this.scale = 1; // pixels to a cell
    this.left = 0; // where the board's corner is
    this.top = 0;
    this.gutter = {left: 0, top: 0}; // for the numbers of the rows and columns
  }

  /**
   * A board of another shape is fitted anew.
   * @param {number} rows
   * @param {number} cols
   */
  reshape(rows, cols) {
    this.zoom = rows === this.rows && cols === this.cols ? this.zoom : 1;
    this.rows = rows;
    this.cols = cols;
  }

  /** @param {number} col */
  x(col) {
    return this.left + col * this.scale;
  }

  /** @param {number} row */
  y(row) {
    return this.top + row * this.scale;
  }

  /** @param {number} x */
  col(x) {
    return (x - this.left) / this.scale;
  }

  /** @param {number} y */
  row(y) {
    return (y - this.top) / this.scale;
  }

  /**
   * The cell at a point, or -1.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const [col, row] = [Math.floor(this.col(x)), Math.floor(this.row(y))];
    return col >= 0 && col < this.cols && row >= 0 && row < this.rows ? row * this.cols + col : -1;
  }

  /**
   * The middle of what the gutters leave.
   * @returns {Point}
   */
  get middle() {
    return {x: (this.width + this.gutter.left) / 2, y: (this.height + this.gutter.top) / 2};
  }

  /** Keeps the zoom in its range and the board on the canvas, and works out the rest. */
  settle() {
    const margin = 8 * devicePixelRatio; // for the marks at the board's edge
    const largest = 96 * devicePixelRatio;
    this.gutter = {left: (6 + 7 * String(this.rows - 1).length) * devicePixelRatio, top: 16 * devicePixelRatio};
    const width = Math.max(1, this.width - this.gutter.left - 2 * margin);
    const height = Math.max(1, this.height - this.gutter.top - 2 * margin);
    const fit = Math.min(width / this.cols, height / this.rows, largest);
    this.zoom = clamp(this.zoom, 1, largest / fit);
    // Whole pixels keep the cells' outlines alike.
    const scale = fit * this.zoom;
    this.scale = scale >= 8 ? Math.floor(scale + 1e-9) : scale;

    const reachAcross = Math.min(width / this.scale, this.cols) / 2;
    const reachDown = Math.min(height / this.scale, this.rows) / 2;
    this.centre.col = clamp(this.centre.col, reachAcross, this.cols - reachAcross);
    this.centre.row = clamp(this.centre.row, reachDown, this.rows - reachDown);
    this.left = Math.round(this.middle.x - this.centre.col * this.scale);
    this.top = Math.round(this.middle.y - this.centre.row * this.scale);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(1, Math.round(width));
    this.height = Math.max(1, Math.round(height));
    this.settle();
  }

  /**
   * Drags the board.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centre.col -= right / this.scale;
    this.centre.row -= down / this.scale;
    this.settle();
  }

  /**
   * Zooms about a point of the canvas.
   * @param {number} factor
   */
  magnify(factor, {x, y} = this.middle) {
    const {scale, centre, middle} = this;
    const [right, down] = [x - middle.x, y - middle.y];
    const [col, row] = [centre.col + right / scale, centre.row + down / scale];
    this.zoom *= factor;
    this.settle();
    this.centre = {col: col - right / this.scale, row: row - down / this.scale};
    this.settle();
  }

  /**
   * Whether a cell is on the canvas, or within some pixels of it.
   * @param {number} col
   * @param {number} row
   * @param {number} beyond
   */
  shows(col, row, beyond) {
    const [x, y] = [this.x(col + 0.5), this.y(row + 0.5)];
    const {left, top} = this.gutter;
    return x >= left - beyond && x <= this.width + beyond && y >= top - beyond && y <= this.height + beyond;
  }

  /**
   * Pans as little as will show a cell, with some room round it.
   * @param {number} col
   * @param {number} row
   */
  reveal(col, row) {
    const [x, y] = [this.x(col + 0.5), this.y(row + 0.5)];
    const room = this.scale / 2 + 8 * devicePixelRatio;
    const {left, top} = this.gutter;
    this.pan(clamp(x, left + room, this.width - room) - x, clamp(y, top + room, this.height - room) - y);
  }

  /**
   * Centres a cell, as far as the board's edges allow.
   * @param {number} col
   * @param {number} row
   */
  lookAt(col, row) {
    this.centre = {col: col + 0.5, row: row + 0.5};
    this.settle();
  }
}
