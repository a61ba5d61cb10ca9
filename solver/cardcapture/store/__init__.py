"""Results kept on disk. A faulty store costs one warning and a search, never an answer."""

from cardcapture.store.results import Store, StoreStats, clear, open_store, stats, store_path
