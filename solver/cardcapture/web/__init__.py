"""The card table in a browser, the JavaScript library that it stands on, and a JSON API for programs."""
