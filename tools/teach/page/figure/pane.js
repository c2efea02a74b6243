// A rectangle of the figure with coordinates of its own, and the marks that go in it.
//
// The figure is a sheet of 800 by 600 units. A mark's `style` lists classes of figure.css: a tone, and the likes of
// "dashed" or "filled".

import { paint } from '../parts/picture.js';
import { el, svg } from '../shell/dom.js';
import { along, clamp, minus, rectangle, unit } from './geometry.js';
import { viewOf } from './scene.js';

/**
 * @typedef {import('./geometry.js').Point} Point
 * @typedef {import('../shell/dom.js').Child} Child
 */

// Pixels of a smooth picture to a unit of the sheet. It is fixed, so that a link gives the same numbers on any screen.
const DENSITY = 1.5;

export class Pane {
  /**
   * @param {number[]} box Left, top, width and height on the sheet.
   * @param {number} scale The sheet's units to one of its own.
   * @param {Point} centre In its own coordinates.
   * @param {boolean} isPixels Whether its units are pixels, with y running down.
   */
  constructor(box, scale, centre, isPixels) {
    this.box = box;
    this.scale = scale;
    this.centre = centre;
    this.isPixels = isPixels;
    this.ySign = isPixels ? 1 : -1;
    const half = [box[2] / scale / 2, box[3] / scale / 2];
    this.low = minus(centre, half);
    this.high = along(centre, half);
    /** Of its picture. */
    this.size = box.slice(2).map((side) => Math.round(isPixels ? side / scale : side * DENSITY));
  }

  /** @param {Point} point */
  toSheet([x, y]) {
    const [left, top, width, height] = this.box;
    return [left + width / 2 + (x - this.centre[0]) * this.scale,
      top + height / 2 + (y - this.centre[1]) * this.scale * this.ySign];
  }

  /** @param {Point} point */
  fromSheet(point) {
    const [x, y] = minus(point, this.toSheet(this.centre));
    return along(this.centre, [x, y * this.ySign], 1 / this.scale);
  }

  /** @param {Point} point */
  nearest(point) {
    const margin = this.isPixels ? 0 : 12 / this.scale;
    return point.map((x, i) => clamp(x, this.low[i] + margin, this.high[i] - margin));
  }

  /**
   * The pixel of its picture under a point.
   * @param {Point} point
   */
  pixelAt(point) {
    const pixel = this.isPixels ? point : minus(this.toSheet(point), this.box).map((x) => x * DENSITY);
    return this.size.map((side, i) => clamp(Math.floor(pixel[i]), 0, side - 1));
  }

  /**
   * The point under a window position of its picture.
   * @param {Point} position
   * @param {number[]} [size] The picture's, if it is not the pane's own.
   */
  fromWindow(position, size = this.size) {
    return this.fromSheet([0, 1].map((i) => this.box[i] + (position[i] * this.box[i + 2]) / size[i]));
  }

  /**
   * A view that fills the pane. Unless `settings` has a camera, the scene's x and y are the pane's.
   * @param {import('./scene.js').MaybeNode[]} nodes
   * @param {Record<string, any>} [settings] Keys of a scene file. Those in `camera` are added to the pane's own camera.
   */
  view(nodes, { camera, ...settings } = {}) {
    const flat = {
      projection: 'orthographic', height: this.high[1] - this.low[1], near: -10, far: 10,
      eye: [...this.centre, 0], target: [...this.centre, this.ySign], up: [0, -this.ySign, 0],
    };
    return viewOf(nodes, {
      size: this.size, samples: this.isPixels ? 1 : 4, background: [0, 0, 0, 0],
      cameras: [camera?.eye ? camera : { ...flat, ...camera }], ...settings,
    });
  }

  /**
   * A view that is only looked at, with no more pixels than this screen can show. The sheet has about three quarters
   * of the window's height.
   * @param {import('../shell/api.js').View} view
   */
  fitted(view) {
    const density = clamp(0.75 * innerHeight * devicePixelRatio / 600, 1, DENSITY);
    return { ...view, size: this.box.slice(2).map((side) => Math.round(side * density)) };
  }

  // Marks.

  /** @param {ImageData} image It is stretched over the pane. */
  picture(image) {
    const [x, y, width, height] = this.box;
    const canvas = el('canvas', { class: image.width < width && 'picture' });
    paint(canvas, image);
    return svg('foreignObject', { x, y, width, height }, canvas);
  }

  /**
   * Cuts marks off at the pane's border.
   * @param {(Child | Child[])[]} marks
   */
  clip(...marks) {
    const [x, y, width, height] = this.box;
    return svg('svg', { x, y, width, height, viewBox: this.box.join(' ') }, ...marks.flat());
  }

  /** @param {Point[]} points */
  trace(points) {
    return points.map((point, i) => `${i === 0 ? 'M' : 'L'}${this.toSheet(point).join(' ')}`).join('');
  }

  /** @param {Point[]} points */
  line(points, style = '') {
    return svg('path', { class: style, d: this.trace(points) });
  }

  /**
   * @param {Point[]} points
   * @param {string} [color] A CSS colour that fills it.
   */
  polygon(points, style = '', color = undefined) {
    const path = svg('path', { class: style, d: points.length > 0 && `${this.trace(points)}Z` });
    if (color) path.style.fill = color;
    return path;
  }

  /**
   * @param {Point} pixel
   * @param {string} [color]
   */
  cell(pixel, style = '', color = undefined) {
    return this.polygon(rectangle(pixel, along(pixel, [1, 1])), style, color);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} [text] It goes beyond the tip.
   */
  arrow(from, to, style = '', text = undefined) {
    const [x, y] = unit(minus(to, from)).map((c) => c / this.scale);
    const neck = along(to, [x, y], -12);
    return svg('g', {}, this.line([from, neck], 'halo'), this.line([from, neck], style),
      this.polygon([to, along(neck, [-y, x], 5), along(neck, [y, -x], 5)], `${style} solid thin`),
      text && this.label(along(to, [x, y], 14), text, `${style} symbol`));
  }

  /**
   * @param {Point} at
   * @param {number} [radius] In the sheet's units.
   * @param {string} [color]
   */
  circle(at, style = '', radius = 6, color = undefined) {
    const [cx, cy] = this.toSheet(at);
    const circle = svg('circle', { class: style, cx, cy, r: radius });
    if (color) circle.style.fill = color;
    return circle;
  }

  /** @param {Point} at */
  dot(at, style = '', radius = 6) {
    return this.circle(at, `${style} solid thin`, radius);
  }

  /**
   * @param {Point} at
   * @param {string} text
   * @param {Point} [shift] In the sheet's units, with y down.
   */
  label(at, text, style = '', shift = [0, 0]) {
    const [x, y] = along(this.toSheet(at), shift);
    return svg('text', { class: style, x, y }, text);
  }

  /** A border, with a title above it. */
  frame(title = '', style = 'muted') {
    const [x, y, width, height] = this.box;
    return svg('g', {}, svg('rect', { class: 'rule', x, y, width, height }),
      title && svg('text', { class: `start ${style}`, x, y: y - 14 }, title));
  }

  /** Lines at whole coordinates. */
  grid() {
    /** @param {number} axis */
    const whole = (axis) => Array.from({ length: Math.floor(this.high[axis]) - Math.ceil(this.low[axis]) + 1 },
      (_, i) => Math.ceil(this.low[axis]) + i);
    const lines = [...whole(0).map((x) => [[x, this.low[1]], [x, this.high[1]]]),
      ...whole(1).map((y) => [[this.low[0], y], [this.high[0], y]])];
    return svg('path', { class: 'rule', d: lines.map((line) => this.trace(line)).join('') });
  }

  axes() {
    return svg('g', {}, this.line([[this.low[0], 0], [this.high[0], 0]], 'muted thin'),
      this.line([[0, this.low[1]], [0, this.high[1]]], 'muted thin'));
  }

  /**
   * Where a matrix takes the origin and the x and y axes: its columns.
   * @param {number[][]} matrix
   */
  basis(matrix, length = 1) {
    const [x, y, , origin] = [0, 1, 2, 3].map((column) => [matrix[0][column], matrix[1][column]]);
    return svg('g', {}, this.arrow(origin, along(origin, x, length), 'red', 'x'),
      this.arrow(origin, along(origin, y, length), 'green', 'y'), this.dot(origin, '', 4));
  }

  /**
   * A straight line through two points, from border to border. Put it in clip().
   * @param {Point} from
   * @param {Point} through
   */
  ray(from, through, style = '') {
    const direction = unit(minus(through, from));
    return this.line([along(from, direction, -1000 / this.scale), along(from, direction, 1000 / this.scale)], style);
  }
}

/**
 * A pane in which y runs up.
 * @param {number[]} box
 * @param {number} width In its own units.
 */
export const plane = (box, width = 2, centre = [0, 0]) => new Pane(box, box[2] / width, centre, false);

/**
 * A pane of magnified pixels.
 * @param {Point} corner Its top left on the sheet.
 * @param {number[]} size In pixels.
 * @param {number} scale The side of a pixel on the sheet.
 */
export const pixels = (corner, size, scale) => (
  new Pane([...corner, ...size.map((side) => side * scale)], scale, size.map((side) => side / 2), true));

/** The whole sheet, in its own units. */
export const sheet = pixels([0, 0], [800, 600], 1);
