"""Compiles the modules in kernel.txt, unless there is no C compiler, or CLUEGRID_KERNEL=interpreted."""

import os
from pathlib import Path

from setuptools import Extension, setup


def kernel() -> list[Extension]:
    from mypyc.build import mypycify

    # The build environment lacks the run-time dependencies, which the kernel doesn't use.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    modules = Path("kernel.txt").read_text().split()
    extensions = mypycify([*options, *modules], group_name="cluegrid.engine._kernel", debug_level="0")
    for extension in extensions:
        extension.optional = True
    return extensions


setup(ext_modules=[] if os.environ.get("CLUEGRID_KERNEL") == "interpreted" else kernel())
