import sys

from rocviewer.cli.main import main

sys.exit(main())
