import sys

from rocketlab.cli import main

sys.exit(main())
