"""Starts the graph that `mfd up` starts. `ros2 launch ... --show-args` lists the arguments."""

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from dialogue_structure_ros.errors import BAD_INPUT_STATUS
from dialogue_structure_ros.graph.arguments import ARGUMENTS
from dialogue_structure_ros.graph.description import (
    MAX_RESTARTS,
    PACKAGE,
    RESTART_DELAY,
    claimed,
    describe,
)
from launch import LaunchContext, LaunchDescription


def _shut_down_on_bad_input(event: ProcessExited, context: LaunchContext) -> Shutdown | None:
    if event.returncode == BAD_INPUT_STATUS and not context.is_shutdown:
        return Shutdown(reason="a node refused its input")
    return None


def _nodes(context: LaunchContext) -> list[Node]:
    given = {name: context.launch_configurations[name] for name in ARGUMENTS}
    graph = claimed(describe(given, print_dialogue=True))
    return [
        Node(
            package=PACKAGE,
            executable="node",
            arguments=[name],
            name=name,
            exec_name=name,
            namespace=graph.namespace,
            parameters=[
                {
                    key: ParameterValue(value, value_type=type(value))
                    for key, value in parameters.items()
                }
            ],
            remappings=list(graph.remappings.items()),
            env=graph.environment_of(name),
            output="screen",
            respawn=graph.restarts(name),
            respawn_delay=RESTART_DELAY,
            respawn_max_retries=MAX_RESTARTS,
            on_exit=_shut_down_on_bad_input,
        )
        for name, parameters in graph.nodes.items()
    ]


def generate_launch_description() -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(
            name, default_value=argument.default, description=argument.description
        )
        for name, argument in ARGUMENTS.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=_nodes)])
