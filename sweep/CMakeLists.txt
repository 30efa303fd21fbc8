bullpen_library(sweep PUBLIC bullpen::expression bullpen::output PRIVATE TBB::tbb WORDY report/charts.cpp report/report.cpp)
