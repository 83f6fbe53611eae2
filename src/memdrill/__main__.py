from memdrill.cli import main

main()
