"""What a search may spend, and where it runs: this machine, its threads, or a cluster."""
