target_sources(toyshift_objects PRIVATE
  assignment.c
  best.c
  bounds.c
  dispatch.c
  engine.c
  greedy.c
  hurry.c
  planner.c
  relaxation.c
  schedule.c
  search.c
  static_flow.c
  straighten.c
  trial.c
  trips.c
)
include(${CMAKE_CURRENT_LIST_DIR}/network.cmake)
