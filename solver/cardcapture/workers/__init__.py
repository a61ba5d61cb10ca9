"""Spreading work over cores and clusters. Importing this costs no numba."""

from cardcapture.workers.ordered import default_jobs, map_in_order

__all__ = ["default_jobs", "map_in_order"]
