"""`puzzles`: endgames in which one move is clearly the best, and it is not the obvious one."""
