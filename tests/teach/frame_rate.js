// Measures how many pictures a second the page shows during a drag, and how long it then takes to catch up. Without an
// input it also measures the last step of each lesson.
//   node tests/teach/frame_rate.js [INPUT]

import { readdirSync } from 'node:fs';

import { openPage } from './harness.js';

const SECONDS = 2;
const CASES = [['picture', '#panel=camera'], ['picture', '#drag=move'], ['output', '#stage=depth'], ['outside', '#view=outside'],
  ['broken', '#view=rules&broken=["no-mipmaps"]']];

/** Runs in the page, with the button held. It moves the pointer at every frame of the screen. */
async function countPictures(canvas, [x, y, seconds]) {
  let pictures = 0;
  const context = canvas.getContext('2d');
  const put = context.putImageData.bind(context);
  context.putImageData = (...parts) => (++pictures, put(...parts));
  const start = performance.now();
  while (performance.now() < start + 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x + 5 + (performance.now() - start) / 20, clientY: y }));
  }
  return pictures / seconds;
}

/** Likewise for a lesson, whose point goes to and fro. */
async function countFigures(handle, seconds) {
  let figures = 0;
  new MutationObserver(() => ++figures).observe(document.querySelector('.marks'), { childList: true });
  const start = performance.now();
  for (let i = 0; performance.now() < start + 1000 * seconds; ++i) {
    await new Promise(requestAnimationFrame);
    handle.dispatchEvent(new KeyboardEvent('keydown', { key: i % 4 < 2 ? 'ArrowLeft' : 'ArrowRight' }));
  }
  return figures / seconds;
}

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(2);
}

const t = await openPage({ input: process.argv[2] });
for (const [pane, place] of CASES) {
  await t.go(place);
  const canvas = t.page.locator(`[data-pane=${pane}] canvas[tabindex]`);
  const box = await canvas.boundingBox();
  const centre = [box.x + box.width / 2, box.y + box.height / 2];
  await t.page.mouse.move(...centre);
  await t.page.mouse.down();
  const rate = await canvas.evaluate(countPictures, [...centre, SECONDS]);
  await t.page.mouse.up();
  console.log(`${place}: ${rate} pictures a second, and at rest after ${await secondsFor(t.settled)} s`);
}
for (const file of process.argv[2] ? [] : readdirSync(new URL('../../tools/teach/page/lessons', import.meta.url))) {
  const place = `#lesson=${file.slice(0, -'.js'.length)}&step=99`;
  await t.go(place);
  const rate = await t.page.locator('.handle:not([hidden])').first().evaluate(countFigures, SECONDS);
  console.log(`${place}: ${rate} figures a second`);
}
await t.close();
