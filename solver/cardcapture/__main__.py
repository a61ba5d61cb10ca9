"""The command's entry point, and ``python -m cardcapture``. It imports nothing until it can handle a failure."""

import sys


def main() -> None:
    try:
        from cardcapture.runtime.machine import tune_interpreter

        tune_interpreter()
        from cardcapture.cli import main as command

        command()
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    except Exception as fault:
        # A bug or a broken installation. Python's own status, 1, would tell a script that the game is unwinnable.
        sys.excepthook(type(fault), fault, fault.__traceback__)
        sys.exit(4)


if __name__ == "__main__":
    main()
