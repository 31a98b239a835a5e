"""The page's HTML: linked to its files when served, or holding them and a whole film when exported."""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from tfaai.errors import TfaaiError
from tfaai.files import write_atomically
from tfaai.inspector.film import Film

FOLDER = Path(__file__).with_name("page")
POLICY = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'"


@cache
def files() -> dict[str, str]:
    """The page's modules and style sheets, by name."""
    return {file.name: file.read_text("utf-8") for file in sorted(FOLDER.iterdir()) if file.suffix in (".js", ".css")}


def as_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def served_page() -> str:
    head = [f'<link rel="stylesheet" href="page/{name}" />' for name in files() if name.endswith(".css")]
    head += [f'<link rel="modulepreload" href="page/{name}" />' for name in files() if name.endswith(".js")]
    return _page(head, ['<script type="module" src="page/main.js"></script>'])


def exported_page(film: Film, track: Callable[[range], Iterable[int]] = iter) -> str:
    """`track` passes on the numbers of the reels, and may show progress."""
    forms: dict[str, Any] = {}
    body = []
    for number in track(range(film.reels)):
        reel = film.reel(number)
        forms |= reel.pop("forms")  # the same in every reel, so they are kept once
        body.append(_data(f"reel-{number}", reel))
    style = "".join(text for name, text in files().items() if name.endswith(".css"))
    # A module in a data URL has no folder, so its imports go through an import map.
    modules = {name: re.sub(r'from "\./', 'from "', text) for name, text in files().items() if name.endswith(".js")}
    imports = as_json({"imports": {name: _data_url(text) for name, text in modules.items()}})
    start = 'import "main.js";'
    policy = f"{POLICY}; style-src {_hash(style)}; script-src data: {_hash(imports)} {_hash(start)}"
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}" />',
        f"<style>{style}</style>",
        f'<script type="importmap">{imports}</script>',
    ]
    return _page(head, [_data("film", film.index | {"forms": forms}), *body, f'<script type="module">{start}</script>'])


def write_page(path: Path, page: str) -> None:
    try:
        write_atomically(path, page)
    except (OSError, ValueError) as error:
        raise TfaaiError(f"{path} cannot be written: {getattr(error, 'strerror', None) or error}.") from None


def _page(head: list[str], body: list[str]) -> str:
    return Template((FOLDER / "index.html").read_text("utf-8")).substitute(head="\n".join(head), body="\n".join(body))


def _data(name: str, data: Any) -> str:
    """With no `<` in it, no name can end the element."""
    text = as_json(data).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'


def _data_url(module: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(module.encode()).decode()}"


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
