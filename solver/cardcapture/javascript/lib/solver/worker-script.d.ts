// An export makes this module: see website/library/__init__.py.

export const WORKER_SCRIPT: string;
