brush:
  title: Toothbrushes
  source: Choice magazine, 1998, as tabled by Selvanathan, 4th edition, p. 679
  file: data/toothbrush.csv
  x: {column: price, label: Price, unit: $}
  y: {column: functionality, label: Functionality, unit: points}

ads:
  title: Eight weeks of advertising
  fictional: true
  file: data/eight_pairs.csv
  x: {column: x, label: Advertising, unit: $ thousand}
  y: {column: y, label: Sales, unit: "× $10,000"}

tiny:
  title: Three pairs
  fictional: true
  file: data/three_pairs.csv
  x: x
  y: y

challenger:
  title: Shuttle flights before Challenger's last
  source: O-ring failures by launch temperature, as tabled in an Addison-Wesley textbook project
  file: data/challenger_as_printed.csv
  x: {column: temp_c, label: Launch temperature, unit: °C}
  y: {column: failures, label: O-ring failures}
