"""Writes a built site to a folder, touching only the files that a build wrote."""

import json
import secrets
from pathlib import Path

from explorable.site.tools import RECORD, BuildError


def publish(files: dict[str, bytes], folder: Path) -> None:
    """Each file is replaced in one step and old assets go last, so the folder always holds a whole site."""
    record = folder / RECORD
    try:
        earlier = set(json.loads(record.read_text())) if record.is_file() else set()
        for name, content in files.items():
            if name not in earlier and (folder / name).exists() and (folder / name).read_bytes() != content:
                raise BuildError(f"{folder / name} was not written by this build. Move it, or use another --out.")
        _write(record, json.dumps(sorted(earlier | set(files))).encode())
        for name, content in files.items():
            _write(folder / name, content)
        for name in earlier - set(files):
            if folder.resolve() in (folder / name).resolve().parents:
                (folder / name).unlink(missing_ok=True)
        _write(record, json.dumps(sorted(files)).encode())
    except (ValueError, TypeError):
        raise BuildError(f"{record} is damaged. Empty the folder, or use another --out.") from None
    except OSError as error:
        raise BuildError(f"Could not write the site to {folder}: {error.strerror}.") from None


def _write(path: Path, content: bytes) -> None:
    if not (path.is_file() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{secrets.token_hex(8)}.descent-partial")  # another build may be writing here too
        partial.write_bytes(content)
        partial.replace(path)
