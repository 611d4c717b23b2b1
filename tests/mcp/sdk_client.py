"""Uses every operation through the official MCP SDK: sdk_client.py RECKON MODE.

Run it in a repository made from fixtures-repos/python.
"""

import asyncio
import json
import re
import sys
from typing import Any

from mcp import Client, StdioServerParameters


async def main(reckon: str, mode: str) -> None:
    server = StdioServerParameters(command=reckon, args=["mcp"])
    updates: list[float] = []

    async def on_progress(progress: float, total: float | None, message: str | None) -> None:
        updates.append(progress)

    async with Client(server, mode=mode, read_timeout_seconds=120) as client:

        async def call(operation: str, **arguments: Any) -> Any:
            arguments["operation"] = operation
            result = await client.call_tool("reckon", arguments, progress_callback=on_progress)
            [content] = result.content
            reply = json.loads(content.text)
            assert result.is_error == ("error" in reply), reply
            return reply

        print("protocol:", client.protocol_version)
        print("tools:", [tool.name for tool in (await client.list_tools()).tools])
        print("index:", (await call("index"))["state"])
        print("progress:", bool(updates))
        print("mistake:", (await call("compress", lineBudget=5))["error"]["code"])

        log = await call("compress", artifactPath="build.log", exitCode=1, lineBudget=12)
        print("compress:", log["status"], log["exit"])
        retained = {"artifactId": log["artifactId"]}
        diagnosis = await call("compress", compressionAction="diagnose", **retained)
        print("diagnose:", diagnosis["failingTests"][0]["name"])
        lines = await call("compress", compressionAction="read", startLine=6, endLine=6, **retained)
        print("read:", lines["content"].strip())
        deleted = await call("compress", compressionAction="delete", **retained)
        print("delete:", deleted["deleted"] == [log["artifactId"]])
        print("owner:", (await call("owner", location="src/shop/pricing.py:10"))["location"]["owner"][1])

        rows = json.dumps([{"id": number, "name": f"row {number}"} for number in range(200)])
        folded = await call("compact", text=rows, byteBudget=256)
        print("compact:", folded["cut"], len(folded["content"].encode()) <= 256)
        [marker] = re.findall(r"<<ccr:.*?>>", folded["content"])
        print("retrieve:", (await call("retrieve", hash=marker))["content"] == rows)

        chat = [{"role": "user", "content": "question"}, {"role": "assistant", "content": "noise " * 80}]
        trim = {"text": json.dumps(chat), "directiveAction": "trim", "directive": "drop the noise"}
        plan = await call("directive", **trim)
        replies = {plan["prompts"][0]["id"]: "delete: 2"}
        applied = await call("directive", inputHash=plan["inputHash"], replies=replies, **trim)
        print("directive:", plan["status"], applied["status"])


asyncio.run(main(*sys.argv[1:]))
