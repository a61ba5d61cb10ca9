import logging

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Which test first needs a kernel depends on the order and the cache. Real processes test the notice.
logging.getLogger("cardcapture").addFilter(lambda record: not record.getMessage().startswith("Compiling"))


@pytest.fixture(autouse=True)
def store_folder(tmp_path, monkeypatch):
    """Each test has its own result store. The compile cache stays shared."""
    folder = tmp_path / "store"
    monkeypatch.setenv("CARDCAPTURE_CACHE_DIR", str(folder))
    return folder
