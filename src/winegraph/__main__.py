from winegraph.cli import main

main()
