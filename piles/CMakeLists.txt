bullpen_library(piles PUBLIC bullpen::expression bullpen::output PRIVATE tomlplusplus::tomlplusplus TBB::tbb
  PkgConfig::hwy ZLIB::ZLIB)

# The bundled games are compiled in, so that the installed program needs no files beside it.
file(GLOB games CONFIGURE_DEPENDS games/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games})
set(entries "")
foreach(game IN LISTS games)
  cmake_path(GET game STEM name)
  file(READ ${game} text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT bundled_games.inc CONTENT "@entries@" @ONLY)
