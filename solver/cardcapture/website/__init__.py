"""The table in a browser: building its files from `javascript/` and the kernels, and serving them."""
