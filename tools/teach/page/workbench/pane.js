// A picture with a heading and a note. It can be steered, and shows what is chosen in it.

import { paint } from '../parts/picture.js';
import { outlines } from '../parts/pixel_grid.js';
import { el, fill, svg } from '../shell/dom.js';
import { state, subscribe } from '../shell/state.js';
import { MAIN_RIG, steer } from './steering.js';

/** @type {any} The report on the primitive that is followed. */
let followed = null;
/** @type {(() => void)[]} */
const markers = [];

/** @param {any} report */
export function markPrimitive(report) {
  followed = report;
  for (const mark of markers) mark();
}

/** @param {number} width The picture's. */
function primitiveMarks(width) {
  const pass = followed?.passes.at(-1);
  if (!pass || pass.fate.startsWith('outside')) return [];
  /** @type {{window: number[]}[]} */
  const corners = pass.corners;
  const places = corners.map(({ window }) => window);
  const marks = outlines(places, pass.pieces, { class: 'followed' });
  if (marks.length === 0 || pass.pieces.length > 0) return marks;
  // A small one would be hard to find.
  const [cx, cy] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
  const isSmall = places.every(([x, y]) => Math.hypot(x - cx, y - cy) < width / 40);
  return isSmall ? [...marks, svg('circle', { class: 'followed ring', cx, cy, r: width / 25 })] : marks;
}

/** @param {number} width The picture's. */
function pixelMarks(width) {
  const [x, y] = state.pixel;
  if (!Number.isInteger(x) || !Number.isInteger(y)) return [];
  const [gap, reach] = [0.5 + width / 100, width / 55];
  const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]]
    .map(([dx, dy]) => `M${x + 0.5 + dx * gap} ${y + 0.5 + dy * gap}l${dx * reach} ${dy * reach}`).join('');
  return [svg('path', { class: 'chosen rim', d: arms }), svg('path', { class: 'chosen', d: arms })];
}

/**
 * Big pixels are shown as squares. Below half their size a browser would skip some, and break thin lines, so a
 * copy that is filtered well lies over them.
 * @type {(canvas: HTMLCanvasElement, reduced: HTMLCanvasElement, shownWidth: number) => void}
 */
function scale(canvas, reduced, shownWidth) {
  const factor = shownWidth / canvas.width;
  canvas.classList.toggle('picture', factor >= 2);
  reduced.hidden = factor === 0 || factor >= 0.5;
  const context = !reduced.hidden && reduced.getContext('2d');
  if (!context) return;
  [reduced.width, reduced.height] = [Math.ceil(shownWidth), Math.ceil(canvas.height * factor)];
  context.imageSmoothingQuality = 'high';
  context.drawImage(canvas, 0, 0, reduced.width, reduced.height);
}

/**
 * The layout that all panes share. The content keeps the proportions that `shape` gives it.
 * @param {string} name
 * @param {Element[]} content
 */
export function paneLayout(name, ...content) {
  const [heading, note] = [el('h2'), el('div', { class: 'note muted' })];
  const element = el('section', { class: 'pane', 'data-pane': name },
    el('div', { class: 'fit' }, heading, el('div', { class: 'frame' }, ...content), note));
  /** @type {(width: number, height: number) => void} */
  const shape = (width, height) => element.style.setProperty('--aspect', String(width / height));
  return { element, heading, note, shape };
}

/**
 * @param {string} name
 * @param {object} [options]
 * @param {() => import('./steering.js').Rig} [options.rig]
 * @param {() => Element[]} [options.marks] In the picture's pixels. They take the place of the cross.
 * @param {() => void} [options.onResize]
 */
export function pane(name, { rig = () => MAIN_RIG, marks, onResize } = {}) {
  const canvas = el('canvas', {
    tabindex: 0, role: 'application', 'aria-label': 'Picture. Arrow keys turn it, and Enter explains a pixel.',
  });
  const overlay = svg('svg', { 'aria-hidden': 'true' });
  const reduced = el('canvas', { class: 'reduced', hidden: true });
  const layout = paneLayout(name, canvas, reduced, overlay);
  steer(canvas, rig);

  let size = [canvas.width, canvas.height];
  const mark = () => fill(overlay, ...(rig().picks ? [...primitiveMarks(size[0]), ...marks?.() ?? pixelMarks(size[0])] : []));
  markers.push(mark);
  subscribe(mark);
  const rescale = () => scale(canvas, reduced, shownWidth);
  let shownWidth = 0;
  new ResizeObserver(([{ contentRect }]) => {
    shownWidth = contentRect.width * devicePixelRatio;
    rescale();
    onResize?.();
  }).observe(canvas);

  /**
   * @param {ImageData} picture
   * @param {number[]} fullSize Its size before it was shrunk.
   */
  const show = (picture, fullSize = [picture.width, picture.height]) => {
    size = fullSize;
    const viewBox = `0 0 ${size.join(' ')}`;
    paint(canvas, picture);
    rescale();
    if (overlay.getAttribute('viewBox') === viewBox) return;
    overlay.setAttribute('viewBox', viewBox);
    layout.shape(size[0], size[1]);
    mark();
  };
  return { ...layout, show, mark, shownWidth: () => shownWidth };
}
