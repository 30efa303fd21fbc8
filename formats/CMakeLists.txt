bullpen_library(formats PUBLIC bullpen::engine)
