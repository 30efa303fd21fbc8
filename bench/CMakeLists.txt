find_package(benchmark REQUIRED)

# Each NAME_bench.cpp becomes one program, build/NAME_bench.
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE bullpen::commands benchmark::benchmark_main TBB::tbb)
  bullpen_configure(${name})
endforeach()
