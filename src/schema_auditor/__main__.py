from schema_auditor.cli.main import main

main()
