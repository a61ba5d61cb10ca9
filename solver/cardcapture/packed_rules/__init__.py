"""The plain compiled rules, below every search and player. Importing a module of this folder imports numba."""
