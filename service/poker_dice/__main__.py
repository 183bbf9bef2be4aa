import sys

from poker_dice.cli import main

if __name__ == "__main__":
    sys.exit(main())
