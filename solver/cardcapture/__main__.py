"""``python -m cardcapture``."""

from cardcapture.cli import main

if __name__ == "__main__":
    main()
