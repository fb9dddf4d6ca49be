"""The graph of nodes. `ros2 launch` imports this, so it needs only PyYAML."""
