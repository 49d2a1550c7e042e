"""Calls a running server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

JSON = {"Content-Type": "application/json"}


def fetch(site, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(site).netloc, timeout=100)
    connection.request("GET" if body is None else "POST", path, body, JSON | headers)
    response = connection.getresponse()
    answer = response.status, response.read(), response.headers
    connection.close()
    return answer


def post(site, route, **body):
    status, answer, _ = fetch(site, f"/api/{route}", json.dumps(body))
    return status, json.loads(answer)
