"""Runs every benchmark, or those named, each in a process of its own."""

import pkgutil
import subprocess
import sys
from pathlib import Path

modules = pkgutil.iter_modules([str(Path(__file__).parent)])
names = [module.name for module in modules if module.name != "report" and module.name[0] != "_"]
failed = []
for name in sys.argv[1:] or names:
    print(f"\n{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"could not run: {', '.join(failed)}" if failed else 0)
