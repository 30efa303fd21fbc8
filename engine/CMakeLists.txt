bullpen_library(engine PUBLIC bullpen::output PRIVATE TBB::tbb PkgConfig::hwy)
