import sys

from ecs_tetris.cli import main

sys.exit(main())
