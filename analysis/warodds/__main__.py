from warodds.cli.main import run

run()
