// The stages in a row, over the picture or over one stage's input and output.

import { toggle } from '../../parts/controls.js';
import { count } from '../../parts/numbers.js';
import { paint } from '../../parts/picture.js';
import * as api from '../../shell/api.js';
import { el, fill, isShortcut } from '../../shell/dom.js';
import { watch } from '../../shell/jobs.js';
import { state, subscribe, update } from '../../shell/state.js';
import { pane } from '../pane.js';
import { currentView, isShown, onFrame } from '../scene.js';
import { MAIN_RIG } from '../steering.js';

/** @type {Record<string, string>} Whose output a stage takes. The first takes the scene. */
const INPUTS = {
  assembled: 'vertices', clipped: 'assembled', coverage: 'clipped', depth: 'coverage', overdraw: 'coverage',
  shaded: 'depth', final: 'shaded',
};
const GEOMETRY_STAGES = ['vertices', 'assembled', 'clipped'];
const THUMBNAIL_WIDTH = 256;
const MOST_SURPLUS = 1.6; // A picture with more pixels across than this to each of the screen's comes halved.

/** @param {api.Vocabulary['stages']} stages */
function strip(stages) {
  const items = stages.map(({ name, title }) => {
    const [canvas, amount] = [el('canvas'), el('span', { class: 'amount muted' })];
    const button = el('button', {
      'data-stage': name, title, onclick: () => update({ stage: state.stage === name ? '' : name }),
    }, canvas, el('b', {}, title.split(' ')[0]), amount);
    return { name, canvas, amount, button };
  });
  const element = el('div', { class: 'strip', role: 'group', 'aria-label': 'Stages' }, ...items.map(({ button }) => button));
  subscribe(() => items.forEach(({ name, button }) => (button.ariaPressed = String(name === state.stage))));

  watch(() => (isShown('pipeline') ? currentView() : null), async (view) => {
    const summary = await api.stages(view);
    for (const [i, { name, canvas, amount }] of items.entries()) {
      if (JSON.stringify(view) !== JSON.stringify(currentView())) return false;
      paint(canvas, await api.stage(view, name, { width: THUMBNAIL_WIDTH }));
      fill(amount, el('div', {}, count(summary.stages[i].count)), el('div', {}, name === 'final' ? 'visible' : summary.stages[i].unit));
      amount.title = summary.stages[i].caption;
    }
    return true;
  }, { patient: () => true });

  addEventListener('keydown', (event) => {
    const change = { PageUp: -1, PageDown: 1 }[event.key];
    if (!change || !isShown('pipeline') || !isShortcut(event)) return;
    event.preventDefault();
    const names = ['', ...stages.map(({ name }) => name)];
    update({ stage: names.at((names.indexOf(state.stage) + change) % names.length) });
  });
  return element;
}

/** @param {api.Vocabulary['stages']} stages */
const showsStage = (stages) => stages.some(({ name }) => name === state.stage);

/** @param {api.Vocabulary['stages']} stages */
function wholePicture(stages) {
  const picture = pane('picture');
  onFrame(({ size, samples }) => fill(picture.heading, 'The picture',
    el('span', { class: 'muted' }, `${size[0]} × ${size[1]}, ${samples} ${samples > 1 ? 'samples' : 'sample'} a pixel`)));
  watch(() => (isShown('pipeline') && !showsStage(stages) ? currentView() : null),
    async (view) => picture.show(await api.picture(view)));
  return picture.element;
}

/** @param {api.Vocabulary['stages']} stages */
function inputAndOutput(stages) {
  /** @param {string | undefined} name */
  const rigFor = (name) => ({ ...MAIN_RIG, picks: !!name && !(state.surroundings && GEOMETRY_STAGES.includes(name)) });
  const input = pane('input', { rig: () => rigFor(INPUTS[state.stage]) });
  const output = pane('output', { rig: () => rigFor(state.stage), onResize: () => refresh() });
  const mostWidth = () => Math.min(Math.ceil(MOST_SURPLUS * output.shownWidth()), 2048) || undefined;
  const select = () => (isShown('pipeline') && showsStage(stages)
    ? { view: currentView(), stage: state.stage, surroundings: state.surroundings, width: mostWidth() } : null);

  const refresh = watch(select, async ({ view, stage, surroundings, width }) => {
    const pending = api.stages(view);
    /** @type {(target: typeof input, role: string, name: string | undefined) => Promise<void>} */
    const show = async (target, role, name) => {
      const [summary, picture] = await Promise.all([
        pending, name ? api.stage(view, name, { surroundings, width }) : api.outside(view)]);
      target.show(picture, summary.size);
      const facts = summary.stages[stages.findIndex((each) => each.name === name)]
        ?? { title: 'The scene', caption: `${count(summary.primitives.submitted)} primitives`, legend: 'Seen from outside.' };
      fill(target.heading, el('span', { class: 'role' }, role), facts.title);
      fill(target.note, el('b', {}, facts.caption), el('div', {}, facts.legend));
    };
    await Promise.all([show(input, 'In', INPUTS[stage]), show(output, 'Out', stage)]);
  });
  return el('div', { class: 'panes' }, input.element, output.element);
}

/** @param {api.Vocabulary} vocabulary */
export function pipelineView({ stages }) {
  const [whole, pair] = [wholePicture(stages), inputAndOutput(stages)];
  const surroundings = toggle('Show what lies beside the view', false, (on) => update({ surroundings: on }));
  const options = el('div', { class: 'row options' },
    el('button', { onclick: () => update({ stage: '' }) }, '← The whole picture'), surroundings);
  subscribe(() => {
    whole.hidden = showsStage(stages);
    pair.hidden = options.hidden = !whole.hidden;
    surroundings.set(state.surroundings);
    surroundings.hidden = !GEOMETRY_STAGES.includes(INPUTS[state.stage] ?? state.stage);
  });
  return el('div', { class: 'view' }, strip(stages), options, whole, pair);
}
