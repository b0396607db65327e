"""`python -m bj_client.lab` is `bj-lab`."""

from bj_client.lab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
