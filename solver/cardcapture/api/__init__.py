"""The library: one module a command. A module imports the kernels only when it must search."""
