// Why a pixel has its colour, what became of a primitive, or what became of them all.

import { segments } from '../../parts/controls.js';
import { explainFates } from '../../parts/explain_fates.js';
import { explainPixel } from '../../parts/explain_pixel.js';
import { explainPrimitive } from '../../parts/explain_primitive.js';
import * as api from '../../shell/api.js';
import { el, fill } from '../../shell/dom.js';
import { watch } from '../../shell/jobs.js';
import { state, subscribe, update } from '../../shell/state.js';
import { markPrimitive } from '../pane.js';
import { currentView, explainPixelAt, follow, frame, isShown, onFrame } from '../scene.js';

const PATIENT = { patient: () => true };

/** @param {string} kind */
const isOpen = (kind) => isShown() && state.panel === 'explain' && state.explain === kind;
/** @param {string} text */
const hint = (text) => el('p', { class: 'hint muted' }, text);

/** @type {(label: string, onChange: () => void) => [HTMLElement, HTMLInputElement]} */
function numberField(label, onChange) {
  const input = el('input', { type: 'number', min: 0, onchange: () => input.checkValidity() && input.value && onChange() });
  return [el('label', { class: 'row' }, label, input), input];
}

/** @type {(input: HTMLInputElement, value: number | undefined, limit: number) => void} */
function showNumber(input, value, limit) {
  input.max = String(limit - 1);
  if (input !== document.activeElement) input.value = value === undefined || value < 0 ? '' : String(value);
}

function pixelPage() {
  const body = el('div', { id: 'pixel-explanation' });
  const go = () => explainPixelAt(x.valueAsNumber || 0, y.valueAsNumber || 0);
  const [xField, x] = numberField('x', go);
  const [yField, y] = numberField('y', go);
  onFrame(({ size }) => [x, y].forEach((input, i) => showNumber(input, state.pixel[i], size[i])));
  watch(() => (isOpen('pixel') ? { view: currentView(), pixel: state.pixel } : null), async ({ view, pixel }) => {
    fill(body, pixel.length === 2 ? explainPixel(await api.pixel(view, pixel[0], pixel[1]), { onFollow: follow })
      : hint('Click any pixel to ask why it has its colour.'));
  }, PATIENT);
  return el('div', {}, el('div', { class: 'row fields' }, xField, yField), body);
}

function primitivePage() {
  const body = el('div', { id: 'primitive-explanation' });
  const [field, input] = numberField('Number', () => follow(input.valueAsNumber));
  onFrame(({ primitives }) => showNumber(input, state.primitive, primitives));
  // Its outline is in the pictures, so this runs whichever panel is open.
  const select = () => (isShown() && frame
    ? { view: currentView(), primitive: state.primitive < frame.primitives ? state.primitive : -1 } : null);
  onFrame(watch(select, async ({ view, primitive }) => {
    const report = primitive < 0 ? null : await api.primitive(view, primitive);
    markPrimitive(report);
    fill(body, report ? explainPrimitive(report) : hint('Step through the primitives below, or set Click to Primitive.'));
  }));
  return el('div', {}, el('div', { class: 'row fields' }, field,
    el('button', { class: 'link', onclick: () => update({ primitive: -1 }) }, 'follow none')), body);
}

function framePage() {
  const body = el('div', { id: 'fates' });
  watch(() => (isOpen('frame') ? currentView() : null), async (view) => fill(body,
    hint('Click any pixel to ask why it has its colour, or a stage to see what goes in and what comes out.'),
    explainFates(await api.stages(view))), PATIENT);
  return body;
}

export function explainPanel() {
  const pages = { frame: framePage(), pixel: pixelPage(), primitive: primitivePage() };
  const kinds = segments('What to explain', [['frame', 'The frame'], ['pixel', 'A pixel'], ['primitive', 'A primitive']],
    (explain) => update({ explain }));
  kinds.classList.add('quiet');
  subscribe(() => {
    kinds.set(state.explain);
    for (const [name, page] of Object.entries(pages)) page.hidden = name !== state.explain;
  });
  return el('div', { class: 'panel', 'data-panel': 'explain' }, kinds, ...Object.values(pages));
}
