"""The start file for a hosting panel: `deckhand serve`, with its settings and its data in this folder."""

import os
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Deckhand needs Python 3.11 or newer: choose it in the panel's startup settings.")
    os.chdir(ROOT)
    # This folder is all that a panel preserves.
    os.environ["XDG_DATA_HOME"] = str(ROOT / "data")
    # Panels run `pip install --prefix .local`, which Python finds only if this folder is the home.
    sys.path.insert(1, sysconfig.get_path("purelib", "posix_user", {"userbase": str(ROOT / ".local")}))
    try:
        from deckhand.cli import main as deckhand

        deckhand(sys.argv[1:] or ["serve"], prog_name="deckhand")
    except ModuleNotFoundError as error:
        sys.exit(f"{error}: have the panel install requirements.txt")


if __name__ == "__main__":
    main()
