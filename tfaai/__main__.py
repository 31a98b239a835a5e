from tfaai.cli.main import main

main()
