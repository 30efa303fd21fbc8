include(CMakePackageConfigHelpers)

install(TARGETS bullpen bullpen-check COMPONENT programs)
if(BULLPEN_MPI)
  install(TARGETS bullpen-mpi COMPONENT programs)
endif()
install(FILES ${PROJECT_BINARY_DIR}/bullpen.1 ${PROJECT_SOURCE_DIR}/checker/bullpen-check.1
  DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
install(FILES ${PROJECT_BINARY_DIR}/bullpen.bash RENAME bullpen
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT programs)
install(DIRECTORY piles/games DESTINATION ${CMAKE_INSTALL_DATADIR}/bullpen COMPONENT programs)
install(PROGRAMS scripts/slurm-sweep DESTINATION ${CMAKE_INSTALL_DATADIR}/bullpen COMPONENT programs)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs)
install(DIRECTORY docs results examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs)

# The stable interface is include/, with the headers that it includes.
file(GLOB_RECURSE waiting CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} include/*.hpp)
set(installed "")
while(waiting)
  list(POP_FRONT waiting header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    string(REGEX REPLACE "^include/(bullpen)?" "" folder ${folder})
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bullpen/${folder} COMPONENT library)
    file(STRINGS ${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "#include \"([^\"]*)\".*" "\\1")
    list(APPEND waiting ${includes})
  endif()
endwhile()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bullpen)
install(TARGETS bullpen_runtime bullpen_io bullpen_output bullpen_expression bullpen_engine bullpen_strategies
  bullpen_piles bullpen_sweep bullpen_commands EXPORT bullpen-targets COMPONENT library)
install(EXPORT bullpen-targets NAMESPACE bullpen:: DESTINATION ${config_folder} COMPONENT library)
write_basic_package_version_file(bullpen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/bullpen-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/bullpen-config-version.cmake
  DESTINATION ${config_folder} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The bullpen contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, wamerican")
include(CPack)
