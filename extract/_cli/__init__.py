"""The command line. It only wires the stages together: one file a command, listed in `app.py`."""
