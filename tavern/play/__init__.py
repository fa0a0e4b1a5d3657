"""The engine: how an action is checked, run, recorded and undone."""
