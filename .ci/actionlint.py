"""Check the GitHub Actions workflows with actionlint, installed from conda-forge into .venv."""

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler

VERSION = "1.7.12"
PREFIX = Path(sys.prefix, f"actionlint-{VERSION}")
PROGRAM = "**/bin/actionlint*"


async def install() -> None:
    system = rattler.VirtualPackage.detect()
    found = await rattler.solve(["conda-forge"], [f"actionlint={VERSION}"], virtual_packages=system)
    await rattler.install(found, PREFIX, show_progress=False)


if not any(PREFIX.glob(PROGRAM)):
    asyncio.run(install())
workflows = Path(__file__).parents[1].glob(".github/workflows/*.yml")
sys.exit(subprocess.call([next(PREFIX.glob(PROGRAM)), *workflows]))
