from golfcards._cli import main

main()
