"""Surveys on a cluster. Workers of every release know `cluster.run_task` by this path."""
