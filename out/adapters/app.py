"""The gateway as an ASGI app. This file is yours: it is never overwritten.

Deploy it with `uvicorn out.adapters.app:app`, or mount it in your own FastAPI app:

    from codegen.gateway.doors.app import mount

    mount(your_app, "/gateway", app)
"""

from pathlib import Path

from codegen.gateway.doors.app import create_app

app = create_app(Path(__file__).resolve().parent.parent)
