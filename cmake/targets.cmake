# Settings that every target of this project compiles with.
function(bullpen_configure target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BULLPEN_UNITY} UNITY_BUILD_BATCH_SIZE 16)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${BULLPEN_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 reports these inside std::string and std::vector at -O3, where there is no fault.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # clang reports a deprecated function inside libstdc++ 12's own stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(BULLPEN_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
  if(BULLPEN_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Sources whose speed matters, by the start of their paths. The others only read or write text, so they are optimised
# lightly, which takes a third off their compile time.
set(bullpen_hot_paths engine/ expression/ strategies/one_step strategies/optimal/ piles/game piles/nim/ piles/pile_game
  piles/questions/ piles/solution piles/solver/ piles/starts output/value output/json_ io/strings runtime/
  sweep/grid/ sweep/journal/ sweep/run/ commands/arguments commands/batches/command_jobs commands/piles/pile_grundy
  commands/piles/heap_game_options)

# bullpen_library(NAME [PUBLIC libs...] [PRIVATE libs...]) builds every source below the calling folder, except a
# main.cpp, as bullpen::NAME. The hot ones are an object library inside it, since a unity build has one set of flags.
function(bullpen_library name)
  cmake_parse_arguments(PARSE_ARGV 1 links "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(JOIN bullpen_hot_paths "|" hot)
  add_library(bullpen_${name} STATIC)
  add_library(bullpen::${name} ALIAS bullpen_${name})
  target_compile_options(bullpen_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set(targets bullpen_${name})
  if(sources MATCHES "(^|;)(${hot})")
    add_library(bullpen_${name}_hot OBJECT)
    target_sources(bullpen_${name} PRIVATE $<TARGET_OBJECTS:bullpen_${name}_hot>)
    list(APPEND targets bullpen_${name}_hot)
  endif()
  foreach(source IN LISTS sources)
    set(target bullpen_${name})
    if(source MATCHES "^(${hot})")
      string(APPEND target _hot)
    endif()
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    # A file of SIMD kernels includes itself once for each instruction set, and so must be compiled alone.
    file(STRINGS ${PROJECT_SOURCE_DIR}/${source} has_kernels REGEX "foreach_target")
    if(has_kernels)
      set_property(SOURCE ${PROJECT_SOURCE_DIR}/${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  foreach(target IN LISTS targets)
    # The Python module links the same objects as the program. Hidden symbols cannot be replaced at load time, so they
    # are inlined and addressed as directly as in a program.
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX
      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/bullpen>)
    target_link_libraries(${target} PUBLIC ${links_PUBLIC} PRIVATE ${links_PRIVATE} fmt::fmt)
    bullpen_configure(${target})
  endforeach()
endfunction()
