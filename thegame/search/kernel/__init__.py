"""The compiled code. It only proposes: the engine decides what is legal. Importing any module here loads numba."""
