# The site map of building.sdf. Positions are [east, north], in metres from the robot's start.
rooms:
  - {name: lobby, corners: [[-3, -3], [3, 3]], also_called: [foyer, entrance hall]}
  - {name: main hall, corners: [[3, -1], [17, 1]]}
  - {name: south hall, corners: [[9, -6], [11, -1]], also_called: [side hall]}
  - {name: office, corners: [[3, 1], [8, 6]]}
  - {name: kitchen, corners: [[8, 1], [13, 6]]}
  - {name: storeroom, corners: [[13, 1], [17, 6]], also_called: [store room, storage room]}
  - {name: conference room, corners: [[3, -6], [9, -1]], also_called: [meeting room]}
  - {name: workshop, corners: [[11, -6], [17, -1]]}
  - {name: dormitory, corners: [[6, -11], [14, -6]], also_called: [bedroom, dorm]}

doorways:
  - {between: [lobby, main hall], at: [3, 0]}
  - {between: [office, main hall], at: [5.5, 1]}
  - {between: [kitchen, main hall], at: [10.5, 1]}
  - {between: [storeroom, main hall], at: [15, 1]}
  - {between: [conference room, main hall], at: [6.5, -1]}
  - {between: [south hall, main hall], at: [10, -1], width: 1.9}
  - {between: [workshop, main hall], at: [13.5, -1]}
  - {between: [dormitory, south hall], at: [10, -6]}

objects:
  - {name: orange cone, at: [2.4, 1.7], radius: 0.2, also_called: [traffic cone]}
  - {name: yellow cone, at: [16.3, -0.4], radius: 0.2, also_called: [traffic cone]}
  - {name: green plant, at: [-2.4, 2.4], also_called: [potted plant, tree]}
  - {name: blue sofa, at: [0, 2.64], radius: 0.5, also_called: [couch]}
  - {name: red fire extinguisher, at: [2.65, -1.5], radius: 0.15}
  - {name: rubble in the lobby, kind: rubble, at: [-2.2, -2.3], radius: 0.6, also_called: [debris, pile]}
  - {name: rubble in the main hall, kind: rubble, at: [8.3, 0.62], radius: 0.6, also_called: [debris, pile]}
  - {name: rubble in the storeroom, kind: rubble, at: [13.7, 3], radius: 0.6, also_called: [debris, pile]}
  - {name: rubble in the workshop, kind: rubble, at: [14.9, -4], radius: 0.6, also_called: [debris, pile]}
  - {name: wooden desk, at: [5.2, 5.3], radius: 0.7, also_called: [table]}
  - {name: black monitor, at: [5.2, 5.4], radius: 0.7, also_called: [computer, screen]}
  - {name: red chair, at: [4.4, 4.2]}
  - {name: grey filing cabinet, at: [7.55, 4.8], radius: 0.4, also_called: [file cabinet]}
  - {name: white fridge, at: [8.55, 5.5], radius: 0.5, also_called: [refrigerator]}
  - {name: green counter, at: [10.6, 5.6], radius: 0.5, also_called: [cupboard]}
  - {name: wooden crate, at: [13.8, 5.2], radius: 0.55, also_called: [box]}
  - {name: blue barrel, at: [16.3, 5.2], also_called: [drum]}
  - {name: red barrel, at: [16.3, 3.2], also_called: [drum]}
  - {name: wooden table, at: [5.6, -4.2], radius: 1.2, also_called: [conference table]}
  - {name: blue chair, at: [3.8, -4.2]}
  - {name: green chair, at: [7.7, -4.8]}
  - {name: grey workbench, at: [12.6, -5.4], radius: 0.8, also_called: [bench, table]}
  - {name: red toolbox, at: [11.6, -3], also_called: [tool box]}
  - {name: yellow ladder, at: [16.5, -2.2]}
  - {name: green bed, at: [7, -9.8], radius: 1.0}
  - {name: blue bed, at: [13, -9.8], radius: 1.0}
  - {name: purple suitcase, at: [13.3, -6.9], also_called: [luggage, bag]}
  - {name: casualty in red, kind: casualty, at: [12.1, 3.7], radius: 0.9, also_called: [person, victim, survivor, body]}
  - {name: casualty in yellow, kind: casualty, at: [15.8, -5.2], radius: 0.9, also_called: [person, victim, survivor, body]}
  - {name: casualty in orange, kind: casualty, at: [7.4, -7.2], radius: 0.9, also_called: [person, victim, survivor, body]}
