// The time and nodes that a search may spend.

import { constantsOf } from "./kernels.js";

/**
 * `Infinity` is no limit.
 * @typedef {{ seconds: number, nodes: number }} Limits
 */

export const secondsNow = () => performance.now() / 1000;

/**
 * A given limit, of time or of nodes, replaces both of Python's default.
 * @param {{ seconds: number | null, nodes: number | null }} usual
 * @param {import("../answer.js").Settings} given
 * @returns {Limits}
 */
export function limitsOf(usual, { timeLimit, nodeLimit }) {
  const { seconds, nodes } = timeLimit || nodeLimit ? { seconds: timeLimit, nodes: nodeLimit } : usual;
  return { seconds: seconds ?? Infinity, nodes: nodes ?? Infinity };
}

/**
 * For each of two kinds of work.
 * @param {Limits} limits
 * @returns {Limits}
 */
export const halved = ({ seconds, nodes }) => ({ seconds: seconds / 2, nodes: Math.ceil(nodes / 2) });

/** The nodes and time that several searches share. A time limit counts as so many nodes, so that answers repeat. */
export class Budget {
  /** @param {Limits} limits */
  constructor({ seconds, nodes }) {
    const allowed = Math.max(seconds * constantsOf("no_peek.budget").NODES_A_SECOND, 1);
    this.nodes = Math.floor(Math.min(nodes, allowed, Number.MAX_SAFE_INTEGER));
    this.deadline = secondsNow() + seconds;
  }

  get isOutOfTime() {
    return secondsNow() >= this.deadline;
  }

  /**
   * The limits for the next search.
   * @param {number} nodes
   * @returns {Limits}
   */
  limits(nodes) {
    return { seconds: this.deadline - secondsNow(), nodes };
  }
}
