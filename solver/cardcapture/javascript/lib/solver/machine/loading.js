// From the text in wasm.js to a compiled module, or to the reason that this machine cannot have one.

import { MachineError } from "../../core.js";

const TOO_OLD =
  "this browser cannot run the solver, which needs WebAssembly with SIMD: update it, or play on without advice";

/** @param {string} text gzipped, and in base 64 */
export async function compiled(text) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new MachineError(TOO_OLD);
  }
  const bytes = await unpacked(text).catch((cause) => {
    throw new MachineError("the solver could not be loaded: this site's copy of it is damaged", { cause });
  });
  // gzip's checksum has vouched for the bytes, so whatever fails from here on is not their fault.
  if (!WebAssembly.validate(bytes)) {
    throw new MachineError(TOO_OLD);
  }
  return WebAssembly.compile(bytes).catch((cause) => {
    const reason = "this site's content security policy blocks the solver: it needs script-src 'wasm-unsafe-eval'";
    throw new MachineError(reason, { cause });
  });
}

/** @param {string} text */
async function unpacked(text) {
  const characters = atob(text);
  const gzipped = new Uint8Array(characters.length).map((_, place) => characters.charCodeAt(place));
  const reader = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  // A `Response` would read it in one call, but node loads its whole HTTP client for that.
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
  }
  return new Blob(parts).arrayBuffer();
}
