"""A pytest plugin that skips a test, or a file of them, at the point where it would import numba."""

import sys

import pytest


class _NoNumba:
    @staticmethod
    def find_spec(name, *_):
        if name == "numba":
            pytest.skip("it would compile", allow_module_level=True)


sys.meta_path.insert(0, _NoNumba)
