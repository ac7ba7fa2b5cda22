"""Writing a file so that a full disk or an interruption leaves no half of it."""

import secrets
from contextlib import suppress
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    """Afterwards the file has all of the content, or is as it was."""
    if file.exists() and not file.is_file():
        # A pipe or a device must not be replaced.
        file.write_bytes(content)
        return
    target = file.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        error.filename = str(file)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
