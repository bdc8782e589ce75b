"""The `payan` command."""

import sys
from pathlib import Path

_here = Path(__file__).resolve().parent

ROOT = _here if (_here / "app.py").exists() else _here.parent
"""The folder holding app.py: this package in a wheel, its parent in a checkout."""

# Imports are flat, as in any Streamlit app.
sys.path.insert(0, str(ROOT))
