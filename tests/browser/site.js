// Serves the built site from a sub-path, with no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = process.env.HYPERTWIST_SITE ?? "";
const PATH = "/games/hypertwist/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

export class Site {
  /** Added to the version's name, as if the site had been built again. */
  edition = "";
  #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.slice(PATH.length).replace(/^(v\d+)[a-z]*/, "$1") || "index.html";
    const bytes = pathname.startsWith(PATH) && (await readFile(join(FOLDER, file)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" });
    const namesVersion = ["index.html", "offline.js"].includes(file);
    response.end(namesVersion ? String(bytes).replace(/\bv\d+\b/g, `$&${this.edition}`) : bytes);
  });

  /** Gives the page's address. */
  async start() {
    if (!FOLDER) throw new Error("HYPERTWIST_SITE must name the folder that `scripts/web --build` prints");
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://127.0.0.1:${port}${PATH}`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
