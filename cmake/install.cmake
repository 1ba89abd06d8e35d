# What `cmake --install` and `cpack` give.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/toyshift)

set_target_properties(toyshift_shared PROPERTIES EXPORT_NAME toyshift)
set_target_properties(toyshift_static PROPERTIES EXPORT_NAME static)
install(TARGETS toyshift_shared toyshift_static EXPORT toyshift)
install(TARGETS toyshift_command)
install(EXPORT toyshift NAMESPACE toyshift:: FILE toyshift-config.cmake DESTINATION ${package_dir})
install(FILES include/toyshift.h TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/toyshift RENAME copyright)

write_basic_package_version_file(toyshift-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/toyshift-config-version.cmake DESTINATION ${package_dir})

# The pkg-config file finds everything from its own place, so that the tree can be moved.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/toyshift.pc.in toyshift.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/toyshift.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

include(${CMAKE_CURRENT_LIST_DIR}/manual.cmake)
toyshift_write_manual(toyshift.1)
install(FILES ${PROJECT_BINARY_DIR}/toyshift.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The command writes its own completions, so a cross build has none.
function(toyshift_install_completions shell name folder)
  add_custom_command(TARGET toyshift_command POST_BUILD
    COMMAND toyshift_command --completions ${shell} -o completions.${shell}
    BYPRODUCTS completions.${shell} VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/completions.${shell}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  toyshift_install_completions(bash toyshift bash-completion/completions)
  toyshift_install_completions(zsh _toyshift zsh/site-functions)
  toyshift_install_completions(fish toyshift.fish fish/vendor_completions.d)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The toyshift project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME toyshift-${PROJECT_VERSION}-source)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|dist|\\\\.git)(/|$)"
                                "/(__pycache__|\\\\.[a-z]+_cache)/")
  include(CPack)
endif()
