"""The classroom's pages: the demos, the class's table, a pupil's device and the printouts."""
