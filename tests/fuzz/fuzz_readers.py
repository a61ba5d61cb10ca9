"""A coverage-guided fuzzer for the readers. Neither pytest nor CI runs it.

    pip install atheris
    python tests/fuzz/fuzz_readers.py CORPUS_FOLDER -max_total_time=600 -timeout=5

The folder is filled with sound samples to start from. A failing input is saved as ``crash-…`` in the current folder.
"""

import logging
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["cardcapture"]):
    from any_input import assert_read_or_refused
    from samples import sound_inputs


def main():
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(sound_inputs()):
        (corpus / f"sample-{number}").write_bytes(data)
    logging.disable(logging.WARNING)
    atheris.Setup(sys.argv, assert_read_or_refused)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
