"""Results kept on disk. If the store fails, the user gets one warning, and the answer is found by a search."""

from cardcapture.store.results import Store, StoreStats, clear, open_store, stats, store_path
