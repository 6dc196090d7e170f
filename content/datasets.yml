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
  y: {column: y, label: Sales, unit: "$10,000s"}

tiny:
  title: Three pairs
  fictional: true
  file: data/three_pairs.csv
  x: x
  y: y
