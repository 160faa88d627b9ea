// Keeps the player's files in IndexedDB. src/web/files.rs is the other side.
//
// A file is a run of parts, each under the key [path, start], so adding to a long journal writes only what is new.

/** @typedef {{ path: string, start: number, rest: Uint8Array | undefined }} Change */

const STORE = "parts";
/** A file in more parts than this is joined as it is loaded. */
const MOST_PARTS = 64;
const RETRY_MS = 3000;

/** Copies of the game under other paths have files of their own. */
const name = () => `hypertwist ${new URL(".", location.href).pathname}`;

/** @type {IDBDatabase | undefined} */
let database;
/** Not yet kept, in order. @type {Change[]} */
let owed = [];
let isOurs = true;
let isWriting = false;
let isFailing = false;
/** @type {string | undefined} */
let message;
let wake = () => {};

/**
 * Takes the files from any other tab. Only the latest tab writes, so two can never mix their changes.
 * @param {() => void} onLost
 */
export function claim(onLost) {
  const channel = new BroadcastChannel(name());
  channel.postMessage("mine");
  channel.onmessage = () => {
    write();
    isOurs = false;
    onLost();
  };
  addEventListener("pagehide", write);
  // A page that comes back from the browser's history may have missed another's claim.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/**
 * Every file that is kept.
 * @param {() => void} onMessage Called when there is something for `takeMessage`.
 */
export async function load(onMessage) {
  wake = onMessage;
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  try {
    for (const [path, parts] of await readParts()) {
      const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
      parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
      files.set(path, bytes);
      if (parts.length > MOST_PARTS) keep(path, 0, bytes);
    }
  } catch {
    // What is there but cannot be read must not be written over.
    isOurs = false;
    message = "This browser does not let the game keep files. Save any solve that you want before you leave.";
  }
  return files;
}

async function readParts() {
  const store = (await connect()).transaction(STORE).objectStore(STORE);
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  /** @type {Map<string, Uint8Array[]>} */
  const files = new Map();
  /** @type {[string, number][]} */ (keys).forEach(([path], index) => {
    if (!files.has(path)) files.set(path, []);
    files.get(path)?.push(values[index]);
  });
  return files;
}

async function connect() {
  const request = indexedDB.open(name(), 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return (database = await done(request));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Replaces all of a file after its first `start` bytes; without `rest`, removes it.
 * @param {string} path
 * @param {number} start
 * @param {Uint8Array | undefined} rest
 */
export function keep(path, start, rest) {
  if (!isOurs) return;
  if (start === 0) owed = owed.filter((change) => change.path !== path);
  owed.push({ path, start, rest });
  // After the frame, so that all of its changes are kept together or not at all.
  queueMicrotask(() => isWriting || isFailing || write());
}

/** Whether all that `keep` was given is in the database. */
export const isSaved = () => owed.length === 0;

/** A sentence for the player, once. */
export function takeMessage() {
  const taken = message;
  message = undefined;
  return taken;
}

/** Changes stay owed until they are kept, and writing one twice does no harm. */
function write() {
  if (!isOurs || !database || owed.length === 0) return;
  const changes = new Set(owed);
  try {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    transaction.onabort = () => failed(transaction.error);
    transaction.oncomplete = () => succeeded(changes);
    for (const { path, start, rest } of changes) {
      store.delete(IDBKeyRange.bound([path, start], [path, Infinity]));
      if (rest) store.put(rest, [path, start]);
    }
    isWriting = true;
    transaction.commit();
  } catch (error) {
    failed(error);
  }
}

/** @param {Set<Change>} changes */
function succeeded(changes) {
  owed = owed.filter((change) => !changes.has(change));
  if (isFailing) tell("Your files are being kept again, and nothing was lost.");
  isWriting = isFailing = false;
  write();
}

/** @param {unknown} error */
function failed(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "has no room left for" : "cannot keep";
  if (!isFailing) tell(`The browser ${cause} your files. This is being tried again; until then, Save downloads your solve.`);
  [isWriting, isFailing] = [false, true];
  setTimeout(write, RETRY_MS);
}

/** @param {string} sentence */
function tell(sentence) {
  message = sentence;
  wake();
}
