"""The lock must install without a compiler on every system that docs/install.md names."""

import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]

# Minor versions of Python 3.
SYSTEMS = {
    "x86_64-pc-windows-msvc": range(11, 16),
    "aarch64-pc-windows-msvc": range(13, 15),
    "x86_64-apple-darwin": range(11, 14),
    "aarch64-apple-darwin": range(11, 16),
    "x86_64-manylinux_2_28": range(11, 16),
    "aarch64-manylinux_2_28": range(11, 16),
}


def main():
    export = ["uv", "export", "--quiet", "--locked", "--no-emit-project", "--no-hashes"]
    locked = subprocess.run(export, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE).stdout
    lacking = []
    with tempfile.TemporaryDirectory() as empty:
        install = ["uv", "pip", "install", "--quiet", "--dry-run", "--no-build", "--target", empty, "-r", "-"]
        for system, minors in SYSTEMS.items():
            for minor in minors:
                target = ["--python-platform", system, "--python-version", f"3.{minor}"]
                if subprocess.run([*install, *target], input=locked, cwd=empty).returncode:
                    lacking.append(f"Python 3.{minor} on {system}")
    if lacking:
        sys.exit(f"The lock lacks wheels for {', '.join(lacking)}.")
    print("The lock has wheels for every system.")


if __name__ == "__main__":
    main()
