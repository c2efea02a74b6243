import * as ask from '../figure/ask.js';
import { within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane } from '../figure/pane.js';
import { brief, formula, rows, toned } from '../figure/panel.js';
import { COLORS, unlit } from '../figure/scene.js';

const paper = plane([16, 10, 768, 528], 16, [8, 5.5]);
const ruler = plane([130, 560, 540, 30], 1, [0.5, 0]);
const LISTED = [64, 44]; // The picture in which the construction's points are listed.
const TONES = ['muted', 'green', 'orange', 'pink'];

export default lesson({
  title: 'De Casteljau',
  order: 160,
  text: ['A Bézier curve needs only one operation: go a share t of the way from one point to the next. Repeat it until one point is left.'],
  points: {
    a: { pane: paper, at: [1, 1], snap: 0.25 },
    b: { pane: paper, at: [3, 9], snap: 0.25 },
    c: { pane: paper, at: [12, 10], snap: 0.25 },
    d: { pane: paper, at: [15, 2], snap: 0.25 },
    t: { pane: ruler, at: [0.4, 0], snap: 0.01, label: 't', tone: 'pink', limit: within([0, 0], [1, 0]) },
  },

  async draw(step, { a, b, c, d, t: [t] }) {
    /** @type {(points: number[][], more?: object) => object} */
    const bezier = (points, more) => ({ shape: 'curve', curve: { type: 'bezier', points }, ...more });
    const construction = bezier([a, b, c, d], { control_polygon: true, construction: t, tolerance: 1 });
    const { primitives } = await ask.grid(paper.view([{ mesh: construction }], { size: LISTED, samples: 1 }));
    const points = primitives.filter(({ kind }) => kind === 'point')
      .map(({ window }) => paper.fromWindow(window?.[0] ?? [0, 0], LISTED));
    const levels = [points.slice(0, 4), points.slice(4, 7), points.slice(7, 9), points.slice(9)];
    const halves = [levels.map((level) => level[0]), levels.map((level) => level[level.length - 1])];
    const curves = step >= 5 ? halves : [[a, b, c, d]];
    const { size } = paper.fitted({});
    const picture = step >= 4 && await ask.picture(paper.view(curves.map((curve, i) => (
      { mesh: bezier(curve, { color: 1 }), material: unlit([COLORS.blue, COLORS.violet][i], { line_width: size[0] / 144 }) })), { size }));
    const shown = levels.slice(0, step + 1);

    return {
      captions: [
        'Four control points define a cubic curve. It starts at A, heading for B, and arrives at D, coming from C.',
        `Go t = ${t} of the way along each of the three legs. That gives three new points.`,
        'Do the same along the two legs between those, and get two points.',
        'Once more, and one point is left. It lies on the curve, and the last leg is the tangent there.',
        'Drag t from 0 to 1, and that point traces the whole curve. Each step only mixes points, so the curve never leaves the convex hull of A, B, C and D.',
        'The construction also splits the curve. The first points of the levels control one part, and the last points the other. Splitting until each part is nearly straight is a way to draw it.',
      ],
      figure: [
        paper.grid(), picture && paper.picture(picture),
        shown.map((level, i) => paper.line(level, step >= 5 ? 'muted thin dashed' : TONES[i])),
        step >= 5 && halves.map((half, i) => paper.line(half, ['blue', 'violet'][i])),
        shown.flatMap((level, i) => level.map((point) => paper.dot(point, TONES[i], i === 3 ? 9 : 6))),
        ruler.line([[0, 0], [1, 0]], 'muted'), ruler.line([[0, 0], [t, 0]], 'pink thick'),
        ruler.label([0, 0], 't = 0', 'muted end', [-28, 0]), ruler.label([1, 0], 't = 1', 'muted start', [28, 0]),
      ],
      panel: [
        formula(`new = (1 − t) · this + t · next\nt = ${t}`),
        rows(['Level', 'x', 'y'], shown.flatMap((level, i) => level.map(([x, y]) => [toned(String(i), TONES[i]), brief(x), brief(y)]))),
      ],
    };
  },
});
