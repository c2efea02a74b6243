// The bar under the pictures: what a drag and a click do, the primitive, and the time.

import { segments, toggle } from '../parts/controls.js';
import { count } from '../parts/numbers.js';
import * as api from '../shell/api.js';
import { el, fill, isShortcut } from '../shell/dom.js';
import { watch } from '../shell/jobs.js';
import { reset, state, subscribe, update } from '../shell/state.js';
import { currentView, follow, frame, isShown, onFrame } from './scene.js';

/** @type {(keys: Record<string, () => void>) => void} */
const onKeys = (keys) => addEventListener('keydown', (event) => isShown() && isShortcut(event) && keys[event.key]?.());

function tools() {
  const drag = segments('A drag', [['orbit', 'Orbit'], ['arcball', 'Arcball'], ['pan', 'Pan'], ['move', 'Move']],
    (tool) => update({ drag: tool }));
  const click = segments('A click', [['pixel', 'Pixel'], ['primitive', 'Primitive'], ['object', 'Object']],
    (tool) => update({ click: tool }));
  const panels = toggle('Panels', true, (on) => update({ wide: !on }));
  subscribe(() => {
    drag.set(state.drag);
    click.set(state.click);
    panels.set(!state.wide);
  });
  onKeys({ h: () => update({ wide: !state.wide }) });
  return el('div', { class: 'row tools' }, el('h3', {}, 'Drag'), drag, el('h3', {}, 'Click'), click, panels);
}

function primitiveStepper() {
  /** @param {number} number */
  const go = (number) => frame?.primitives && follow(Math.max(0, Math.min(number, frame.primitives - 1)));
  const [back, next] = [() => go(state.primitive - 1), () => go(state.primitive + 1)];
  const range = el('input', {
    id: 'primitive', type: 'range', min: 0, 'aria-label': 'Primitive', oninput: () => go(range.valueAsNumber),
  });
  const place = el('span', { class: 'mono' });
  const partial = toggle('Stop there', false, (on) => update({ partial: on, primitive: Math.max(state.primitive, 0) }));
  onFrame(({ primitives }) => {
    range.max = String(primitives - 1);
    range.value = String(state.primitive);
    fill(place, state.primitive < 0 ? '–' : count(state.primitive), el('span', { class: 'muted' }, `/${count(primitives)}`));
    place.style.minWidth = `${2 * count(primitives).length + 1}ch`;
    partial.set(state.partial);
  });
  onKeys({ '[': back, ']': next });
  return el('div', { class: 'row track' }, el('h3', {}, 'Primitive'),
    el('button', { 'aria-label': 'Previous primitive', onclick: back }, '‹'), range,
    el('button', { 'aria-label': 'Next primitive', onclick: next }, '›'), place, partial);
}

function timeSlider() {
  /** @param {number} time */
  const go = (time) => update({ time: Number(time.toFixed(3)) });
  const range = el('input', {
    id: 'time', type: 'range', min: 0, step: 0.01, 'aria-label': 'Time', oninput: () => (pause(), go(range.valueAsNumber)),
  });
  const [play, clock] = [el('button', { id: 'play' }, 'Play'), el('span', { class: 'mono' })];
  const element = el('div', { class: 'row track', hidden: true }, el('h3', {}, 'Time'), play, range, clock);

  let tick = 0;
  function pause() {
    cancelAnimationFrame(tick);
    tick = 0;
    fill(play, 'Play');
  }
  const playOrPause = () => {
    if (tick || !frame?.duration) return pause();
    const start = performance.now() - 1000 * range.valueAsNumber;
    const advance = () => {
      if (!isShown() || !frame?.duration) return pause();
      go(((performance.now() - start) / 1000) % frame.duration);
      tick = requestAnimationFrame(advance);
    };
    fill(play, 'Pause');
    advance();
  };
  play.addEventListener('click', playOrPause);
  onKeys({ p: playOrPause });
  onFrame(({ time, duration }) => {
    const now = state.time < 0 ? time : state.time;
    element.hidden = duration === 0;
    range.max = String(duration);
    range.value = String(now);
    fill(clock, now.toFixed(2), el('span', { class: 'muted' }, `/${duration.toFixed(2)} s`));
  });
  return element;
}

/** What makes the picture other than one would expect. */
export function warnings() {
  const [example, broken, empty] = [el('p'), el('p'), el('p', { id: 'empty', role: 'status', hidden: true })];
  fill(example, 'This is a rule’s example.', el('button', { class: 'link', onclick: () => reset() }, 'Back to the model'));
  fill(broken, 'A rule is broken.', el('button', { class: 'link', onclick: () => update({ broken: [] }) }, 'Mend it'));
  subscribe(() => {
    example.hidden = !state.example;
    broken.hidden = state.broken.length === 0 || state.view === 'rules';
  });
  watch(() => (isShown() ? currentView() : null), async (view) => {
    const summary = await api.stages(view);
    empty.hidden = !summary.empty;
    fill(empty, summary.empty);
  }, { patient: () => true });
  return el('div', { class: 'warnings' }, empty, example, broken);
}

export const toolbar = () => el('div', { class: 'toolbar card' }, tools(), primitiveStepper(), timeSlider());
