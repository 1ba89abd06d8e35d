"use strict";
/* global Flag, Tiles, clamp, contextOf, sizeCanvas, themeColor */
/* exported Ground */

/** What never moves. The work of drawing it follows the pixels, whatever the board's size. */
class Ground {
  /**
   * @param {Replay} replay
   * @param {View} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.canvas = document.createElement("canvas");
    this.image = new ImageData(1, 1);
    this.tiles = new Tiles({side: 1, withTraps: false, withHeights: false, theme: ""});
  }

  get withHeights() {
    return this.tiles.style.withHeights;
  }

  /** Whether the cells are large enough for outlines. They are then whole pixels wide. */
  get detailed() {
    return this.view.scale >= 10 * Math.max(1, devicePixelRatio);
  }

  /**
   * From 0 at the lowest cell to 1 at the highest.
   * @param {number} cell
   */
  altitude(cell) {
    return Number(this.replay.heights[cell]) / this.replay.highest;
  }

  /**
   * Cuts a stretch of the canvas into runs of pixels that lie on one row or column of the board.
   * @param {number} first pixel, counted from the board's edge
   * @param {number} length
   * @param {number} lines the board's rows or columns
   */
  runsOver(first, length, lines) {
    const {side} = this.tiles.style;
    /** @type {{line: number, start: number, end: number, offset: number}[]} */
    const runs = []; // `offset` turns a pixel of the stretch into one of the tile
    for (let i = 0; i < length; i++) {
      const line = Math.floor(clamp((first + i + 0.5) / this.view.scale, 0, lines - 1));
      if (runs[runs.length - 1]?.line !== line) {
        runs.push({line, start: i, end: i, offset: first - line * side});
      }
      runs[runs.length - 1].end++;
    }
    return runs;
  }

  /** @param {CanvasRenderingContext2D} pen */
  fillCells(pen) {
    const {view, tiles, replay} = this;
    const {side, withHeights} = tiles.style;
    // The thinnest board still gets a few pixels.
    const [left, top] = [Math.max(0, view.left), Math.max(0, view.top)];
    const width = Math.max(2, Math.round(Math.min(view.width, view.x(view.cols))) - left);
    const height = Math.max(2, Math.round(Math.min(view.height, view.y(view.rows))) - top);
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    const across = this.runsOver(left - view.left, width, view.cols);
    const stride = side > 1 ? 1 : 0; // a tile of one pixel is stretched over its cell
    for (const rows of this.runsOver(top - view.top, height, view.rows)) {
      for (const {line, start, end, offset} of across) {
        const cell = rows.line * view.cols + line;
        const tile = tiles.of(replay.flags(cell));
        const beneath = withHeights ? tiles.byAltitude[Math.round(255 * this.altitude(cell))] : 0;
        for (let y = rows.start; y < rows.end; y++) {
          const inTile = (y + rows.offset) * side + offset;
          for (let x = start; x < end; x++) {
            pixels[y * width + x] = tile[stride * (inTile + x)] || beneath;
          }
        }
      }
    }
    pen.putImageData(this.image, left, top);
  }

  /**
   * Draws on each visible cell that passes a test, with (x, y) at the cell's corner.
   * @param {(flags: number) => boolean | number} test
   * @param {(x: number, y: number, cell: number) => void} draw
   */
  onCells(test, draw) {
    const {view} = this;
    const [endRow, endCol] = [Math.min(view.rows, view.row(view.height)), Math.min(view.cols, view.col(view.width))];
    for (let row = Math.max(0, Math.floor(view.row(0))); row < endRow; row++) {
      for (let col = Math.max(0, Math.floor(view.col(0))); col < endCol; col++) {
        const cell = row * view.cols + col;
        if (test(this.replay.flags(cell))) {
          draw(view.x(col), view.y(row), cell);
        }
      }
    }
  }

  /**
   * @param {Replay} replay
   * @param {boolean} wantsHeights
   */
  draw(replay, wantsHeights) {
    const {view} = this;
    const side = this.detailed ? view.scale : 1;
    const withHeights = wantsHeights && replay.heights.length > 0;
    const style = {side, withTraps: Boolean(replay.present & Flag.noTrap), withHeights, theme: themeColor("page")};
    this.replay = replay;
    if (JSON.stringify(style) !== JSON.stringify(this.tiles.style)) {
      this.tiles = new Tiles(style);
    }
    sizeCanvas(this.canvas, view);
    const pen = contextOf(this.canvas);
    this.fillCells(pen);
    if (this.detailed) {
      pen.fillStyle = themeColor("grid");
      pen.fillRect(view.x(view.cols), view.top, 1, view.rows * side + 1);
      pen.fillRect(view.left, view.y(view.rows), view.cols * side, 1);
    }
  }
}
