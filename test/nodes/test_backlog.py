from std_msgs.msg import Int32


def speaker(team, node, topic):
    publisher = node.create_publisher(Int32, f"/{team.namespace}/{topic}", 10)
    team.until(publisher.get_subscription_count)
    team.idle(0.05)
    return lambda number: publisher.publish(Int32(data=number))


def test_a_stop_does_not_wait_behind_a_sensor_that_outruns_the_node(team, node):
    handled = []

    def on_reading(reading):
        handled.append(reading.data)
        read(reading.data + 1)  # the next is there before this one is done with

    node.watch_sensor(Int32, f"/{team.namespace}/sensor", on_reading)
    node.create_subscription(Int32, f"/{team.namespace}/stop", lambda _: handled.append("stop"), 1)
    read, stop = speaker(team, node, "sensor"), speaker(team, node, "stop")
    for number in range(100):
        read(number)
    stop(0)
    team.until(lambda: "stop" in handled and 101 in handled)
    assert handled.index("stop") <= 1
    assert [each for each in handled if each != "stop"][:3] == [99, 100, 101]


def test_a_fault_in_handling_a_reading_ends_the_node_with_that_fault(team, node):
    node.watch_sensor(Int32, f"/{team.namespace}/sensor", lambda reading: 1 / reading.data)
    speaker(team, node, "sensor")(0)
    team.until(lambda: node.failure)
    assert isinstance(node.failure, ZeroDivisionError)
