"""Output files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from cluegrid.errors import InputError


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path to write to, which takes the target's name only if the block ends well."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{path} can't be written: it is a folder")
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        yield path
        return
    real = path.resolve()
    draft = real.with_name(f".{real.name[:100]}.{token_hex(4)}.part")
    try:
        draft.touch(real.stat().st_mode if real.exists() else 0o666)
        yield draft
        draft.replace(real)
    except OSError as error:
        raise InputError(f"{path} can't be written: {(error.strerror or str(error)).lower()}") from None
    finally:
        if draft.exists():
            draft.unlink()
