"""Looking inside a saved page."""

import base64
import gzip
import json
import re


def data_in(path):
    text = re.search('id="phylostep-data"[^>]*>([^<]*)<', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(json.loads(text))))
