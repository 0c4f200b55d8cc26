"""`python -m mssolve`."""

from mssolve.cli import main

if __name__ == "__main__":
    main()
