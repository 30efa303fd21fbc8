# Everything that builds and tests bullpen, from conda-forge and without root. See docs/installing.md.
name: bullpen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - pkg-config
  - tbb-devel
  - libhwy >=1.0.3
  - libboost-devel
  - fmt >=9
  - libutf8proc
  - nlohmann_json
  - tomlplusplus >=3.3
  - zlib
  - libiconv
  # For drawn trees of code-breaking games.
  - graphviz
  # For the tests and benchmarks.
  - gtest
  - gmock
  - benchmark
  # For the Python module, and its tests.
  - python >=3.10
  - pip
  - scikit-build-core >=0.10
  - pybind11 >=2.12
  - numpy
  - pytest
  - pandas
variables:
  # Has pip build with the packages above, and so without a network. pip reads 0 here as "do not isolate".
  PIP_NO_BUILD_ISOLATION: "0"
