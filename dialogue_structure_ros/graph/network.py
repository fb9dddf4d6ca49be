"""Keep the graph's traffic on this machine, and keep two teams from sharing a namespace."""

import os
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

from dialogue_structure_ros.errors import InputError

# Each of these could bring another machine into the graph.
_OUTWARD_SETTINGS = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "ROS_SUPER_CLIENT",
    "ROS_LOCALHOST_ONLY",
    "FASTDDS_BUILTIN_TRANSPORTS",
    "FASTDDS_ENVIRONMENT_FILE",
    "RMW_FASTRTPS_USE_QOS_FROM_XML",
)
_claims: list[socket.socket] = []


def on_loopback(environment: Mapping[str, str], config: Path) -> dict[str, str]:
    profile = str(config / "fastdds-loopback.xml")
    return {name: value for name, value in environment.items() if name not in _OUTWARD_SETTINGS} | {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",  # any other range overrides the profile
        "FASTRTPS_DEFAULT_PROFILES_FILE": profile,
        "FASTDDS_DEFAULT_PROFILES_FILE": profile,
        "SKIP_DEFAULT_XML_FILE": "1",
    }


def claim(namespace: str) -> None:
    """Held until this process ends. Two teams in one namespace would obey each other's orders."""
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not domain.isdecimal() or int(domain) > 232:
        raise InputError(f"ROS_DOMAIN_ID={domain}", "must be a whole number from 0 to 232")
    if sys.platform != "linux":
        return
    holder = socket.socket(socket.AF_UNIX)
    try:
        holder.bind(f"\0dialogue_structure_ros/{int(domain)}/{namespace}"[:100])
    except OSError as error:
        holder.close()
        raise InputError(
            f"namespace:={namespace}", "a team is already running there; pick another namespace"
        ) from error
    _claims.append(holder)
