"""A worker that gives back each order, and prints and loads a library meanwhile."""

import sys
from importlib import import_module

from studio.foundation.link import Dismissed, Link

link = Link()
try:
    while True:
        order = link.order()
        import_module("numpy")
        print("a library's chatter", flush=True)
        link.report(order=order)
except Dismissed:
    sys.exit("dismissed")
