"""Where the graph's traffic goes, and keeping two teams from sharing a namespace or port."""

import errno
import os
import random
import socket
import sys
from collections.abc import Iterable, Mapping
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
DATAGRAM_VARIABLE = "MFD_DATAGRAM_BYTES"
_OFFSET_VARIABLE = "MFD_PORT_OFFSET"
_PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")
_USUAL_PORTS = range(8765, 8865)
_claims: list[socket.socket] = []


def own_port() -> dict[str, str]:
    """Moves a process's data port, within its domain's range, by way of our Fast DDS profiles.

    A restarted node would get the port of the one that died. One time in ten, the others then go on
    writing to the dead one's shared memory, and it never hears them.
    """
    return {_OFFSET_VARIABLE: str(11 + 2 * random.randrange(100))}


def on_loopback(environment: Mapping[str, str], config: Path) -> dict[str, str]:
    profile = str(config / "fastdds-loopback.xml")
    return {name: value for name, value in environment.items() if name not in _OUTWARD_SETTINGS} | {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",  # any other range overrides the profile
        **dict.fromkeys(_PROFILE_VARIABLES, profile),
        **own_port(),
        "SKIP_DEFAULT_XML_FILE": "1",
    }


def for_poor_links(environment: Mapping[str, str], config: Path) -> dict[str, str]:
    """Our Fast DDS profile, unless the user has one."""
    if any(environment.get(name) for name in _PROFILE_VARIABLES):
        return dict(environment)
    profile = dict.fromkeys(_PROFILE_VARIABLES, str(config / "fastdds-open.xml"))
    return {**environment, **profile, **own_port(), DATAGRAM_VARIABLE: "1400"}


def claim(namespace: str, sides: Iterable[str]) -> None:
    """Held until this process ends. Two teams in one namespace would obey each other's orders."""
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not domain.isdecimal() or int(domain) > 232:
        raise InputError(f"ROS_DOMAIN_ID={domain}", "must be a whole number from 0 to 232")
    if not all(_hold(f"{side}/{int(domain)}/{namespace}") for side in sides):
        raise InputError(
            f"namespace:={namespace}", "a team is already running there; pick another namespace"
        )


def claim_port(host: str, wanted: str) -> int:
    """The wanted port, or with none given, the first free one."""
    if wanted and not (wanted.isdecimal() and 0 < int(wanted) < 65536):
        raise InputError(f"port:={wanted}", "must be a whole number from 1 to 65535")
    for port in [int(wanted)] if wanted else _USUAL_PORTS:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"host:={host}", f"cannot listen there: {error}") from error
        else:
            if _hold(f"port/{port}"):
                return port
    raise InputError(f"port:={port}", "that port is in use; pick another, or leave it out")


def _hold(name: str) -> bool:
    if sys.platform != "linux":
        return True
    holder = socket.socket(socket.AF_UNIX)
    try:
        holder.bind(f"\0dialogue_structure_ros/{name}"[:100])
    except OSError:
        holder.close()
        return False
    _claims.append(holder)
    return True
