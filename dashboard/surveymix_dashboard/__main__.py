from surveymix_dashboard.cli import main

main()
