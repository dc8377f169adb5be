"""product.list: List products

This file is yours: it is never overwritten. As it stands it forwards the call.
Convert arguments before that, reshape the result after it, or raise ToolError.
To sign a request or read the raw reply, take the three steps one by one:

    request = await call.request(call.arguments)
    reply = await call.send(request)
    return call.result(reply)
"""

from codegen.gateway.adapter import Call

from .arguments.product_list import Arguments


async def run(call: Call[Arguments]) -> object:
    return await call.forward(call.arguments)
