"""The card table in a browser: static files, and the JSON API that they ask. The server keeps no game."""
