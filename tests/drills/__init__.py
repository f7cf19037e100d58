"""Each module here holds `ANSWERS` for one family. For each topic, that is a function which works
out a problem's answers from its `given` numbers, without the course's code, and asserts no tie.
"""
