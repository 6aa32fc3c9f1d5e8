import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def command(tmp_path: Path) -> Callable[[str], str]:
    """Runs the native `lockball` in the test's folder, and gives what it prints."""
    program = os.environ.get("LOCKBALL", ROOT / "target/debug/lockball")
    return lambda line: subprocess.check_output([program, *line.split()], cwd=tmp_path, text=True)
