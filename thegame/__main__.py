"""The `thegame` command, which is also `python -m thegame`."""


def main() -> None:
    try:
        from thegame import cli

        cli.main()
    except KeyboardInterrupt:
        # Ctrl+C came before Click was there to hear it.
        raise SystemExit(1) from None


if __name__ == "__main__":
    main()
