import * as ask from '../figure/ask.js';
import { lesson } from '../figure/lesson.js';
import { plane, sheet } from '../figure/pane.js';
import { brief, cssColor, formula, heading, levels, rgb, rows, toned } from '../figure/panel.js';
import { COLORS, CORNER_TONES, unlit } from '../figure/scene.js';

const canvas = plane([14, 12, 772, 440], 7);
const DISC = { shape: 'sphere', radius: 1.3, segments: [96, 4] };

/** @type {(x: number, color: number[], name: string) => SVGElement[]} */
const chip = (x, color, name) => [
  sheet.polygon([[x - 45, 475], [x + 45, 475], [x + 45, 540], [x - 45, 540]], 'muted thin', cssColor(color.slice(0, 3))),
  sheet.label([x, 558], name), sheet.label([x, 580], color.slice(0, 3).join(' '), 'muted small')];

export default lesson({
  title: 'Blending',
  order: 110,
  text: ['A blended fragment does not replace the stored colour, but is mixed with it. Its alpha, α, says how much of the pixel it hides.'],
  points: {
    r: { pane: canvas, at: [-0.9, -0.5], tone: 'red' },
    g: { pane: canvas, at: [0.9, -0.5], tone: 'green' },
    b: { pane: canvas, at: [0, 0.6], tone: 'blue' },
    p: { pane: canvas, at: [0, -0.3], probe: true },
  },
  controls: { alpha: { label: 'Alpha', value: 0.6, min: 0, max: 1, step: 0.05 } },

  async draw(step, { r, g, b, p }, { alpha }) {
    const blend = step >= 4 ? 'add' : 'alpha';
    const discs = [r, g, b].map((at, i) => ({
      name: CORNER_TONES[i], mesh: DISC, translate: [...at, 0], rotate: { axis: [1, 0, 0], angle: 90 },
      material: unlit(COLORS[CORNER_TONES[i]], { blend, opacity: alpha, cull: 'back' }),
    }));
    const view = canvas.view(step === 3 ? discs.reverse() : discs.slice(0, step + 1), { transparency: 'ordered', background: COLORS.night });
    const [picture, { fragments }] = await Promise.all([
      ask.picture(canvas.fitted(view)), ask.pixel({ ...view, samples: 1 }, canvas.pixelAt(p))]);
    const layers = fragments.map(({ node, shading, samples: [{ before, after }] }) => ({ node, source: shading.color, before, after }));
    const last = layers.at(-1);

    return {
      captions: [
        'The red disc goes over the background. The result is α of the new colour, and 1 − α of the colour that was stored.',
        'The green disc goes over that result. The buffer knows nothing of layers: it holds just one colour.',
        'The blue disc is last, and so it counts for most. Each layer dims all that came before it.',
        'The same discs, in the opposite order, give another picture. That is why transparent surfaces are sorted and drawn from far to near.',
        'Additive blending keeps all of the stored colour, as overlapping beams of light do. Sums do not depend on their order, so fire and sparks need no sorting.',
      ],
      figure: [
        canvas.picture(picture), canvas.frame(),
        last ? [
          sheet.label([120, 508], `${brief(last.source[3])} ×`, 'large end'), chip(180, levels(last.source), `${last.node} disc`),
          sheet.label([385, 508], blend === 'add' ? '+' : `+ (1 − ${brief(last.source[3])}) ×`, 'large end', [blend === 'add' ? -55 : 30, 0]),
          chip(475, last.before.color, 'stored'), sheet.label([575, 508], '=', 'large'), chip(675, last.after.color, 'result at P'),
        ] : sheet.label([400, 520], 'No disc covers P.', 'muted'),
      ],
      panel: [
        formula(blend === 'add' ? 'α · new + stored' : 'α · new + (1 − α) · stored'),
        last && [heading('The fragments at P'), rows(['Disc', 'Stored before', 'After'],
          layers.map(({ node, before, after }) => [toned(node, node), rgb(before.color), rgb(after.color)]), layers.length - 1)],
      ],
      hidden: ['r', 'g', 'b'].slice(step + 1),
    };
  },
});
