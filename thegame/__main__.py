"""`python -m thegame` is the `thegame` command."""

from thegame.cli import main

if __name__ == "__main__":
    main()
