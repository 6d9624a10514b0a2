"""docs/architecture.md, held to the code."""

import re
import tomllib
from pathlib import Path

from django.apps import apps

from agents.graphs.runner import GRAPHS

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def names_in(text):
    return set(re.findall("`([^`]+)`", text))


def rows(heading):
    """Each row of that section's table, as the names in its first cell and in its second."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line.split("|") for line in section.splitlines() if line.startswith("| `")]
    return [(names_in(row[1]), names_in(row[2])) for row in cells]


def test_it_names_every_package():
    markers = [*ROOT.glob("*/__init__.py"), *ROOT.glob("*/*/__init__.py")]
    packages = {f"{marker.parent.relative_to(ROOT).as_posix()}/" for marker in markers}
    product = {name for name in packages if not re.search("^tests/|^benchmarks/|migrations", name)}
    assert "agents/rules/" in product
    assert product - names_in(PAGE) == set()


def test_every_path_that_it_names_exists():
    paths = {name for name in names_in(PAGE) if "/" in name}
    paths |= {f"docs/{page}" for page in re.findall(r"\]\(([\w-]+\.md)", PAGE)}
    assert {"agents/rules/decide.py", "docs/receipts.md"} <= paths
    assert {path for path in paths if not (ROOT / path).exists()} == set()


def test_its_layers_are_those_that_import_linter_checks():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    outer, inner, *_ = project["tool"]["importlinter"]["contracts"]
    layers = [{f"agents/{name}/" for name in layer.split(" | ")} for layer in inner["layers"]]
    layers += [{f"{name}/"} for name in outer["layers"][1:]]
    assert [packages for packages, _ in rows("Packages")] == layers


def test_its_tables_exist():
    named = set().union(*(tables for tables, _ in rows("Main tables")))
    assert "Workout" in named
    assert named - {model.__name__ for model in apps.get_models()} == set()


def test_it_lists_each_graph_with_its_nodes():
    listed = {graph: nodes for graphs, nodes in rows("Graphs") for graph in graphs}
    assert listed == {name: set(build().nodes) for name, build in GRAPHS.items()}
