target_sources(toyshift_objects PRIVATE
  aim.c
  bills.c
  claims.c
  finding.c
  heights.c
  moves.c
  proof.c
  replay.c
  tones.c
  transport.c
  truth.c
  verdict.c
)
