"""Version numbers."""

# Raised with any of the numbers below, since one version must always give the same seeds and totals.
__version__ = "0.3.0"

# Raised when a fault is found in a cut or a bound. Stored proofs of another version are then proved again.
PROOF_VERSION = 1

# Raised when a change to the search can alter a survey's totals, node counts included. Stored chunks are then redone.
SEARCH_VERSION = 5

# The same, for a change to the no-peek player or its weights.
PLAYER_VERSION = 4


def solver_version() -> str:
    """Solvers that agree on this give the same survey totals."""
    return f"{__version__} (proof {PROOF_VERSION}, search {SEARCH_VERSION}, player {PLAYER_VERSION})"
