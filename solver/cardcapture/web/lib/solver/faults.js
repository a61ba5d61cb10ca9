// The solver's own errors. Those about the input are in the core.

/** The solver cannot run here, or cannot be loaded. The rules still work. */
export class MachineError extends Error {
  name = "MachineError";
}

/** The solver found something that the rules, or another of its searches, deny. It answers nothing instead. */
export class ContradictionError extends Error {
  name = "ContradictionError";

  /** @param {string} finding */
  constructor(finding) {
    super(`the solver contradicted itself, which is a fault worth reporting: ${finding}`);
  }
}
