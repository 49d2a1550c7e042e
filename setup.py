"""Compiles the kernel. Without a C compiler the same modules are installed interpreted."""

from mypyc.build import mypycify
from setuptools import setup

KERNEL = {
    "model": [
        "names",
        "record",
        "grid",
        "clues",
        "forms",
        "predicate",
        "expansion",
        "binding",
        "fingerprint",
    ],
    "engine": [
        "network",
        "search",
        "lowering",
        "cnf",
        "solver",
        "counter",
        "possibility",
        "agreement",
        "subsets",
    ],
    "reasoning": ["cases", "options", "board", "quota", "techniques", "sweeping"],
    "generating": ["chance", "drawing", "thinning"],
    "reading/parsing": ["rules", "chart"],
}

extensions = mypycify(
    [
        # The build environment lacks the run-time dependencies, which the kernel doesn't use.
        "--config-file=",
        "--ignore-missing-imports",
        "--follow-imports=silent",
        *(f"src/cluegrid/{package}/{name}.py" for package, names in KERNEL.items() for name in names),
    ],
    group_name="cluegrid.engine._kernel",
    debug_level="0",
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions)
