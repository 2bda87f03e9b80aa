"""Prints the licences of all that the program and the web app contain, for python/LICENSES.txt."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "wasm32-unknown-unknown",
]
ROOT_CRATES = ["puzzlereel", "puzzlereel-wasm"]
APP_PACKAGES = ["mediabunny", "preact", "shlex"]
OWN_FILES = {
    "puzzlereel, under this licence or the next, as you choose; also Rust's standard library": "LICENSE-MIT",
    "puzzlereel": "LICENSE-APACHE",
    "The font Inter": "assets/fonts/LICENSE-Inter",
    "The font DejaVu Sans": "assets/fonts/LICENSE-DejaVu",
}


def list_license_files(directory: Path, expression: str) -> list[Path]:
    """Of alternatives, only MIT."""
    pattern = re.compile("licen[sc]e|copying|copyright|notice", re.IGNORECASE)
    files = sorted(it for it in directory.iterdir() if pattern.match(it.name) and it.is_file())
    mit_files = [it for it in files if "mit" in it.name.lower()]
    return mit_files if mit_files and "AND" not in expression else files


def iter_crates() -> Iterator[tuple[str, Path, str]]:
    """The name, the directory and the licence expression of each crate that is linked."""
    filters = [f"--filter-platform={target}" for target in TARGETS]
    command = ["cargo", "metadata", "--locked", "--format-version=1", *filters]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    packages = {package["id"]: package for package in metadata["packages"]}
    dependencies = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    pending = [key for key, package in packages.items() if package["name"] in ROOT_CRATES]
    seen = set(pending)
    while pending:
        for dependency in dependencies[pending.pop()]:
            package = packages[dependency["pkg"]]
            is_macro = any("proc-macro" in target["kind"] for target in package["targets"])
            is_linked = any(kind["kind"] is None for kind in dependency["dep_kinds"])
            if is_linked and not is_macro and package["id"] not in seen:
                seen.add(package["id"])
                pending.append(package["id"])
                yield package["name"], Path(package["manifest_path"]).parent, package["license"]


def iter_app_packages() -> Iterator[tuple[str, Path, str]]:
    for name in APP_PACKAGES:
        directory = ROOT / "web/node_modules" / name
        manifest = json.loads((directory / "package.json").read_text(encoding="utf-8"))
        title = f"{name} (web app only; source in the npm package {name} {manifest['version']})"
        yield title, directory, manifest["license"]


def main() -> None:
    # For each text without its white space: the text, and those that it covers.
    groups: dict[str, tuple[str, list[str]]] = {}

    def add_text(name: str, text: str) -> None:
        groups.setdefault("".join(text.split()), (text.strip(), []))[1].append(name)

    for name, path in OWN_FILES.items():
        add_text(name, (ROOT / path).read_text(encoding="utf-8"))
    for name, directory, expression in sorted([*iter_crates(), *iter_app_packages()]):
        texts = [it.read_text(encoding="utf-8") for it in list_license_files(directory, expression)]
        for text in texts or [f"{expression}. The package has no licence file of its own."]:
            add_text(name, text)
    for text, names in groups.values():
        heading = ", ".join(dict.fromkeys(names))
        sys.stdout.buffer.write(f"{'=' * 80}\n{heading}\n{'=' * 80}\n\n{text}\n\n".encode())


if __name__ == "__main__":
    main()
