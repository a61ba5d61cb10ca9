"""The compiled part of the search. An edit in this folder costs a recompile."""
