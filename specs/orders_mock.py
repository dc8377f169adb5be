"""The order system of orders.yaml, in memory, with the habits of a legacy system.

    python specs/orders_mock.py [PORT]

It listens on 127.0.0.1:8081 and wants `X-Api-Key: demo-key`. Failures are HTTP 200 with a `code`, totals
and new ids are in headers, and the sales report of a day with no orders ends in a Java stack trace.
All of its people and orders are made up.
"""

import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from aiohttp import web

API_KEY = "demo-key"
Row = dict[str, Any]

STACK_TRACE = """java.lang.NullPointerException: Cannot invoke "DailySum.getAmount()" because "sum" is null
\tat com.example.oms.report.SalesReportService.build(SalesReportService.java:88)
\tat com.example.oms.report.ReportController.salesReport(ReportController.java:41)
### SQL: SELECT SUM(total_amount) FROM t_order WHERE biz_day = ? on jdbc:mysql://10.2.0.17:3306/oms"""

PRODUCTS: dict[str, Row] = {
    f"SKU-{1001 + n}": {
        "sku": f"SKU-{1001 + n}",
        "name": f"{('Green', 'Black', 'Oolong', 'Jasmine')[n % 4]} tea, {50 * (n // 4 + 1)} g",
        "price": 1250 + 150 * n,
        "stock": 40,
        "weight": 50 * (n // 4 + 1),
    }
    for n in range(64)
}
CUSTOMERS: dict[str, Row] = {
    f"CUS-2024-{n:04}": {
        "customerId": f"CUS-2024-{n:04}",
        "name": name,
        "level": level,
        "mobile": f"1380000000{n}",
        "idCardNo": f"99000019900101000{n}",
        "address": f"{n} Sample Road",
        "creditLimit": 500_000,
    }
    for n, (name, level) in enumerate([("Chen Sample", "G"), ("Li Sample", "N"), ("Wang Sample", "V")], 1)
}
ORDERS: dict[str, Row] = {}
REFUNDS: list[Row] = []
numbers = iter(range(1, 10_000))
routes = web.RouteTableDef()


class Failure(Exception):
    """Raised with the system's code and message."""


def add_order(fields: Row) -> Row:
    order_id = f"SO-2024-{next(numbers):04}"
    ORDERS[order_id] = {
        "orderId": order_id,
        "orderStatus": "U",
        "payType": "A",
        "channel": "O",
        "totalAmount": sum(item["qty"] * item["price"] for item in fields["items"]),
        "refundedAmount": 0,
        "address": CUSTOMERS[fields["customerId"]]["address"],
        "createTime": int(time.time() * 1000),
    } | fields
    return ORDERS[order_id]


def ok(data: Any, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.json_response({"code": 0, "msg": "success", "data": data}, headers=headers)


def page(rows: list[Row], asked: Mapping[str, Any]) -> web.Response:
    number, size = int(asked.get("pageNo", 1)), int(asked.get("pageSize", 50))
    return ok(rows[::-1][(number - 1) * size : number * size], {"X-Total-Count": str(len(rows))})


def find(table: dict[str, Row], key: str, code: int, kind: str) -> Row:
    if key not in table:
        raise Failure(code, f"{kind} not found")
    return table[key]


def order_of(request: web.Request, statuses: str = "UPSFCR") -> Row:
    order_id = request.match_info.get("id") or request.query.get("orderId") or request.query["no"]
    order = find(ORDERS, order_id, 1001, "order")
    if order["orderStatus"] not in statuses:
        raise Failure(1002, f"illegal status {order['orderStatus']}")
    return order


@web.middleware
async def legacy_errors(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    try:
        if request.headers.get("X-Api-Key") != API_KEY:
            raise Failure(4010, "invalid api key")
        return await handler(request)
    except Failure as failure:
        return web.json_response({"code": failure.args[0], "msg": failure.args[1], "data": None})


@routes.get("/api/orders")
async def list_orders(request: web.Request) -> web.Response:
    return page(list(ORDERS.values()), request.query)


@routes.post("/api/orders")
async def create_order(request: web.Request) -> web.Response:
    fields = await request.json()
    find(CUSTOMERS, fields["customerId"], 2001, "customer")
    for item in fields["items"]:
        if find(PRODUCTS, item["sku"], 3001, "product")["stock"] < item["qty"]:
            raise Failure(1003, f"not enough stock for {item['sku']}")
    for item in fields["items"]:
        PRODUCTS[item["sku"]]["stock"] -= item["qty"]
    order = add_order(fields)
    return ok(order, {"Location": f"/api/orders/{order['orderId']}"})


@routes.post("/api/orders/search")
async def search_orders(request: web.Request) -> web.Response:
    query = await request.json()
    rows = [
        order
        for order in ORDERS.values()
        if all(order[key] == query[key] for key in ("customerId", "orderStatus") if key in query)
        and query.get("createdFrom", 0) <= order["createTime"] <= query.get("createdTo", sys.maxsize)
    ]
    return page(rows, query)


@routes.get("/api/orders/delete")
async def delete_order(request: web.Request) -> web.Response:
    del ORDERS[order_of(request, "C")["orderId"]]
    return ok(True)


@routes.get("/api/orders/{id}")
@routes.get("/api/orders/queryByNo")
async def get_order(request: web.Request) -> web.Response:
    return ok(order_of(request))


@routes.put("/api/orders/{id}")
async def update_order(request: web.Request) -> web.Response:
    order = order_of(request, "UP")
    order.update(await request.json())
    return ok(order)


@routes.post("/api/orders/{id}/cancel")
async def cancel_order(request: web.Request) -> web.Response:
    order = order_of(request, "U")
    order["orderStatus"] = "C"
    for item in order["items"]:
        PRODUCTS[item["sku"]]["stock"] += item["qty"]
    return ok(order)


@routes.post("/api/orders/{id}/ship")
async def ship_order(request: web.Request) -> web.Response:
    order = order_of(request, "P")
    order.update(orderStatus="S", trackingNo=(await request.post())["trackingNo"])
    return ok(order)


@routes.post("/api/orders/{id}/refund")
async def refund_order(request: web.Request) -> web.Response:
    order, amount = order_of(request, "PSF"), (await request.json())["amount"]
    if order["refundedAmount"] + amount > order["totalAmount"]:
        raise Failure(1004, "refund amount exceeds paid amount")
    order["refundedAmount"] += amount
    if order["refundedAmount"] == order["totalAmount"]:
        order["orderStatus"] = "R"
    refund = {"refundId": f"RF-{len(REFUNDS) + 1:04}", "orderId": order["orderId"], "amount": amount}
    REFUNDS.append(refund | {"state": 0, "applyTime": int(time.time())})
    return ok(REFUNDS[-1])


@routes.get("/api/customers/search")
async def search_customers(request: web.Request) -> web.Response:
    found = [each for each in CUSTOMERS.values() if request.query["keyword"].lower() in each["name"].lower()]
    return ok([{"customerId": each["customerId"], "name": each["name"]} for each in found])


@routes.get("/api/customers/{id}")
async def get_customer(request: web.Request) -> web.Response:
    return ok(find(CUSTOMERS, request.match_info["id"], 2001, "customer"))


@routes.get("/api/products")
async def list_products(request: web.Request) -> web.Response:
    return ok(list(PRODUCTS.values()))


@routes.get("/api/products/{sku}")
async def get_product(request: web.Request) -> web.Response:
    return ok(find(PRODUCTS, request.match_info["sku"], 3001, "product"))


@routes.get("/api/reports/sales")
async def sales_report(request: web.Request) -> web.Response:
    day = request.query["day"]
    sold = [
        order["totalAmount"] - order["refundedAmount"]
        for order in ORDERS.values()
        if order["orderStatus"] in "PSFR"
        and f"{datetime.fromtimestamp(order['createTime'] / 1000, UTC):%Y%m%d}" == day
    ]
    if not sold:
        return web.json_response({"code": 9999, "msg": STACK_TRACE, "data": None}, status=500)
    return ok({"day": day, "orderCount": len(sold), "salesAmount": sum(sold)})


if __name__ == "__main__":
    for n in range(137):
        add_order(
            {
                "customerId": list(CUSTOMERS)[n % 3],
                "orderStatus": "PUSFC"[n % 5],
                "payType": "AWB"[n % 3],
                "channel": "OOTD"[n % 4],
                "items": [{"sku": f"SKU-{1001 + n % 64}", "qty": 1, "price": 1250 + 150 * (n % 64)}],
                "createTime": 1_709_251_200_000 + n * 3_600_000,  # hourly from 1 March 2024
            }
        )
    app = web.Application(middlewares=[legacy_errors])
    app.add_routes(routes)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]) if sys.argv[1:] else 8081, print=None)
