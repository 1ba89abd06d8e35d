target_sources(toyshift_objects PRIVATE
  plan.c
  reader.c
  solver.c
  transport.c
  verify.c
  write.c
)
