from bitarcade.bundling import BoardFile, Bundle
from bitarcade.checking.findings import Verdict
from bitarcade.checking.reading.reader import read


def reading_of(source, model="v1", **others):
    files = (
        BoardFile(f"{name}.py", b"", f"{name}.py", text, own=True)
        for name, text in {"main": source, **others}.items()
    )
    return verdict_by_reading(Bundle("test", tuple(files)), model)


def verdict_by_reading(bundle, model="v1"):
    verdict = Verdict(bundle.name, model)
    verdict.add(*read(bundle.program, model))
    return verdict


def places(problems):
    return [(problem.line, problem.code) for problem in problems]
