"""Files that the page downloads: named for their content, and compressed here, since a host may not."""

import base64
import gzip
import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explorable.site import pins
from explorable.site.tools import cached, digest


@dataclass(frozen=True)
class Asset:
    name: str
    content: bytes
    suffix: str

    @cached_property
    def hash(self) -> bytes:
        return hashlib.sha256(self.content).digest()

    @property
    def path(self) -> str:
        return f"assets/{self.name}.{self.hash.hex()[:12]}{self.suffix}"

    @property
    def integrity(self) -> str:
        return "sha256-" + base64.b64encode(self.hash).decode()


def compressed(name: str, content: bytes) -> Asset:
    """Gzip under a neutral suffix, which no filter blocks and no host gives a meaning."""
    path = cached("gzip", digest(content), lambda path: path.write_bytes(gzip.compress(content, mtime=0)))
    return Asset(name, path.read_bytes(), ".bin")


def squeezed(name: str, content: bytes, *, quickly: bool = False) -> Asset:
    """For large files that go to Python's worker, which alone can unpack Brotli. It is slow, but a quarter smaller."""

    def make(path: Path) -> None:
        if not quickly:
            print(f"Compressing {name}, which is done only once…", flush=True)
        path.write_bytes(content)
        pins.run_script("brotli.mjs", f"compress {name}", [str(path), 9 if quickly else 11])
        path.write_bytes(gzip.compress(b"brot" + path.read_bytes(), compresslevel=0, mtime=0))

    return Asset(name, cached("brotli", digest(content), make).read_bytes(), ".bin")
