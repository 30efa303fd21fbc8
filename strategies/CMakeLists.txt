bullpen_library(strategies PUBLIC bullpen::engine PRIVATE bullpen::expression TBB::tbb PkgConfig::hwy ZLIB::ZLIB
  WORDY bots/*.cpp contest/contest.cpp)
