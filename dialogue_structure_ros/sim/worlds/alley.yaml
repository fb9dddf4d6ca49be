# The site map of alley.sdf. Positions are [east, north], in metres from the robot's start.
rooms:
  - {name: street, corners: [[-5, -6], [2, 7]], also_called: [road]}
  - {name: alley, corners: [[2, -2], [19, 2]], also_called: [alleyway, lane]}
  - {name: yard, corners: [[10, 2], [17, 8]], also_called: [garden, courtyard, backyard]}

doorways:
  - {between: [street, alley], at: [2, 0], width: 3.9}
  - {between: [yard, alley], at: [12.5, 2], width: 1.4, also_called: [gate]}

objects:
  - {name: red car, at: [-3.6, -3], radius: 1.0, also_called: [vehicle]}
  - {name: lamp post, at: [1.5, 3], radius: 0.15, also_called: [street light]}
  - {name: orange cone, at: [1.4, -2.6], radius: 0.2, also_called: [traffic cone]}
  - {name: green dumpster, at: [5, 1.35], radius: 1.0, also_called: [bin, skip]}
  - {name: rubble in the alley, kind: rubble, at: [8.3, -1.3], radius: 0.9, also_called: [debris, pile]}
  - {name: wooden crate, at: [11.5, -1.4], radius: 0.55, also_called: [box]}
  - {name: fallen beam, at: [14.6, 0.9], radius: 1.1, also_called: [timber, debris]}
  - {name: blue barrel, at: [18.3, 1.3], also_called: [drum]}
  - {name: rubble in the yard, kind: rubble, at: [11.2, 5.6], radius: 0.6, also_called: [debris, pile]}
  - {name: tree, at: [15.8, 6.8], radius: 0.25}
  - {name: casualty in yellow, kind: casualty, at: [17.2, -1.2], radius: 0.9, also_called: [person, victim, survivor, body]}
  - {name: casualty in blue, kind: casualty, at: [13, 7], radius: 0.9, also_called: [person, victim, survivor, body]}
