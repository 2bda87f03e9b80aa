"""Runs the puzzlereel program that comes with this package. Keywords are its options."""

from __future__ import annotations

import base64
import contextlib
import html
import io
import itertools
import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

__all__ = ["Error", "Film", "boards", "path", "run"]

_NO_SOLUTION = 1
_NUMERIC_KINDS = ("b", "i", "u", "f")
# Frames are sent in batches of about this size, so that small ones share a header.
_BATCH_BYTES = 1 << 20
_IMAGE_TYPES = {".gif": "image/gif", ".png": "image/png"}
# A larger file is not embedded in a notebook.
_MAX_PREVIEW_BYTES = 25_000_000
_PAGE_NAME = "animation.html"
_IMAGE_NAME = "still.png"


class Error(Exception):
    """Bad input (status 2), or an output that could not be made (status 3)."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status

    def __reduce__(self) -> tuple[type[Error], tuple[str, int]]:
        return type(self), (str(self), self.status)


@dataclass(frozen=True)
class Film:
    """What a run gave. A notebook shows it."""

    answers: list[dict[str, Any]]
    page: str | None = field(default=None, repr=False)
    image: bytes | None = field(default=None, repr=False)
    warnings: list[str] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list, repr=False)

    @property
    def answer(self) -> dict[str, Any]:
        """The JSON answer; for a range or a list, the first of `answers`."""
        return self.answers[0]

    def _read_output(self, *suffixes: str) -> tuple[str, bytes] | None:
        """The suffix and the content of the first output with one of `suffixes`."""
        for output in self.paths:
            with contextlib.suppress(OSError):
                suffix = output.suffix.lower()
                if suffix in suffixes and output.stat().st_size <= _MAX_PREVIEW_BYTES:
                    return suffix, output.read_bytes()
        return None

    def _repr_html_(self) -> str | None:
        page = self._read_output(".html", ".htm")
        text = page[1].decode() if page else self.page
        if text is not None:
            return (
                f'<iframe srcdoc="{html.escape(text)}" title="puzzlereel" allow="fullscreen" '
                'style="width: 100%; height: 520px; border: 0; color-scheme: light"></iframe>'
            )
        media = self._read_output(".mp4", ".webm") or self._read_output(".gif", ".svg", ".png")
        if media is None:
            return None
        suffix, data = media[0], base64.b64encode(media[1]).decode()
        if suffix in (".mp4", ".webm"):
            source = f"data:video/{suffix[1:]};base64,{data}"
            return f'<video src="{source}" controls loop muted style="max-width: 100%"></video>'
        source = f"data:{_IMAGE_TYPES.get(suffix, 'image/svg+xml')};base64,{data}"
        return f'<img src="{source}" alt="puzzlereel" style="max-width: 100%">'

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """The HTML, and an image for viewers that strip it."""
        bundle = {"text/plain": repr(self)}
        if markup := self._repr_html_():
            bundle["text/html"] = markup
        if image := self._read_output(*_IMAGE_TYPES) or (self.image and (".png", self.image)):
            bundle[_IMAGE_TYPES[image[0]]] = base64.b64encode(image[1]).decode()
        return bundle


def boards(
    states: Iterable[Any], output: str | os.PathLike[str] | None = None, **options: Any
) -> Film:
    """Animates boards: each a list of rows, a numpy array, or a string as it would be printed."""
    if isinstance(legend := options.get("legend"), Mapping):
        options["legend"] = [f"{label}={color or 'none'}" for label, color in legend.items()]
    return _run(["boards", "-"], _encode_boards(states), {"output": output, **options})


def path(
    points: Iterable[Any], output: str | os.PathLike[str] | None = None, **options: Any
) -> Film:
    """Draws a path: pairs, chess squares, the numbers of squares, or a list of whole tours."""
    lines = map(_encode_line, map(_format_point, points))
    return _run(["path", "-"], lines, {"output": output, **options})


def run(*words: object, **options: Any) -> Film:
    """Runs any subcommand, as in `run("knight", 1, 2, output="knight.gif")`."""
    return _run([str(word) for word in words], [], options)


def _is_numeric_array(state: Any) -> bool:
    is_numpy = type(state).__module__.startswith("numpy") and hasattr(state, "dtype")
    return is_numpy and state.dtype.kind in _NUMERIC_KINDS and state.ndim in (1, 2)


def _encode_boards(states: Iterable[Any]) -> Iterator[bytes]:
    """Numeric arrays as `.npy`, and anything else as text. The first state decides."""
    iterator = iter(states)
    head = list(itertools.islice(iterator, 1))
    if head and _is_numeric_array(head[0]):
        return _encode_arrays(itertools.chain(head, iterator))
    return map(_encode_line, map(_format_board, itertools.chain(head, iterator)))


def _encode_arrays(states: Iterable[Any]) -> Iterator[bytes]:
    # It is loaded already, since the first state is one of its arrays.
    numpy = sys.modules["numpy"]

    def convert_state(state: Any) -> Any:
        is_masked = getattr(state, "mask", None) is not None and numpy.ma.is_masked(state)
        array = state.astype(float).filled(numpy.nan) if is_masked else numpy.asarray(state)
        if array.dtype.kind not in _NUMERIC_KINDS or array.ndim not in (1, 2):
            raise Error("the first board is a numeric array, so all must be", 2)
        # Most boards fit in bytes, which pass through the pipe eight times as fast as `int64`.
        if array.dtype.kind in "iu" and ((narrow := array.astype("i1")) == array).all():
            array = narrow
        return numpy.atleast_2d(array.astype(float) if array.itemsize > 8 else array)

    # Each frame is copied at once, since a simulation may reuse its array.
    frames = ((it.dtype.str, it.shape, it.tobytes()) for it in map(convert_state, states))
    for (dtype, shape), group in itertools.groupby(frames, key=lambda frame: frame[:2]):
        frame_count = _BATCH_BYTES // (8 * max(shape[0] * shape[1], 1)) + 1
        while batch := [frame[2] for frame in itertools.islice(group, frame_count)]:
            header = io.BytesIO()
            fields = {"descr": dtype, "fortran_order": False, "shape": (len(batch), *shape)}
            numpy.lib.format.write_array_header_1_0(header, fields)
            yield header.getvalue()
            yield from batch


def _encode_line(line: str) -> bytes:
    return line.encode() + b"\n"


def _format_board(state: object) -> str:
    if isinstance(state, str):
        return state + "\n"
    # As an object, since a bare array of short strings could also be one printed row.
    return _to_json(state if isinstance(state, dict) else {"board": state})


def _format_point(point: Any) -> str:
    # The usual pair is formatted directly, since the JSON encoder is slow to start.
    if type(point) in (list, tuple) and len(point) == 2:
        x, y = point
        if type(x) in (int, float) and type(y) in (int, float):
            return f"[{x},{y}]"
    return point if isinstance(point, str) else _to_json(point)


def _to_plain(item: Any) -> object:
    if hasattr(item, "tolist"):
        return item.tolist()
    return list(item) if isinstance(item, Iterable) else str(item)


# One for all, since creating it takes longer than encoding a point.
_to_json = json.JSONEncoder(default=_to_plain, separators=(",", ":")).encode


def _find_program() -> str:
    names = ("puzzlereel", "puzzlereel.exe")
    # `pip install --target` moves it beside the package, and does not update the record.
    for name in names:
        if (beside := Path(__file__).parent.parent / "bin" / name).is_file():
            return str(beside)
    for file in metadata.files("puzzlereel") or []:
        if file.name in names:
            return str(file.locate())
    raise Error("the puzzlereel program is missing; install the package again", 3)


def _iter_flags(options: dict[str, Any]) -> Iterator[str]:
    for name, given in options.items():
        # `from` is a keyword, so it comes as `from_`.
        flag = "--" + name.removesuffix("_").replace("_", "-")
        if name == "range" and isinstance(given, (list, tuple)):
            given = "..".join(map(str, given))
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                yield flag if value is True else f"{flag}={value}"


def _run(words: list[str], chunks: Iterable[bytes], options: dict[str, Any]) -> Film:
    with tempfile.TemporaryDirectory() as directory:
        names = (_PAGE_NAME, _IMAGE_NAME, "stdout", "stderr")
        page, image, stdout, stderr = (Path(directory, name) for name in names)
        command = [_find_program(), *words, *_iter_flags({**options, "json": True})]
        if words[:1] != ["demo"]:
            command.append(f"--preview-dir={directory}")
        # Files, so that the program never waits for us to read while we wait for it to.
        with stdout.open("wb") as out, stderr.open("wb") as errors:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=errors)
            status = _feed_process(process, chunks)
        messages = stderr.read_text(encoding="utf-8", errors="replace")
        if status not in (0, _NO_SOLUTION):
            raise Error(messages.strip().removeprefix("error: "), status)
        lines = messages.splitlines(True)
        found = [it.removeprefix("warning: ").strip() for it in lines if it.startswith("warning: ")]
        sys.stderr.writelines(it for it in lines if not it.startswith(("wrote ", "warning: ")))
        for message in found:
            warnings.warn(message, stacklevel=3)
        answers = [json.loads(line) for line in stdout.read_bytes().splitlines()]
        return Film(
            answers,
            page.read_text(encoding="utf-8") if page.exists() else None,
            image.read_bytes() if image.exists() else None,
            found,
            [Path(name).absolute() for answer in answers[:1] for name in answer.get("files", [])],
        )


def _feed_process(process: subprocess.Popen[bytes], chunks: Iterable[bytes]) -> int:
    assert process.stdin is not None
    try:
        for chunk in chunks:
            try:
                process.stdin.write(chunk)
            except OSError:
                # It has refused the input, and its message says why.
                break
    except BaseException:
        # Else it would take the input so far for all of it, and write an animation of that.
        process.terminate()
        process.wait()
        raise
    finally:
        with contextlib.suppress(OSError):
            process.stdin.close()
    try:
        return process.wait()
    except BaseException:
        process.terminate()
        process.wait()
        raise
