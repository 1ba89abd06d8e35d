find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

if(SKBUILD_SABI_COMPONENT)
  set(stable_abi USE_SABI 3.11)
  # Python 3.15 adds the platform to this tag, and 3.11 would not find a module of that name.
  string(REGEX REPLACE "-.*" "" Python_SOSABI "${Python_SOSABI}")
endif()
python_add_library(_core MODULE ${stable_abi} WITH_SOABI
  call.c claims.c core.c engine.c plans.c puzzles.c transport.c verify.c write.c
  ../cli/files.c ../cli/foreign.c ../cli/save.c)
set_source_files_properties(../cli/files.c ../cli/save.c PROPERTIES
                            COMPILE_DEFINITIONS "_GNU_SOURCE;_FILE_OFFSET_BITS=64")
target_link_libraries(_core PRIVATE toyshift_static)

# `python -m toyshift` runs the copy beside the module, wherever the installer puts scripts.
install(TARGETS _core toyshift_command DESTINATION toyshift)
install(TARGETS toyshift_command DESTINATION ${SKBUILD_SCRIPTS_DIR})
