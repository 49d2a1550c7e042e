from cluegrid.cli import main

main()
