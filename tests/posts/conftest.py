import json

import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text, bytes or a list of JSON Lines records to a file, and give its path."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
