from tavern.cli import main

main()
