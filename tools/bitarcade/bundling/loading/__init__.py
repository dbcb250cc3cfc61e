"""The one plan for the order in which a V1 loads a plain, MakeCode or menu build.

    plan      what main.py imports by name, for a program alone or a menu
    menu      the launcher's list of games
    order     large modules first, while the heap is in one piece
    early     deep modules, and `music` and `radio`, ahead of their turn
    late      a game's imports, put off until its own parse tree is freed
    makecode  a translated program beside a tiny main.py, and `merging` for its run-time

The order in which our own modules load never matters to them, so any of them may be moved.
"""
