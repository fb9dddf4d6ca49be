# Everything that the manager says to the commander. To reword some, put them in a file of your
# own and pass replies:=FILE. A reply may use only the {fields} that it has here.

# Orders
will_do: "I will {steps}."
will_do_next: "After that I will {steps}."
step_picture: send a picture
step_return: go back there
step_separator: ", then "
steps_repeated: "{steps}, {count} times"
standing_order: I will send a picture after each move.
standing_order_ended: I will send pictures only when you ask.
done: done
sent: sent
done_and_sent: done, sent
relayed: "{text}"
failed: "{text}"
failed_and_dropped: "{text}. I have dropped the rest."
stopping: Stopping.
cancelled: Cancelled.
cancelled_waiting: "I will not {steps}."
nothing_to_cancel: There is nothing to cancel.
will_not: All right, I won't.
acknowledged: OK.
passed_on: I have passed that on.

# Asking back
ask_distance: How far should I go?
ask_unit: "{amount} feet or {amount} meters?"
ask_move_direction: Forward or back?
ask_angle: How many degrees should I turn?
ask_side: Left or right?
ask_turn: Which way should I turn, and how far?
ask_which: "Which one: {options}?"
ask_interval: How often should I send a picture? Give a distance or an angle.
confirm: "Should I {steps}?"
confirm_unknown: "I didn't understand \"{words}\". Should I {steps}?"
confirm_heard: "I may have misheard. Should I {steps}?"
say_again: I didn't catch that. Please say it again.
confirm_overheard: "Was that meant for me? Should I {steps}?"
confirm_large: "That is a lot. Should I really {steps}?"
confirm_from_here: "Should I {steps}, from where I am now?"
question_lapsed: I heard no answer, so I have dropped that order.

# Refusing
empty: I'm listening.
too_long: "That is too long for me. Please keep to {limit} characters."
not_understood: I didn't understand that. You can tell me to move, turn, go to something, send a picture or stop.
not_an_order: I act only on plain orders, such as "move forward 3 feet".
series_needs_a_move: Give me the move too, as in "go 10 feet, taking a picture every 2 feet".
no_history: I have no earlier order to go by.
too_much: That is more than I can do in one order.
too_many_orders: I have too many orders waiting. Say stop to clear them.
not_seen: "I haven't found anything like \"{description}\"."
not_yet: Tell me that once I have stopped, so that I can see what you mean.
already_there: "I'm already in the {room}."

# Answers
ready: I'm ready.
abilities: I can move or turn by an amount, face a compass point, go to a room or to something that I have seen, send pictures, and stop.
speed: I keep to one speed, but you can stop me at any time.
idle: I'm waiting for an order.
working: "I have yet to {steps}."
no_position: I have no reading of my position.
place: "I'm {distance} from where I started, facing {heading}."
place_in_room: "I'm in the {room}, facing {heading}."
heading: "I'm facing {heading}."
heading_between: "{degrees} degrees {side} of {point}"
view: "I see {things}."
view_nothing: I see nothing that I recognise.
view_doorways: "{view} From here there is {doorways}."
found: "I have found {things}."
clear_ahead: "The way ahead is clear for {distance}."
clear_beyond_range: The way ahead is clear as far as I can sense.
cannot_recognise: I can't tell from here.
thing: "the {name}"
doorway: "the doorway to the {room}"
located: "{thing} ({distance} {where})"
ahead: ahead
ahead_left: ahead on my left
ahead_right: ahead on my right
left: to my left
right: to my right
behind: behind me
list_and: " and "
list_or: " or "

seems: "It looks like {place}."
place_home: a home
place_school/workspace: a school or a workplace
place_restaurant: a restaurant
place_other_facilities: a public building
place_indoor: the inside of a building
place_outdoor: the outdoors
place_car: the inside of a car

# For the estimated relations that formal_with and casual_with name
will_do_formal: "Understood. I will {steps}."
will_do_casual: "Sure, I'll {steps}."
will_do_next_formal: "Understood. After that I will {steps}."
will_do_next_casual: "Sure, next I'll {steps}."
done_formal: That is done.
done_casual: All done.
acknowledged_formal: Understood.
acknowledged_casual: Got it.
ask_distance_formal: How far would you like me to go?
ask_distance_casual: How far?
ask_angle_formal: By how many degrees would you like me to turn?
ask_angle_casual: How many degrees?
confirm_formal: "Would you like me to {steps}?"
confirm_casual: "Want me to {steps}?"

# Trouble
navigator_silent: I have heard nothing from the navigator yet.
navigator_gave_up: The navigator has not reported, so I have dropped that order.
navigator_lost: I lost contact with the navigator, so I have dropped your orders.
navigator_away: I lost contact with the navigator.
navigator_back: I have contact with the navigator.
navigator_absent: I have no contact with the navigator, so I can't do that now.
floors_lost: The dialogue was cut off, so I have dropped your orders.
manager_lost: The dialogue manager stopped, so any order under way is dropped.
manager_absent: "The system was not ready, so I did not act on \"{text}\"."
