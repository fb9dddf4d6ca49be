import os
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from support import assert_refused, mfd


def test_a_mirror_is_asked_even_with_a_timeout_of_years(tmp_path):
    asked = []

    class EmptyMirror(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), EmptyMirror) as mirror:
        Thread(target=mirror.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{mirror.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_ETAG_TIMEOUT": "1500000000",
        }
        result = mfd("models", "fetch", "lab/model", env=os.environ | settings)
        mirror.shutdown()
    assert_refused(result, "lab/model", "the hub gave no")
    assert any(path.startswith("/lab/model/resolve/") for path in asked)
