import sys

from tablecompanion.cli import main

sys.exit(main())
