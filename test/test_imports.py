import ast
import subprocess
import sys
from pathlib import Path

import dialogue_structure_ros

PACKAGE = Path(dialogue_structure_ros.__file__).parent
LAYERS = """
    dialogue world structure manager speech navigator sim recording situation
    console graph nodes bench cli
""".split()


def imports():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (
                    (path.relative_to(PACKAGE), name.name.split(".")) for name in node.names
                )
            elif isinstance(node, ast.ImportFrom):
                yield path.relative_to(PACKAGE), node.module.split(".")


def test_imports_point_only_to_earlier_layers():
    def rank(name):
        return LAYERS.index(name) if name in LAYERS else -1

    ours = [
        (path, module) for path, module in imports() if module[0] == PACKAGE.name and module[1:]
    ]
    assert [(p, m) for p, m in ours if rank(m[1]) > rank(p.parts[0])] == []


def test_only_nodes_import_ros():
    users = {
        p.parts[0]
        for p, m in imports()
        if m[0] == "rclpy" or m[0].endswith("_msgs") or m[1:] == ["msg"]
    }
    assert users == {"nodes"}


def test_only_training_imports_torch():
    assert {
        path.parent.name for path, module in imports() if module[0] in ("torch", "transformers")
    } == {"training"}


def test_the_launch_file_needs_only_the_standard_library_and_pyyaml():
    code = "import sys, dialogue_structure_ros.graph.description; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "yaml" in loaded.split()
    assert not {"numpy", "onnxruntime", "pydantic", "rosbags"} & set(loaded.split())


def test_what_drives_the_robot_imports_nothing_on_the_way():
    """On a slow machine, such a pause is taken for a sensor that has stopped."""
    late = [
        (path.name, inner.lineno)
        for layer in ("world", "navigator")
        for path in (PACKAGE / layer).rglob("*.py")
        for outer in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(outer, ast.FunctionDef)
        for inner in ast.walk(outer)
        if isinstance(inner, (ast.Import, ast.ImportFrom))
    ]
    assert late == []
