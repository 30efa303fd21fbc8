bullpen_library(reports PUBLIC bullpen::strategies bullpen::piles)
