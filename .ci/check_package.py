"""Runs `demo` from the archive and the wheel in target/dist, outside the checkout and without Rust."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from package import DIST_DIRECTORY, ROOT, create_environment


def check_installation(directory: Path, program: Path) -> None:
    """Fails unless `directory` has the licences and `program` writes the demo."""
    licenses = next(directory.rglob("LICENSES.txt")).read_text(encoding="utf-8")
    assert "SIL OPEN FONT LICENSE" in licenses and "tiny-skia" in licenses
    path = os.pathsep.join(it for it in os.get_exec_path() if not shutil.which("cargo", path=it))
    options = [] if shutil.which("ffmpeg", path=path) else ["--no-video"]
    command = [str(program), "demo", "--quiet", *options]
    subprocess.check_output(command, cwd=directory, env={**os.environ, "PATH": path})
    assert (directory / "out/index.html").is_file()
    assert next(directory.glob("out/*.gif")).read_bytes().startswith(b"GIF89a")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", action="store_true", help="also build the sdist and git HEAD")
    requirements = [str(next(DIST_DIRECTORY.glob("*.whl")))]
    if parser.parse_args().sources:
        requirements.append(str(next(DIST_DIRECTORY.glob("puzzlereel-*.[0-9].tar.gz"))))
        requirements.append(f"git+{ROOT.as_uri()}#subdirectory=python")
    with tempfile.TemporaryDirectory() as directory:
        archives = DIST_DIRECTORY.glob("puzzlereel-*-*-*")
        shutil.unpack_archive(next(it for it in archives if it.suffix != ".whl"), directory)
        unpacked = next(Path(directory).iterdir())
        check_installation(unpacked, unpacked / "puzzlereel")
    for requirement in requirements:
        with tempfile.TemporaryDirectory() as directory:
            scripts = create_environment(Path(directory), requirement)
            check_installation(Path(directory), scripts / "puzzlereel")
            script = "import puzzlereel; assert puzzlereel.run('knight').answer['length'] == 2016"
            subprocess.check_call([scripts / "python", "-c", script], cwd=directory)
    print(f"checked the archive and {', '.join(requirements)}")


if __name__ == "__main__":
    main()
