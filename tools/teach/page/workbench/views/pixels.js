// The picture, and a few of its pixels magnified.

import { slider } from '../../parts/controls.js';
import { count } from '../../parts/numbers.js';
import { pixelGrid } from '../../parts/pixel_grid.js';
import * as api from '../../shell/api.js';
import { ARROWS, el, fill, svg } from '../../shell/dom.js';
import { track, watch } from '../../shell/jobs.js';
import { state, subscribe, update } from '../../shell/state.js';
import { pane, paneLayout } from '../pane.js';
import { choose, currentView, explainPixelAt, frame, isShown, onFrame } from '../scene.js';

const [LEAST_ZOOM, MOST_ZOOM] = [4, 64];

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.max(low, Math.min(Math.round(x) || 0, high));

/** @param {number[]} size */
const focusIn = (size) => size.map((side, i) => clamp(state.pixel[i] ?? side >> 1, 0, side - 1));

/**
 * The pixels to show. They stay as they were for as long as they hold the chosen one.
 * @type {(size: number[], before: number[]) => number[]}
 */
function areaFor(size, before) {
  const focus = focusIn(size);
  const sides = size.map((side) => Math.min(clamp(state.zoom, LEAST_ZOOM, MOST_ZOOM), side));
  const stays = focus.every((x, i) => sides[i] === before[i + 2] && x >= before[i] && x < before[i] + sides[i]);
  return [...focus.map((x, i) => clamp(stays ? before[i] : x - (sides[i] >> 1), 0, size[i] - sides[i])), ...sides];
}

/** @param {number} factor */
const zoomBy = (factor) => update({ zoom: clamp(state.zoom * factor, LEAST_ZOOM, MOST_ZOOM) });

function gridHolder() {
  return el('div', {
    tabindex: 0, role: 'application', 'aria-label': 'Magnified pixels. Arrow keys go from one to the next.',
    onwheel: (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      zoomBy(event.deltaY > 0 ? 1.2 : 1 / 1.2);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const step = ARROWS[event.key];
      if (['+', '=', '-'].includes(event.key)) zoomBy(event.key === '-' ? 1.2 : 1 / 1.2);
      if (!frame || !(step || event.key === 'Enter')) return;
      event.preventDefault();
      const { size } = frame;
      const [x, y] = focusIn(size).map((at, i) => clamp(at + (step?.[i] ?? 0), 0, size[i] - 1));
      if (step) explainPixelAt(x, y);
      else track(() => choose(x, y));
    },
  });
}

export function pixelsView() {
  /** @type {number[]} */
  let area = [];
  const picture = pane('overview', {
    marks: () => (area.length === 0 ? [] : ['chosen rim', 'chosen'].map((kind) => (
      svg('rect', { class: kind, x: area[0], y: area[1], width: area[2], height: area[3] })))),
  });
  const zoom = slider('Pixels across', { min: LEAST_ZOOM, max: MOST_ZOOM, step: 1, value: state.zoom },
    (value) => update({ zoom: value }));
  subscribe(() => zoom.set(state.zoom));
  fill(picture.heading, 'The picture');
  fill(picture.note, zoom, 'Click to magnify another place.');
  watch(() => (isShown('pixels') ? currentView() : null), async (view) => picture.show(await api.picture(view)));

  const holder = gridHolder();
  const magnified = paneLayout('grid', holder);
  const select = () => (isShown('pixels') && frame
    ? { view: currentView(), shown: area, pixel: state.pixel, primitive: state.primitive } : null);
  const refresh = watch(select, async ({ view, shown, pixel, primitive }) => {
    const grid = await api.grid(view, shown);
    const [x, y, width, height] = shown;
    fill(holder, pixelGrid(grid, shown, { pixel, primitive, onPick: (...at) => track(() => choose(...at)) }));
    magnified.shape(width, height);
    fill(magnified.heading, 'Pixels', el('span', { class: 'muted' }, `x ${x}–${x + width - 1}, y ${y}–${y + height - 1}`));
    fill(magnified.note, 'White dots: covered samples. Blue lines: edges, dashed where hidden.',
      grid.selected > grid.primitives.length && ` Of ${count(grid.selected)} primitives, the first are outlined.`);
  }, { patient: () => true });

  onFrame(({ size }) => {
    area = areaFor(size, area);
    picture.mark();
    refresh();
  });
  return el('div', { class: 'view' }, el('div', { class: 'panes uneven' }, picture.element, magnified.element));
}
