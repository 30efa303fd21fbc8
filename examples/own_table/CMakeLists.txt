# A project of its own, against an installed bullpen:
#   cmake --install build --prefix PREFIX
#   cmake -S examples/own_table -B build-own -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-own
cmake_minimum_required(VERSION 3.22)
project(own_table LANGUAGES CXX)

find_package(bullpen REQUIRED)

add_executable(own_table main.cpp)
target_link_libraries(own_table PRIVATE bullpen::commands)
