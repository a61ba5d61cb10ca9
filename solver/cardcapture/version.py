"""Version numbers."""

__version__ = "0.1.0"

# Raised when a fault is found in a cut or a bound. Stored proofs of another version are then proved again.
PROOF_VERSION = 1
