"""The far end of site/interpreter.py."""

import json
import traceback
from importlib import import_module

from explorable import lesson

_NOT_THE_CAUSE = ("/library/explorable/site/", "importlib/", "<frozen")

lesson.adopt("/lesson")


def call(line: str) -> str:
    name, arguments = json.loads(line)
    module, _, function = name.rpartition(".")
    try:
        return json.dumps({"value": getattr(import_module(module), function)(*arguments)})
    except (Exception, SystemExit) as error:
        report = traceback.TracebackException.from_exception(error)
        while len(report.stack) > 1 and report.stack[0].filename.startswith(_NOT_THE_CAUSE):
            del report.stack[0]
        return json.dumps({"error": "".join(report.format()).replace("/library/", "")})
