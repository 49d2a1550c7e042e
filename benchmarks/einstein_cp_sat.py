"""The Einstein riddle as a CP-SAT user would script it: the peer of the whole `cluegrid solve`."""

from ortools.sat.python import cp_model

CATEGORIES = [
    "Brit Swede Dane Norwegian German",
    "red green white yellow blue",
    "tea coffee milk beer water",
    "dog bird cat horse fish",
    "PallMall Dunhill Blends BlueMaster Prince",
]
SAME = "Brit=red Swede=dog Dane=tea green=coffee PallMall=bird yellow=Dunhill BlueMaster=beer German=Prince"
BESIDE = "Blends=cat horse=Dunhill Norwegian=blue Blends=water"

model = cp_model.CpModel()
house = {value: model.new_int_var(1, 5, value) for value in " ".join(CATEGORIES).split()}
for category in CATEGORIES:
    model.add_all_different(house[value] for value in category.split())
for a, b in (pair.split("=") for pair in SAME.split()):
    model.add(house[a] == house[b])
for a, b in (pair.split("=") for pair in BESIDE.split()):
    model.add_abs_equality(1, house[a] - house[b])
model.add(house["green"] + 1 == house["white"])
model.add(house["milk"] == 3)
model.add(house["Norwegian"] == 1)


class Show(cp_model.CpSolverSolutionCallback):
    def on_solution_callback(self) -> None:
        print({value: self.value(variable) for value, variable in house.items()})


solver = cp_model.CpSolver()
solver.parameters.enumerate_all_solutions = True
solver.solve(model, Show())
