# No include path and no library of the project: the checker stands alone. Tests link all of it but main().
add_library(bullpen_checker STATIC bounds.cpp game.cpp proof.cpp reader.cpp replies.cpp statement.cpp tables.cpp)
target_link_libraries(bullpen_checker PUBLIC Threads::Threads)
bullpen_configure(bullpen_checker)

add_executable(bullpen-check main.cpp)
target_link_libraries(bullpen-check PRIVATE bullpen_checker ZLIB::ZLIB)
bullpen_configure(bullpen-check)
