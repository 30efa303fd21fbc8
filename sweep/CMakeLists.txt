bullpen_library(sweep PUBLIC bullpen::expression bullpen::output PRIVATE TBB::tbb WORDY report/report.cpp)
