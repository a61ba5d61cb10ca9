"""The plain search, which proves the fast one's claims again. Importing a module of this folder imports numba."""
