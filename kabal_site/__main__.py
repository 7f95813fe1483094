from kabal_site.cli import main

main()
