target_sources(toyshift_objects PRIVATE
  boards.c
  cells.c
  compose.c
  heading.c
  legend.c
  movingai.c
  numbers.c
  parser.c
  prose.c
  rows.c
)
