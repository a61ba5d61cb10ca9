"""What the searches find out, as frozen dataclasses. Importing these does not import numba."""
