"""Optional dependencies."""

from importlib.util import find_spec

from cardcapture.errors import InputError


def require_extra(module: str, extra: str, purpose: str) -> None:
    """Checks without importing, so that a long run can fail at its start and still begin at once."""
    if find_spec(module) is None:
        raise InputError(f'{purpose} needs {module}. In your clone of the solver, run: pip install ".[{extra}]"')
