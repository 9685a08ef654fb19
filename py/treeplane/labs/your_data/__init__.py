"""A tree on the learner's own table. What the page calls is in page.py.

settings -> Table (source) -> Problem (columns, problem) -> View (view, with plane, row and scores)
"""
