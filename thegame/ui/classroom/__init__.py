"""The classroom: demos, Live odds and games for a whole class.

Each of them is an `Activity`. Its place is kept in the teacher's room, a button moves that place on, and the projector
shows it. One page, in `page.py`, runs any activity, and tells the room which task the activity puts to the pupils.
`tasks.py` knows each kind of task: how a pupil's device shows it, takes the answer, and writes it into the results.
"""
