"""The one plan for the order in which a V1 loads a plain, MakeCode or menu build.

docs/internals/loading.md has the reasons. Start reading at `plan`.
The order in which our own modules load never matters to them, so any of them may be moved.
"""
