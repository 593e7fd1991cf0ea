"""Print the path of a Python of this version: `python -m tests.interpreters 3.12`.

It is the running one if that fits, and otherwise conda-forge's, installed once in the user's cache.
"""

import sys

from extract._lean.cache import cache_folder, locked
from extract._lean.conda import install

if __name__ == "__main__":
    (version,) = sys.argv[1:]
    home = cache_folder() / f"python-{version}"
    if version == "{}.{}".format(*sys.version_info):
        print(sys.executable)
    else:
        with locked(cache_folder() / "python.lock"):
            if not home.is_dir():
                print(f"Installing Python {version} into {home}.", file=sys.stderr)
                install(f"python={version}", home)
        print(home / "bin" / "python")
