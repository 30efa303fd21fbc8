bullpen_library(strategies PUBLIC bullpen::formats PRIVATE bullpen::expression TBB::tbb PkgConfig::hwy ZLIB::ZLIB)
