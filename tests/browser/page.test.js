// What the page does round the game: files, the clipboard, sound, links, other tabs, a full disk and updates.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { visit } from "./driver.js";

const MINE = 'Puzzle(format: 1, name: "Mine", shape: Regular([3, 4]), cuts: [(axes: Vertices, at: [0.5])])';

test("moves are pasted and copied, and files are downloaded, picked and dropped", async (t) => {
  const tab = await (await visit(t)).newTab();
  const { page } = tab;
  await page.addInitScript(`AudioContext = class extends AudioContext {
    constructor(options) { super(options); globalThis.audio = this; } }`);
  await tab.open("?puzzle=3x3x3");
  await tab.press("Type moves");
  await tab.until((now) => now.typing);
  await tab.waitFor("audio.state === 'running'");
  await page.evaluate("navigator.clipboard.writeText('R U2')");
  await tab.control("v");
  await tab.send(() => page.keyboard.type(" F"));
  await tab.control("a");
  await tab.control("c");
  await tab.waitFor("navigator.clipboard.readText().then((text) => text === 'R U2 F')");
  await page.keyboard.press("Enter");
  await tab.until((now) => now.history === "R U2 F");

  await tab.press("History");
  const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save")]);
  assert.equal(download.suggestedFilename(), "3x3x3.twist");

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.ron"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, MINE);
  await tab.until((now) => now.puzzle === "Mine");
  assert.equal((await tab.reload()).puzzle, "Mine");

  const [picker] = await Promise.all([page.waitForEvent("filechooser"), tab.control("o")]);
  await picker.setFiles({ name: "saved.twist", mimeType: "text/plain", buffer: await readFile(await download.path()) });
  await tab.until((now) => now.history === "R U2 F");
});

test("a link with a solution opens in the studio, whose search and pictures are made in workers", async (t) => {
  const tab = await (await visit(t)).newTab();
  await tab.open("?scramble=R+U+F2+D+L+B&solution=B%27");
  // No library holds a cross.
  assert((await tab.rest()).buttons["Suggestion 1"]);
  await tab.look("studio");
  await tab.press("Share");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Save an animation…")]);
  assert.equal((await readFile(await download.path())).toString("latin1", 0, 6), "GIF89a");
});

test("a link sets the puzzle up, a later tab takes over, and a full disk loses nothing", async (t) => {
  const { address, newTab } = await visit(t);
  const first = await newTab();
  assert.match((await first.open("?puzzle=nonesuch")).notice ?? "", /`nonesuch`, is not here/);
  assert.equal((await first.open("?puzzle=2x2x2&scramble=R+U%27")).history, "(R U')");
  await first.kept();

  const second = await newTab();
  assert.equal((await second.open()).history, "(R U')");
  await first.page.getByRole("button", { name: "Play here" }).waitFor();
  await first.look("another-tab");

  const devtools = await second.page.context().newCDPSession(second.page);
  const { origin } = new URL(address);
  await second.press("Continue");
  await second.kept();
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // The browser looks at the quota only now and then.
  while (!(await second.rest()).notice?.includes("no room left")) await second.control("1");
  const { history } = await second.rest();
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await second.until((now) => now.notice?.includes("nothing was lost"));
  assert.equal((await second.reload()).history, history);
});

test("a new version is fetched on one visit, and takes the old one's place on the next", async (t) => {
  const { site, newTab } = await visit(t);
  const tab = await newTab();
  await tab.open();
  await tab.waitFor("navigator.serviceWorker.controller !== null");
  site.edition = "b";
  await tab.page.evaluate("globalThis.before = navigator.serviceWorker.controller, null");
  await tab.page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())");
  await tab.waitFor("navigator.serviceWorker.controller !== before");
  site.stop();
  assert(await tab.page.evaluate("fetch(document.scripts[0].src).then((it) => it.ok)"), "the old files are kept");
  await tab.reload();
  assert.match(await tab.page.evaluate("document.scripts[0].src"), /\/v\d+b\/page\.js$/);
  assert.match(await tab.page.evaluate("caches.keys().then(String)"), /^[^,]*v\d+b$/);
});

test("without WebGL2 the page says so", async (t) => {
  const tab = await (await visit(t, { flags: ["--disable-webgl2"] })).newTab();
  await tab.page.goto(tab.address);
  await tab.page.getByText("Hypertwist needs WebGL2").waitFor();
  await tab.look("no-webgl2");
});
