"use strict";
/* global themeColor */
/* exported drawLabels */

/**
 * The numbers from `first` to before `end` that are round enough to stand `least` apart.
 * @param {number} first
 * @param {number} end
 * @param {number} least
 */
function roundNumbers(first, end, least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const stride = power * ([1, 2, 5].find((factor) => factor * power >= least) || 10);
  const [from, to] = [first, end].map((number) => Math.ceil(number / stride));
  return Array.from({length: to - from}, (_, i) => (from + i) * stride);
}

/**
 * Numbers the rows and columns at the board's edge, or at the canvas's where the board runs off it.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawLabels(pen, view) {
  const {gutter, scale} = view;
  const gap = 5 * devicePixelRatio;
  pen.save();
  pen.fillStyle = themeColor("page");
  pen.fillRect(0, 0, view.left < gutter.left ? gutter.left : 0, view.height);
  pen.fillRect(0, 0, view.width, view.top < gutter.top ? gutter.top : 0);

  pen.fillStyle = themeColor("quiet");
  pen.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
  pen.textAlign = "center";
  const widest = pen.measureText(String(view.cols - 1)).width;
  const [firstCol, endCol] = [Math.max(0, view.col(gutter.left) - 0.5), Math.min(view.cols, view.col(view.width))];
  for (const col of roundNumbers(firstCol, endCol, (widest + 2 * gap) / scale)) {
    pen.fillText(String(col), view.x(col + 0.5), Math.max(gutter.top, view.top) - gap);
  }
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  const [firstRow, endRow] = [Math.max(0, view.row(gutter.top) - 0.5), Math.min(view.rows, view.row(view.height))];
  for (const row of roundNumbers(firstRow, endRow, (4 * gap) / scale)) {
    pen.fillText(String(row), Math.max(gutter.left, view.left) - gap, view.y(row + 0.5));
  }
  pen.restore();
}
