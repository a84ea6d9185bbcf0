"""One module or folder for each question. All computing ends here.

`strategy/` and `options.py` serve every question: they read its strategy and its rules.
"""
