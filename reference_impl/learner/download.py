"""A learner's whole folder as one download, for those who work in a browser tab."""

import base64
import io
import zipfile
from pathlib import Path

from IPython.display import HTML

from reference_impl.learner.record import progress_file


def download_my_work() -> HTML:
    """A link to a zip of the learner's folder, as it was last saved."""
    folder, content = (progress_file() or Path.cwd() / "_").parent, io.BytesIO()
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files:
            if path.name != "your_work.ipynb":  # it would hold the last download
                archive.writestr(f"my-course/{path.relative_to(folder)}", path.read_bytes())
    address = f"data:application/zip;base64,{base64.b64encode(content.getvalue()).decode()}"
    return HTML(f'<a download="my-course.zip" href="{address}">Download my-course.zip</a>')
