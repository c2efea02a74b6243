import * as ask from '../figure/ask.js';
import { along, minus, polar, unit } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane, sheet } from '../figure/pane.js';
import { heading, note, rows, toned, verdict } from '../figure/panel.js';
import { COLORS, CORNER_TONES, polygon, unlit } from '../figure/scene.js';

const main = plane([14, 36, 554, 554], 6, [0, 0.25]);
const reference = plane([586, 36, 200, 200], 6, [0, 0.25]);
const turns = Array.from({ length: 15 }, (_, i) => plane([586 + 68 * (i % 3), 286 + 61 * Math.floor(i / 3), 64, 58], 6.4, [0, 0.25]));
const METHODS = [['none', 'As submitted'], ['painter', 'The painter’s algorithm'], ['bsp', 'A BSP tree'], ['z_buffer', 'The z-buffer']];
const FEET = [200, 320, 80].map((degrees) => polar(degrees, 2.5));
const LISTED = [64, 64]; // The picture in which primitives are listed.

export default lesson({
  title: 'Hidden surfaces',
  order: 150,
  text: [
    'Without a z-buffer, what is drawn last wins, so the order has to be right. But each of these triangles lies over the next, in a ring.',
    'Drag a tip away to break the ring.',
  ],
  points: {
    r: { pane: main, at: [2.6, -1.3], tone: 'red' },
    g: { pane: main, at: [-0.2, 2.95], tone: 'green' },
    b: { pane: main, at: [-2.4, -1.6], tone: 'blue' },
    p: { pane: main, at: [-1.75, -0.85], probe: true },
  },

  async draw(step, { r, g, b, p }) {
    const [method, title] = METHODS[step] ?? METHODS[0];
    // Each tip is nearer than the wide end. The three differ a little, so that sorting has no ties.
    const triangles = [r, g, b].map((tip, i) => {
      const [x, y] = unit(minus(tip, FEET[i]));
      const corners = [[...tip, 1 - 0.1 * i], ...[0.7, -0.7].map((side) => [...along(FEET[i], [-y, x], side), -1])];
      return { name: CORNER_TONES[i], ...polygon(corners, unlit(COLORS[CORNER_TONES[i]])) };
    });
    const view = main.view(triangles, { camera: { hidden_surfaces: method } });
    const [picture, right, { primitives }, { fragments }] = await Promise.all([
      ask.picture(main.fitted(view)), ask.picture(reference.view(triangles)),
      ask.grid({ ...view, size: LISTED }), ask.pixel({ ...view, samples: 1 }, main.pixelAt(p))]);
    const outlines = primitives.map(({ window }) => (window ?? []).map((corner) => main.fromWindow(corner, LISTED)));

    return {
      captions: [
        'With no test and no sorting, each triangle covers those before it. Compare the three crossings with the right picture.',
        'The painter’s algorithm sorts the triangles and draws the farthest first. That is often enough. But in a ring each would have to come after another, so no order of whole triangles is right.',
        `A BSP tree divides space by the plane of one triangle after another, and cuts those that cross it. Here that makes ${primitives.length} pieces. Drawing the far side of each plane first is right from any viewpoint.`,
        'The z-buffer decides at each pixel, so it needs no order and no cuts. It pays with a depth for every pixel, and it cannot order transparent surfaces.',
      ],
      figure: [
        main.picture(picture), main.frame(title, 'bold'),
        method === 'bsp' && outlines.map((outline) => main.polygon(outline, 'thin')),
        reference.picture(right), reference.frame('The right picture'),
        sheet.label([586, 270], 'The order of drawing', 'muted start'),
        turns.slice(0, outlines.length).flatMap((pane, i) => [
          pane.frame(), pane.polygon(outlines[i], `${primitives[i].node} solid thin`), pane.label([-2.2, 2.2], String(i + 1), 'small')]),
      ],
      panel: fragments.length === 0 ? [note('No triangle covers P.')] : [
        heading('The fragments at P, in order'),
        rows(['Triangle', 'Depth', ''], fragments.map(({ node, samples: [{ depth, fate }] }) => (
          [toned(node, node), depth, verdict(fate === 'passed', 'drawn', 'hidden')]))),
        note('The one with the least depth should be the last that is drawn.'),
      ],
    };
  },
});
