import sys

from pomelo_assistant.cli import main

sys.exit(main())
