bullpen_library(sweep PUBLIC bullpen::expression bullpen::output PRIVATE TBB::tbb)
