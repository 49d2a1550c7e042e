"""CaDiCaL, run in slices so that the timeout and Ctrl-C are seen."""

from concurrent.futures import ThreadPoolExecutor

from pysat.solvers import Cadical195

from cluegrid.model.deadline import check_deadline

CLAUSES_PER_SLICE = 50_000
WORK_PER_SLICE = 100_000_000  # conflicts times clauses: a tenth of a second or so


class Sat:
    def __init__(self, clauses: list[list[int]], deadline: float) -> None:
        self.solver = Cadical195()
        self.deadline = deadline
        self.slice = max(20, min(2_000, WORK_PER_SLICE // len(clauses)))
        for start in range(0, len(clauses), CLAUSES_PER_SLICE):
            check_deadline(deadline)
            self.solver.append_formula(clauses[start : start + CLAUSES_PER_SLICE])

    def add(self, clause: list[int]) -> None:
        self.solver.add_clause(clause)

    def find(self, assumptions: list[int]) -> list[int] | None:
        # On the main thread PySAT would catch Ctrl-C by jumping out of CaDiCaL, and corrupt it.
        with ThreadPoolExecutor(1) as worker:
            while True:
                check_deadline(self.deadline)
                self.solver.conf_budget(self.slice)
                satisfiable = worker.submit(self.solver.solve_limited, assumptions).result()
                if satisfiable is not None:
                    return list(self.solver.get_model()) if satisfiable else None

    def conflicts(self) -> int:
        return int(self.solver.accum_stats()["conflicts"])
