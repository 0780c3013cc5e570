#!/usr/bin/env python3
"""The win table as an engine, for any program that speaks the Gomocup protocol.

narabe play --opponent examples/engine.py
narabe match examples/engine.py engine:3 --openings balanced
c-gomoku-cli -each tc=0/2 -engine cmd=examples/engine.py -engine cmd=pbrain-narabe -games 2
"""

from win_table import win_table

import narabe

if __name__ == "__main__":
    narabe.run_engine(win_table)
