"""A client for a table that the test itself has started."""

import http.client
import json
from contextlib import closing
from urllib.parse import urlsplit

from commands import PATIENCE


class Client:
    def __init__(self, address):
        self.address = address

    def connect(self):
        return closing(http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=PATIENCE))

    def send(self, method, path, body=None, headers=None):
        """The response, with its body as `content`."""
        with self.connect() as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.content = response.read()
        return response

    def get(self, route):
        return json.loads(self.send("GET", f"/api/v1/{route}").content)

    def post(self, route, body, headers=None):
        """The status and the JSON. A dict or a list is sent as JSON, and anything else as it is."""
        body = json.dumps(body) if isinstance(body, dict | list) else body
        response = self.send("POST", f"/api/v1/{route}", body, headers)
        return response.status, json.loads(response.content)

    def ask(self, route, **fields):
        status, answer = self.post(route, fields)
        assert status == 200, answer
        return answer
