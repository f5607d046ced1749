#!/usr/bin/env python
"""The same commands as `backdesk`."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main())
