"""Gives numpy the names, such as numpy.int, that it still has on Botzone, and then starts the bot."""
import importlib
import os
import runpy
import sys

for kind in (bool, int, float, complex, object, str):
    vars(importlib.import_module("numpy")).setdefault(kind.__name__, kind)
entry = os.path.join(os.path.dirname(__file__), "{entry}")
sys.path.insert(0, os.path.dirname(entry))
runpy.run_path(entry, run_name="__main__")
