"""A site that the release built can be built over.

`site-manifest.json` is the `.clustering-site.json` of the release's site, built from lesson 00.
"""

import json
import shutil
from pathlib import Path

from reference_impl.course.site.folder import publish

MANIFEST = Path(__file__).with_name("site-manifest.json")


def test_a_new_build_replaces_the_old_files_and_keeps_the_owners(tmp_path):
    site, built = tmp_path / "site", tmp_path / "built"
    old = json.loads(MANIFEST.read_text(encoding="utf-8"))["files"]
    assert "00_start_here/player-1.js" in old
    for path in [*(site / name for name in old), site / "CNAME", built / "index.html"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(path.parent.name, encoding="utf-8")
    shutil.copyfile(MANIFEST, site / ".clustering-site.json")
    publish(built, site)
    left = {path.name for path in site.rglob("*") if path.is_file()}
    assert left == {".clustering-site.json", "CNAME", "index.html"}
    assert (site / "index.html").read_text(encoding="utf-8") == "built"
