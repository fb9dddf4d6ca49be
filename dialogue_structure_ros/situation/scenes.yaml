# What the image-text model is asked. Each line becomes "a photo of ...".
place:
  Home: a living room, a bedroom, a kitchen in a house, a bathroom, a dining room at home
  School/Workspace: an office, a classroom, a meeting room, a laboratory, a workshop
  Restaurant: a restaurant, a cafe, a bar
  Other_facilities: the inside of a shop, a supermarket aisle, a hospital ward, a gym, a station hall, a library, the inside of a factory
  Indoor: a corridor, an empty room, a staircase, a lobby
  Outdoor: a street, a forest, a field, a mountain, a coast, a highway, a park, a house from outside, a city's buildings, an industrial site, an alley
  Car: the inside of a car
activity:
  Meals: people eating a meal
  Work: people working at desks, people in a business meeting
  Studying: a person studying with books
  Housework: a person cooking, a person cleaning a house
  Rest: a person resting on a sofa, a person sleeping
  Leisure activities: people playing a game, people doing sport
  Social life: people chatting together
  Transportation: people riding in a vehicle
  Personal care: a person washing or grooming
  unknown: a room with nobody in it, a landscape with nobody in it, a building, a street
