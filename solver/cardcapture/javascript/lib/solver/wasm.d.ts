// An export makes this module: see website/library/__init__.py.

export const WASM: string;
