target_sources(toyshift_objects PRIVATE
  board.c
  generate.c
  kind.c
  lab.c
  lanes.c
  plan.c
  region.c
)
