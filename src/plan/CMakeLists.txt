target_sources(toyshift_objects PRIVATE
  found.c
  planners.c
  traffic.c
  paths/sums.c
  paths/paths.c
  paths/planner.c
)
add_subdirectory(rounds)
add_subdirectory(tweezers)
