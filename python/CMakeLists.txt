find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(bullpen_python MODULE WITH_SOABI ${sources})
set(package ${CMAKE_CURRENT_BINARY_DIR}/bullpen)
set_target_properties(bullpen_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(bullpen_python PRIVATE bullpen::commands pybind11::headers TBB::tbb)
bullpen_configure(bullpen_python)
set_property(SOURCE module.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

if(SKBUILD)
  install(TARGETS bullpen_python DESTINATION bullpen COMPONENT python)
else()
  # Links make the build folder's package whole, and an edit needs no build.
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/bullpen bullpen/*.py* bullpen/py.typed)
  file(MAKE_DIRECTORY ${package})
  foreach(name IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/bullpen/${name} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
