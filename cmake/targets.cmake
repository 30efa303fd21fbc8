# Settings that every target of this project compiles with.
function(bullpen_configure target)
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

# bullpen_precompile_headers(TARGET GROUP [HEADERS...]): the first target of a group precompiles common_headers.hpp and
# HEADERS for all. A compiler cache could not reuse such objects, and does without; so CI, which has one, still sees a
# missing #include.
function(bullpen_precompile_headers target group)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  # g++ 12 forgets, in a precompiled header, that std::string has switched this false alarm off.
  target_compile_options(${target} PRIVATE -Wno-array-bounds)
  get_property(first GLOBAL PROPERTY bullpen_first_of_${group})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    set_property(GLOBAL PROPERTY bullpen_first_of_${group} ${target})
    target_precompile_headers(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/common_headers.hpp ${ARGN})
  endif()
endfunction()

# bullpen_library(NAME [PUBLIC libs...] [PRIVATE libs...] [WORDY patterns...]) builds every source below the calling
# folder, except a main.cpp, as bullpen::NAME. WORDY sources only read or write text, so they are optimised lightly,
# which takes a third off their compile time.
function(bullpen_library name)
  cmake_parse_arguments(PARSE_ARGV 1 links "" "" "PUBLIC;PRIVATE;WORDY")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(pattern IN LISTS links_WORDY)
    file(GLOB_RECURSE wordy ${pattern})
    set_property(SOURCE ${wordy} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
      # It refuses headers that were precompiled at another level.
      set_property(SOURCE ${wordy} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  add_library(bullpen_${name} STATIC ${sources})
  add_library(bullpen::${name} ALIAS bullpen_${name})
  # The Python module links the same objects as the program. Hidden symbols cannot be replaced at load time, so they
  # are inlined and addressed as directly as in a program.
  set_target_properties(bullpen_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(bullpen_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/bullpen>)
  target_link_libraries(bullpen_${name} PUBLIC ${links_PUBLIC} PRIVATE ${links_PRIVATE} fmt::fmt)
  bullpen_configure(bullpen_${name})
  bullpen_precompile_headers(bullpen_${name} libraries)
endfunction()
