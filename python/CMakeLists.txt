find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

if(SKBUILD_SABI_COMPONENT)
  set(stable_abi USE_SABI 3.11)
  # Python 3.15 adds the platform to this tag, and 3.11 would not find a module of that name.
  string(REGEX REPLACE "-.*" "" Python_SOSABI "${Python_SOSABI}")
endif()
python_add_library(_core MODULE ${stable_abi} WITH_SOABI core.c call.c engine.c plans.c verify.c puzzles.c
  ../cli/foreign.c)
target_link_libraries(_core PRIVATE toyshift_static)

install(TARGETS _core DESTINATION toyshift)
install(TARGETS toyshift_command DESTINATION ${SKBUILD_SCRIPTS_DIR})
