"""The package's version ends in a digest of its contents, since pip will not replace a wheel with
another of the same version."""

import hashlib
from pathlib import Path

RELEASE = "0.2.0"

root, digest = Path(__file__).parent, hashlib.sha256()
for path in sorted([*root.glob("reference_impl/**/*"), *root.glob("notebooks/*")]):
    if path.is_file() and path.suffix != ".pyc":
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())

__version__ = f"{RELEASE}+c{digest.hexdigest()[:8]}"
