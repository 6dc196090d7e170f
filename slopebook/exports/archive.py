"""Zip files that are the same, byte for byte, on every run."""

import io
import zipfile
from collections.abc import Mapping

# EPUB wants its mimetype plain, and the rest are compressed already.
STORED = ("mimetype", ".png", ".jpg", ".jpeg", ".woff2", ".xlsx")
UNIX = 3


def archive(files: Mapping[str, bytes | str]) -> bytes:
    """In the order given."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        for name, body in files.items():
            entry = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            # Readable by all, or a web server could not serve what is unpacked.
            entry.create_system, entry.external_attr = UNIX, 0o100644 << 16
            package.writestr(entry, body, zipfile.ZIP_STORED if name.endswith(STORED) else zipfile.ZIP_DEFLATED)
    return content.getvalue()
