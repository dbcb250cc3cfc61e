"""`python -m bitarcade`, for machines where pip's scripts are not on the PATH."""

from bitarcade.cli import main

main()
