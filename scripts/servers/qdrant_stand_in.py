"""An HTTP front on qdrant-client's local mode, for tests where no Qdrant server can be had.

Qdrant's own models check each request, and its own local engine answers it. Usage: qdrant_stand_in.py PORT [CERT KEY]
"""

import json
import ssl
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient, models

client = QdrantClient(":memory:")
# Local mode keeps no payload indices. They are listed here, by collection, and strict mode's rule is applied to them.
indices = {}
strict = set()
one_at_a_time = threading.Lock()


def keys_in(part):
    """Returns the payload keys that a filter tests."""
    if isinstance(part, dict):
        return {part["key"]} if "key" in part else keys_in(list(part.values()))
    return set().union(*map(keys_in, part)) if isinstance(part, list) else set()


def answer(method, name, route, body):
    """Returns the status and the result of a request under /collections."""
    if not name:
        return 200, client.get_collections()
    exists = client.collection_exists(name)
    if (method, route) == ("GET", "exists"):
        return 200, {"exists": exists}
    if (method, route) == ("PUT", ""):
        if exists:
            return 409, f"Collection `{name}` already exists!"
        indices[name] = {}
        (strict.add if body.get("strict_mode_config", {}).get("enabled") else strict.discard)(name)
        return 200, client.create_collection(name, vectors_config=models.CreateCollection(**body).vectors)
    if not exists:
        return 404, f"Collection `{name}` doesn't exist!"
    if name in strict and (unindexed := keys_in(body.get("filter")) - indices[name].keys()):
        return 400, f"Index required but not found for {unindexed}"
    if (method, route) == ("GET", ""):
        return 200, {**to_jsonable_python(client.get_collection(name)), "payload_schema": indices[name]}
    if (method, route) == ("DELETE", ""):
        return 200, client.delete_collection(name)
    if (method, route) == ("POST", "points/count"):
        return 200, client.count(name, models.CountRequest(**body).filter)
    if (method, route) == ("POST", "points/scroll"):
        asked = models.ScrollRequest(**body)
        points, next_page_offset = client.scroll(
            name,
            scroll_filter=asked.filter,
            limit=asked.limit or 10,
            offset=asked.offset,
            with_payload=asked.with_payload is None or asked.with_payload,
            with_vectors=asked.with_vector or False,
        )
        return 200, {"points": points, "next_page_offset": next_page_offset}
    if (method, route) == ("PUT", "index"):
        index = models.CreateFieldIndex(**body)
        indices[name][index.field_name] = {"data_type": getattr(index.field_schema, "type", index.field_schema), "points": 0}
        return 200, client.create_payload_index(name, index.field_name, index.field_schema)
    if (method, route) == ("PUT", "points"):
        return 200, client.upsert(name, models.PointsList(**body).points)
    if (method, route) == ("POST", "points"):
        asked = models.PointRequest(**body)
        return 200, client.retrieve(name, asked.ids, with_payload=asked.with_payload, with_vectors=asked.with_vector)
    if (method, route) == ("POST", "points/delete"):
        return 200, client.delete(name, TypeAdapter(models.PointsSelector).validate_python(body))
    if (method, route) == ("POST", "points/query"):
        asked = models.QueryRequest(**body)
        return 200, client.query_points(
            name, asked.query, query_filter=asked.filter, limit=asked.limit, with_payload=asked.with_payload
        )
    return 404, f"The stand-in has no {method} {route}"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def serve(self):
        _, _, name, *route = [*map(unquote, urlsplit(self.path).path.split("/")), "", ""]
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        try:
            with one_at_a_time:
                status, result = answer(self.command, name, "/".join(filter(None, route)), body)
        except ValueError as error:
            status, result = 400, str(error)
        reply = {"status": "ok", "result": result} if status == 200 else {"status": {"error": result}}
        payload = json.dumps(to_jsonable_python(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_PUT = do_POST = do_DELETE = serve


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
if sys.argv[2:]:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*sys.argv[2:])
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
server.serve_forever()
