"""The teacher's pages and the pupil's. Their state is mostly the room's, so an update may change that room."""
