"""The calls of highspy that the duel makes, passed on to HiGHS's build for JavaScript.

PyPI has no highspy for Pyodide, so the build installs this file under that name. The methods keep
highspy's names and arguments.
"""

from types import SimpleNamespace
from typing import Any

# worker.js provides this module, once an import of it has failed.
import highs
from numpy.typing import NDArray
from pyodide.ffi import to_js


class Highs:
    def __init__(self) -> None:
        self._model = highs.createModel()

    def __del__(self) -> None:
        # JavaScript does not free the memory of a model.
        self._model.dispose()

    def setOptionValue(self, name: str, value: object) -> None:
        self._model.options.set(name, value)

    def addRows(
        self, count: int, lower: NDArray[Any], upper: NDArray[Any], entries: int, *_: NDArray[Any]
    ) -> None:
        if entries:
            raise NotImplementedError("only empty rows can be added in a browser")
        for row in range(count):
            no_entries = to_js({"indices": [], "values": []})
            self._model.addRow(float(lower[row]), float(upper[row]), no_entries)

    def addCol(
        self,
        cost: float,
        lower: float,
        upper: float,
        count: int,
        rows: NDArray[Any],
        values: NDArray[Any],
    ) -> None:
        entries = {"indices": rows[:count].tolist(), "values": values[:count].tolist()}
        self._model.addCol(cost, lower, upper, to_js(entries))

    def changeColBounds(self, column: int, lower: float, upper: float) -> None:
        self._model.changeColBounds(int(column), lower, upper)

    def changeRowsBounds(
        self, count: int, rows: NDArray[Any], lower: NDArray[Any], upper: NDArray[Any]
    ) -> None:
        for at in range(count):
            self._model.changeRowBounds(int(rows[at]), float(lower[at]), float(upper[at]))

    def run(self) -> None:
        self._model.run()

    def getObjectiveValue(self) -> float:
        return float(self._model.getObjectiveValue())

    def getSolution(self) -> SimpleNamespace:
        solution = self._model.getSolution()
        return SimpleNamespace(
            col_value=solution.colValue.to_py().tolist(),
            row_dual=solution.rowDual.to_py().tolist(),
        )
