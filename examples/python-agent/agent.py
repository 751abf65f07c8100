"""An agent in Python that finds the commonest words of a text. Run it as: python agent.py HOST:PORT"""

import os
import re
import sys
from collections import Counter

from weir_attach import Firing, serve

USD_PER_CALL = 0.0001

KEYWORDS = {
    "name": "keywords",
    "description": "Finds the words that a text uses most",
    "inputs": {"text": {"type": "string"}, "limit": {"type": "integer", "minimum": 1, "default": 3}},
    "outputs": {"report": {"type": "string"}, "keywords": {"type": "array", "items": {"type": "string"}}},
    "properties": {"secondsPerLine": 0},
    "maxCostUsd": USD_PER_CALL,
    "retries": 2,
}


def keywords(inputs: dict, firing: Firing) -> dict:
    def count() -> list:
        print("Counting", flush=True)
        firing.charge(cost_usd=USD_PER_CALL)
        return Counter(re.findall(r"\w+", inputs["text"].lower())).most_common(inputs["limit"])

    # A retry, in this process or another, gets the recorded counts and is not charged again.
    counts = firing.step("count", count)
    try:
        for word, times in counts:
            firing.emit("report", f"{word}: {times}\n")
            firing.sleep(firing.properties.get("secondsPerLine", 0))
    finally:
        print("Cancelled" if firing.cancelled.is_set() else "Reported", flush=True)
    return {"keywords": [word for word, _ in counts]}


if __name__ == "__main__":
    serve(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051", [(KEYWORDS, keywords)], os.environ.get("WEIR_TOKEN"))
