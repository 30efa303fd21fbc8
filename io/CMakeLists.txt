bullpen_library(io PUBLIC bullpen::runtime PRIVATE PkgConfig::utf8proc Iconv::Iconv)
