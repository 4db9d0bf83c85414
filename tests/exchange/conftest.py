import json

import pytest


@pytest.fixture
def importing(tmp_path):
    """Write a file, and give the line that imports it."""

    def line(content, name=""):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / (name or ("roster.csv" if text is content else "sheet.json"))
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return f'import "{path}"'

    return line
