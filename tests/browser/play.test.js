// Playing: by mouse and by touch, with the solvers, across a reload, and offline.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./driver.js";

/** @typedef {import("./driver.js").Tab} Tab */

/** On a 3×3×3's front face. */
const [TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT] = [18, 20, 26];

/**
 * From one sticker to somewhat past another, which is a quarter turn.
 * @param {Tab} tab
 * @param {number} from
 * @param {number} to
 * @returns {Promise<[import("./driver.js").Place, import("./driver.js").Place, import("./driver.js").Place]>}
 */
async function stroke(tab, from, to) {
  const { stickers } = await tab.rest();
  const [[x, y], [toX, toY]] = [stickers[from], stickers[to]];
  return [[x, y], [(x + toX) / 2, (y + toY) / 2], [x + 1.05 * (toX - x), y + 1.05 * (toY - y)]];
}

/** @param {Tab} tab */
async function scrambleAndSolve(tab) {
  const before = (await tab.rest()).history;
  await tab.press("Scramble");
  await tab.until((now) => now.history !== before && !now.solved);
  assert.notEqual(tab.page.workers().length, 0, "the scramble was drawn in a worker");
  await tab.press("Solve");
  await tab.press("Pause");
  const paused = await tab.until((now) => now.playback?.[2] === false);
  assert.equal(paused.solved, false);
  await tab.look(`solving-${paused.stickers.length}`);
  const [x, y] = paused.buttons.Position;
  await tab.drag([x, y], [1020, y]);
  await tab.until((now) => now.solved);
}

test("twists, scrambles and solutions are there after a reload, and offline", async (t) => {
  const { site, newTab } = await visit(t);
  const tab = await newTab();
  await tab.open("?puzzle=3x3x3");
  const [from, , to] = await stroke(tab, BOTTOM_RIGHT, TOP_RIGHT);
  await tab.drag(from, to);
  await tab.until((now) => now.history === "R");
  await tab.touch(...(await stroke(tab, TOP_RIGHT, TOP_LEFT)));
  await tab.until((now) => now.history === "R U");
  await scrambleAndSolve(tab);
  await tab.kept();

  await tab.open("?puzzle=3^4");
  await scrambleAndSolve(tab);
  await tab.key("Control+3");
  const left = await tab.until((now) => !now.solved && now.still);
  const found = await tab.reload();
  assert.deepEqual([found.puzzle, found.state, found.history], [left.puzzle, left.state, left.history]);
  await tab.look("home");

  await tab.waitFor("navigator.serviceWorker.controller !== null");
  site.stop();
  const offline = await tab.open("?puzzle=3x3x3");
  assert.match(offline.history, /^R U \(/);
  await scrambleAndSolve(tab);
});

test("on a phone the canvas fills the page, and a newcomer's first stars are kept", async (t) => {
  const tab = await (await visit(t, { size: [390, 844], scale: 2 })).newTab();
  await tab.open();
  const measure = (/** @type {HTMLCanvasElement} */ it) => [it.clientWidth, it.clientHeight, it.width, it.height];
  assert.deepEqual(await tab.page.$eval("canvas", measure), [390, 844, 780, 1688]);
  await tab.look("phone-first");
  // The first hint names the twist, and the second plays it.
  await tab.touch((await tab.now()).buttons["Hint · costs a star"]);
  await tab.touch((await tab.until((now) => now.asleep && now.buttons["Turn it for me"])).buttons["Turn it for me"]);
  const { stars } = await tab.until((now) => now.stars > 0);
  assert.equal((await tab.reload()).stars, stars);
  await tab.look("phone-home");
});
