bullpen_library(engine PUBLIC bullpen::output PRIVATE TBB::tbb PkgConfig::hwy
  WORDY words/array_tables.cpp words/heading.cpp words/source_arrays.cpp words/weights.cpp words/word_column.cpp trees/formats/*.cpp game/history.cpp)
