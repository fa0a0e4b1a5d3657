"""`tavern`, with nothing but the database to keep a table's actions apart.

The gate lets them all in at once, and each dawdles between reading the table and changing it.
"""

import time

from tavern import cli


def serve_without_turns(server, sockets):
    from tavern.asgi import application
    from tavern.play.action import Action

    def run_late(action, play):
        time.sleep(0.1)
        run(action, play)

    run, Action.run = Action.run, run_late
    application.tables.at_once = 100
    serve(server, sockets)


if __name__ == "__main__":
    import uvicorn

    serve, uvicorn.Server.run = uvicorn.Server.run, serve_without_turns
    cli.main()
