from kernelwatch_cli.main import main

main()
