"""A small shop, drafted by the real generator."""

import json

from codegen.api.approve import approve
from codegen.api.catalog import catalog
from codegen.api.manifests import manifests
from tests.support import edit_yaml, openapi, read_yaml, ref

TEXT = {"type": "string"}


def record(*required, **properties):
    return {"type": "object", "properties": properties, **({"required": list(required)} if required else {})}


def operation(name, summary, *, body=None, result=None, parameters=(), **rest):
    reply = {"description": "OK"} | ({"content": {"application/json": {"schema": result}}} if result else {})
    sent = (
        {"requestBody": {"required": True, "content": {"application/json": {"schema": body}}}} if body else {}
    )
    return (
        {"operationId": name, "summary": summary, "parameters": list(parameters), "responses": {"200": reply}}
        | sent
        | rest
    )


def parameter(name, place, schema=TEXT, **rest):
    return {"name": name, "in": place, "required": place == "path", "schema": schema} | rest


def shop():
    order_id = parameter("orderId", "path", description="Number printed on the receipt.")
    new_order = record(
        "customerId",
        "items",
        customerId=TEXT,
        payType={
            "type": "string",
            "enum": ["A", "W"],
            "x-enum-descriptions": {"A": "Alipay", "W": "WeChat Pay"},
        },
        items={"type": "array", "items": ref("Item")},
    )
    paths = {
        "/orders": {
            "post": operation(
                "createOrder", "Create an order", body=new_order, result=ref("Order"), tags=["sales"]
            )
        },
        "/orders/{orderId}": {
            "get": operation(
                "getOrder", "Get an order", parameters=[order_id], result=ref("Order"), tags=["sales"]
            ),
            "delete": operation("deleteOrder", "Delete an order", parameters=[order_id], tags=["sales"]),
        },
        "/customers/search": {
            "get": operation(
                "searchCustomers",
                "Search customers by name",
                parameters=[parameter("q", "query")],
                result={"type": "array", "items": record(id=TEXT, name=TEXT)},
                tags=["people"],
            )
        },
    }
    status = {"type": "string", "enum": ["P", "S"], "x-enum-descriptions": {"P": "paid", "S": "shipped"}}
    schemas = {
        "Item": record(
            "sku", sku=TEXT, price={"type": "integer", "x-unit": "cents"}, id={**TEXT, "readOnly": True}
        ),
        "Order": record(
            id=TEXT, state=status, secretMargin=TEXT, items={"type": "array", "items": ref("Item")}
        ),
    }
    return openapi(
        paths, components={"schemas": schemas}, servers=[{"url": "https://orders.corp.internal/api/v2"}]
    )


def draft(folder, spec, system="shop"):
    """Returns the workspace, which is `out` in `folder`."""
    path = folder / f"{system}.json"
    path.write_text(json.dumps(spec), encoding="utf-8")
    manifests(path, out=folder / "out", system=system)
    return folder / "out"


def one_tool(folder, body, schemas=None, **rest):
    """A workspace with only `thing.create`."""
    paths = {"/things": {"post": operation("createThing", "Create a thing", body=body, **rest)}}
    return draft(folder, openapi(paths, components={"schemas": schemas or {}}))


def manifest_file(out, tool_id):
    return next(out.glob(f"manifests/*/{tool_id}.yaml"))


def edit(out, tool_id, description=(), **keys):
    def change(data):
        data["description"].update(description)
        data.update(keys)

    edit_yaml(manifest_file(out, tool_id), change)


def make_ready(out, *tool_ids):
    for tool_id in tool_ids:
        parts = read_yaml(manifest_file(out, tool_id))["description"]
        answers = {
            part: f"What its owner says of {part}, at some length."
            for part, text in parts.items()
            if "TODO" in text
        }
        edit(out, tool_id, answers, owner="sales-team")
    approve(list(tool_ids), out=out)


def rendered(out, format_name, **options):
    release = catalog(out=out, formats=[format_name], drafts=True, write=False, **options)
    assert release.refusal is None, (release.refusal, release.findings)
    text = release.texts[format_name]
    return text if format_name == "prompt" else json.loads(text)


def mcp_tools(out, **options):
    return {tool["name"]: tool for tool in rendered(out, "mcp", **options)["tools"]}
