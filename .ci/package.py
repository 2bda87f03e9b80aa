"""Builds this platform's archive and wheel, and on Linux the sdist, into target/dist."""

import argparse
import json
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST_DIRECTORY = ROOT / "target" / "dist"
IS_WINDOWS = sys.platform == "win32"


def create_environment(directory: Path, *requirements: str) -> Path:
    """Installs `requirements` in a new virtual environment, and returns its script directory."""
    venv.create(directory, with_pip=True)
    scripts = directory / ("Scripts" if IS_WINDOWS else "bin")
    subprocess.check_call([scripts / "python", "-m", "pip", "install", "--quiet", *requirements])
    return scripts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tag", help="fail unless this is v followed by the version")
    tag = parser.parse_args().tag
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    version = next(it["version"] for it in metadata["packages"] if it["name"] == "puzzlereel")
    if tag not in (None, f"v{version}"):
        sys.exit(f"the tag {tag} does not match the version {version} in Cargo.toml")

    shutil.rmtree(DIST_DIRECTORY, ignore_errors=True)
    with tempfile.TemporaryDirectory() as directory:
        maturin = create_environment(Path(directory, "venv"), "maturin>=1.9,<2") / "maturin"
        actions = [["build", "--release"], *([["sdist"]] if sys.platform == "linux" else [])]
        for action in actions:
            subprocess.check_call([maturin, *action, "--out", DIST_DIRECTORY], cwd=ROOT / "python")

        # The archive has the wheel's own program, so both are one build.
        shutil.unpack_archive(next(DIST_DIRECTORY.glob("*.whl")), Path(directory, "wheel"), "zip")
        program = next(Path(directory).glob("wheel/*.data/scripts/puzzlereel*"))
        program.chmod(0o755)
        system = platform.system().lower().replace("darwin", "macos")
        name = f"puzzlereel-{version}-{system}-{platform.machine().lower()}"
        shutil.copytree(ROOT / "docs", Path(directory, name, "docs"))
        for path in [
            program,
            ROOT / "README.md",
            ROOT / "CHANGELOG.md",
            ROOT / "python/LICENSES.txt",
        ]:
            shutil.copy(path, Path(directory, name))
        archive_format = "zip" if IS_WINDOWS else "gztar"
        shutil.make_archive(str(DIST_DIRECTORY / name), archive_format, directory, name)


if __name__ == "__main__":
    main()
