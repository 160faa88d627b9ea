// What the game exports, through the hypertwist.js that wasm-bindgen writes. Each is described in src/.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
export function restore(path: string, bytes: Uint8Array): void;
export function play(puzzle: string | null, scramble: string | null, solution: string | null): void;
export function receive(name: string, bytes: Uint8Array, wasPicked: boolean): void;
export function keepEverything(): void;
export function wake(): void;
export function work(order: Uint8Array): Uint8Array<ArrayBuffer>;
