"""Builds the whole Lean runtime, from which each test's part is then copied.

`make` runs this while it waits for packages. Otherwise the tests would wait for it, one by one.
"""

from extract._lean.runtime import built_runtime, runtime_files
from extract._lean.toolchain import toolchain

if __name__ == "__main__":
    paths = (path.removeprefix("lean/").removesuffix(".lean") for path in runtime_files())
    built_runtime(toolchain(), [path.replace("/", ".") for path in paths])
