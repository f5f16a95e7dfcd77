"""Runs the command line as `python -m simadvisor`."""

import sys

from simadvisor.cli import main

sys.exit(main())
