"""The built wheel, away from the checkout."""

import subprocess
import sys
from zipfile import ZipFile

from tests.loopback.players import Pair
from tests.loopback.process import CHECKOUT


def files_of_the_package(folder):
    packages = ("deckhand", "bot", "renderer", "engine", "migrations")
    paths = (path for package in packages for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and "__pycache__" not in path.parts}


async def test_the_wheel_holds_the_whole_package_and_runs_the_bot(host, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    installed = tmp_path / "site-packages"
    with ZipFile(wheel) as archive:
        archive.extractall(installed)
    assert files_of_the_package(installed) == files_of_the_package(CHECKOUT)

    await host.serve(source=installed)
    for game in ("deckdecks", "cardopia"):
        pair = await Pair(host.discord, game).begin()
        assert pair.board.files
