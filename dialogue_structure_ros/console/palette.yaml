# The wizard's palette. Copy it, edit it, and pass palette:=FILE.
# An entry has a line for the commander, the navigator or both, and may have a key.
# {landmark} and {room} offer the site map's names. Any other {slot} offers what is listed here.
slots:
  side: [left, right]
  compass: [North, Northeast, East, Southeast, South, Southwest, West, Northwest]

groups:
  Reports:
    - {commander: done, key: 1}
    - {commander: sent, key: 2}
    - {commander: "done, sent", key: 3}
    - {commander: "processing. . .", key: 4}
    - {commander: ok, key: 5}
    - {commander: "yes", key: 6}
    - {commander: "no", key: 7}
  Orders:
    - {navigator: "move forward {distance} feet", commander: "moving. . .", key: f}
    - {navigator: "move back {distance} feet", commander: "moving. . .", key: b}
    - {navigator: "turn {side} {angle} degrees", commander: "turning. . .", key: t}
    - {navigator: send image, key: s}
    - {navigator: "then. . .", key: h}
    - {navigator: "turn to face {compass}", commander: "turning. . ."}
    - {navigator: turn 180, commander: "turning. . ."}
    - {navigator: "move forward {distance} meters", commander: "moving. . ."}
    - {navigator: move forward as far as possible, commander: "moving. . ."}
    - {navigator: "move to {landmark}", commander: "moving. . .", key: m}
    - {navigator: "move into {room}", commander: "moving. . .", key: i}
    - {navigator: "turn to face {landmark}", commander: "turning. . ."}
  Questions:
    - {commander: "How far should I go?", key: 8}
    - {commander: "How many degrees should I turn?", key: 9}
    - {commander: "Left or right?"}
    - {commander: "I see more than one {thing}. Which do you mean?"}
    - {commander: "Could you say that again?", key: 0}
    - {commander: "Would you like a picture?"}
  Answers:
    - {commander: "I'm ready."}
    - {commander: "I'm in the {room}."}
    - {commander: "I'm facing {compass}."}
    - {commander: "I see the {landmark}."}
    - {commander: "I can't tell from here."}
    - {commander: "Something is in my way."}
    - {commander: "I can't do that. I can move, turn and send pictures."}
