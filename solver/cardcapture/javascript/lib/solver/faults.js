// The error that only a search can throw. The others are in the core.

/** The solver found something that the rules, or another of its searches, deny. It answers nothing instead. */
export class ContradictionError extends Error {
  name = "ContradictionError";

  /** @param {string} finding */
  constructor(finding) {
    super(`the solver contradicted itself, which is a fault worth reporting: ${finding}`);
  }
}
