// The server's questions, as docs/teaching.md lists them. Each is about a view: a scene and how it is drawn.
// docs/inspect-json.md has the formats that are typed `any` here.

/**
 * @typedef {Record<string, any>} View
 * @typedef {number[][]} Matrix By rows.
 * @typedef {{eye: number[], target: number[], up: number[]}} Pose
 * @typedef {Pose & {projection: string, fov: number, height: number, near: number, far: number, fit: boolean}} Camera
 *
 * @typedef {object} Frame
 * @property {number[]} size
 * @property {number} samples
 * @property {number} time
 * @property {number} duration
 * @property {number} primitives
 * @property {number} cameras
 * @property {Camera} camera With the near and far planes that were used.
 * @property {number} reach From the scene's own camera to its target.
 * @property {Camera} outside Where the outside view starts,
 * @property {Camera} outside_ndc and where that of the cube does.
 * @property {Matrix} view
 * @property {Matrix} projection
 * @property {number[]} ambient
 * @property {Record<string, any>[]} lights
 * @property {{name: string, model: Matrix}[]} objects The first 200.
 * @property {{name: string, model: Matrix, normal: Matrix, material: Record<string, any>} | null} object The chosen one.
 *
 * @typedef {object} Grid
 * @property {number[][]} sample_positions
 * @property {{color: number[], samples: number, covered: number, passed: number, depth: number,
 *             primitive: number | null}[]} pixels Row by row.
 * @property {any[]} primitives
 * @property {number} selected More than are listed, if there are very many.
 *
 * @typedef {object} Vocabulary
 * @property {string} title
 * @property {{name: string, title: string, legend: string}[]} stages
 * @property {{name: string, title: string, description: string}[]} rules
 * @property {{name: string, color: number[]}[]} tints
 */

/**
 * @typedef {{view: View, [key: string]: unknown}} Request
 * @typedef {{status: number, type: string, body: ArrayBuffer}} Reply
 */

/** @param {ArrayBuffer | Uint8Array} bytes */
const textOf = (bytes) => new TextDecoder().decode(bytes);

/** @param {Reply} reply */
function accepted(reply) {
  if (reply.status !== 200) throw new Error(textOf(reply.body));
  return reply;
}

/** @type {(question: string, request: object) => Promise<Reply>} */
async function post(question, request) {
  const response = await fetch(`/api/${question}`, {
    method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(request),
  }).catch(() => {
    throw new Error('The server does not answer. Is “rastrum teach” still running?');
  });
  return { status: response.status, type: response.headers.get('Content-Type') ?? '', body: await response.arrayBuffer() };
}

/** @type {(questions: [string, Request][]) => Promise<Reply[]>} */
async function postSeveral(questions) {
  const { body } = accepted(await post('several', questions));
  const bytes = new Uint8Array(body);
  let end = 0;
  return questions.map(() => {
    const start = bytes.indexOf('\n'.charCodeAt(0), end) + 1;
    const [status, length, ...type] = textOf(bytes.subarray(end, start - 1)).split(' ');
    end = start + Number(length);
    return { status: Number(status), type: type.join(' '), body: body.slice(start, end) };
  });
}

const MOST_QUESTIONS = 16;
/** @type {{questions: [string, Request][], replies: Promise<Reply[]>} | null} Those that have yet to be sent. */
let gathering = null;

/**
 * The server starts a process for each request that brings a scene, so those that are made at once go together.
 * @type {(question: string, request: Request) => Promise<Reply>}
 */
async function postWithOthers(question, request) {
  if (!gathering || gathering.questions.length === MOST_QUESTIONS) {
    /** @type {[string, Request][]} */
    const questions = [];
    gathering = { questions, replies: Promise.resolve().then(() => ((gathering = null), postSeveral(questions))) };
  }
  const place = gathering.questions.push([question, request]) - 1;
  return (await gathering.replies)[place];
}

/** @type {(question: string, request: Request) => Promise<Reply>} */
const ask = async (question, request) => accepted(await (request.view.scene ? postWithOthers : post)(question, request));

/** @type {(question: string, request: Request) => Promise<any>} */
const askJson = async (question, request) => JSON.parse(textOf((await ask(question, request)).body));

/** @type {(question: string, request: Request) => Promise<ImageData>} */
async function askPicture(question, request) {
  const { type, body } = await ask(question, request);
  return new ImageData(new Uint8ClampedArray(body), Number(/width=(\d+)/.exec(type)?.[1]));
}

/** @type {() => Promise<Vocabulary>} */
export const vocabulary = () => askJson('vocabulary', { view: {} });

/** @param {View} view */
export const picture = (view) => askPicture('picture', { view });

/** @type {(view: View, stage: string, options?: {surroundings?: boolean, width?: number}) => Promise<ImageData>} */
export const stage = (view, stage, options) => askPicture('stage', { view, stage, ...options });

/** @type {(view: View, from?: Record<string, any>, show?: string, size?: number[]) => Promise<ImageData>} */
export const outside = (view, from, show, size) => askPicture('outside', { view, from, show, size });

/** @param {View} view */
export const stages = (view) => askJson('stages', { view });

/** @type {(view: View, x: number, y: number) => Promise<any>} */
export const pixel = (view, x, y) => askJson('pixel', { view, pixel: [x, y] });

/** @type {(view: View, primitive: number) => Promise<any>} */
export const primitive = (view, primitive) => askJson('primitive', { view, primitive });

/** @type {(view: View, object?: number) => Promise<Frame>} */
export const frame = (view, object) => askJson('frame', { view, object });

/** @type {(view: View, area: number[]) => Promise<Grid>} */
export const grid = (view, area) => askJson('grid', { view, area });

/** @type {(view: View, x: number, y: number) => Promise<{object: number, depth: number}>} */
export const pick = (view, x, y) => askJson('pick', { view, pixel: [x, y] });
